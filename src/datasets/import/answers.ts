// Takes a cell of answers apart, and finds the document that each of them names.
import type { Corpus } from "../../corpus/corpus.ts";
import { memoize, only } from "../../io/collections.ts";
import { excerpt } from "../../text/fold.ts";
import { findNamedOrDated } from "./dates.ts";
import type { Cell } from "./table.ts";

/** A wikilink, or a Markdown link, whose address it captures. */
const LINK = /[!#]?\[\[[^\n]{1,500}?\]\]+|\[[^[\]\n]{0,500}\]\(<?((?:[^()<>\n]|\([^()\n]*\)){1,2000})>?\)/g;
/** From the least to the most likely to be part of a name. */
const SEPARATORS = [/[\r\n]+/, /[;；]/, /\|/, /[,，、]/, /(?<=\.(?:mdx?|markdown))\s+|\s+(?=https?:\/\/)/i];
/** What may stand between links, and a list's brackets and quotes as Python prints them. */
const FILLER = /^(?:[\s,;|&+]|and|or)*$/i;
/** Its query or section may hold a separator. */
const URL_WITH_TAIL = /^https?:\/\/[^\s,;|?#]*[?#](?!.*https?:\/\/)\S*$/i;
/** What logs and databases write where there was no click. */
const NO_VALUE = /^(?:\((?:not set|none|null|empty)\)|null|none|nan|n\/a|\\N|[-–—])$/i;
/** A longer cell is prose, and looking up each of its clauses would take long. */
const MAX_NAMES_LENGTH = 32_000;
const PRINTED_LIST = /^\[\s*(?:(?:"[^"]*"|'[^']*')\s*(?:,\s*|(?=\])))*\]$/;

export interface Answer {
  written: string;
  /** The documents that it fits. It counts if there is exactly one. */
  fits: readonly string[];
  /** One that it would fit, if that weren't in doubt. */
  near?: readonly string[];
}

/** `address` is where the cell leads, if it is a link. */
export function createAnswerFinder(corpus: Corpus): (cell: Cell, address?: string) => Answer[] {
  const answerOf = memoize((written: string): Answer => ({ written, fits: findNamedOrDated(corpus, written) }));

  function split(text: string, separators: readonly RegExp[]): Answer[] {
    const written = text.trim();
    const [separator, ...later] = separators;
    if (written === "") return [];
    if (!separator || corpus.find(written) !== undefined) return [answerOf(written)];
    const pieces = written.split(separator);
    const parts = pieces.flatMap((piece) => split(piece, later));
    if (pieces.length === 1) return parts;
    // A title may hold a comma. But if one part finds the same document, the others passed for its prefix or section.
    const whole = answerOf(written);
    const isOneName = whole.fits.length > 0 && !parts.some(({ fits }) => whole.fits.includes(only(fits) ?? ""));
    const isOneUrl = URL_WITH_TAIL.test(written) && parts.slice(1).every(({ fits }) => fits.length === 0);
    const isOneUnknown = whole.fits.length === 0 && parts.every(({ fits }) => fits.length === 0);
    return isOneName || isOneUrl || isOneUnknown ? [whole] : parts;
  }

  function readText(text: string): Answer[] {
    if (text.length > MAX_NAMES_LENGTH) return [{ written: excerpt(text), fits: [] }];
    if (PRINTED_LIST.test(text.trim()))
      return readList(text.match(/"[^"]*"|'[^']*'/g)?.map((item) => item.slice(1, -1)));
    const answers: Answer[] = [];
    let end = 0;
    const readUpTo = (start: number): Answer[] =>
      FILLER.test(text.slice(end, start))
        ? []
        : split(text.slice(end, start).replace(/^[\s,;|]+|[,;|]\s*$/g, ""), SEPARATORS);
    for (const { 0: link, 1: address, index } of text.matchAll(LINK)) {
      answers.push(...readUpTo(index), answerOf(address ?? link));
      end = index + link.length;
    }
    return end === 0 ? split(text, SEPARATORS) : [...answers, ...readUpTo(text.length)];
  }

  function readList(items: readonly string[] = []): Answer[] {
    return items.filter((item) => item.trim() !== "").map((item) => answerOf(item.trim()));
  }

  return (cell, address) => {
    const shown = typeof cell === "string" ? readText(cell) : readList(cell);
    const text = only(shown)?.written;
    if (address === undefined || text === undefined) return shown;
    // A cell keeps its link when a path or another address is typed over its text.
    const isTypedOver = text.includes("://") || corpus.find(text) !== undefined;
    // The front page fits any site's address.
    const linked = only(answerOf(address).fits);
    if (isTypedOver || linked === undefined || linked === corpus.identify("/")) return shown;
    // Where the text names another note, either could be the one that is out of date.
    const named = only(answerOf(text).fits) ?? linked;
    return [named === linked ? answerOf(address) : { written: text, fits: [linked, named] }];
  };
}

/** Whether it only stands for an empty cell. */
export function isPlaceholder({ written, fits }: Answer): boolean {
  return fits.length === 0 && NO_VALUE.test(written);
}
