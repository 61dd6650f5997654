import type { Markup } from "../../markdown/markup.ts";

const VALUE = String.raw`(?:"[^"{}\r\n]*"|'[^'{}\r\n]*'|[^\s"'{}]+)`;
const ATTRIBUTE = String.raw`(?:[#.][^\s.{}][^\s{}]*|[A-Za-z][\w:-]*=${VALUE}|data-[\w-]+)`;

/** `{ #id .class key="value" }`, or anything after `{:`. A bare word shows that braces are text, as in `/users/{id}`. */
export const ATTRIBUTE_LIST = new RegExp(
  String.raw`\{(?::[^{}\r\n]{1,500}| {0,9}${ATTRIBUTE}(?: {1,9}(?:${ATTRIBUTE}|[\w-]+)){0,20} {0,9})\}`,
);

export const attributeList: Markup = { mark: ATTRIBUTE_LIST };
