// Small pieces of syntax that several tools have.
import type { BlockRule, Markup } from "../../markdown/markup.ts";

/** `:fire:`, but not the colons of `10:30:45` or `std::vec::Vec`. */
export const emojiCode: Markup = { mark: /(?<![\w:])(?::[\w+-]{1,80}:){1,20}(?![\w:])/ };

/** `::: tip Title`, and the `:::` that closes it. What stands between them is ordinary Markdown. */
export const containerFence: BlockRule = { mark: /:::/ };

/** `[TOC]`, `[[toc]]` or `[[_TOC_]]`, where the table of contents goes. */
export const tableOfContents: BlockRule = {
  mark: /(?:\[toc\]|\[\[_?toc_?(?:\|[^\]\r\n]*)?\]\])[ \t]*$/im,
  findEnd: (_, at) => at,
};

/** The `: text` below a term, whose further paragraphs are indented. */
export const definitionOfTerm: BlockRule = { mark: /:[ \t]+(?=\S)/, prose: "beside" };

/** `*[HTML]: Hypertext Markup Language` */
export const abbreviation: BlockRule = { mark: /\*\[[^[\]\r\n]+\]:/ };
