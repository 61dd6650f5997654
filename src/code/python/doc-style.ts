import { toCommonMarkup } from "../../text/doc-dialects.ts";
import type { Cut, DocStyle } from "../documentation.ts";
import { matchEnd } from "../syntax/characters.ts";
import { bareLineStart, ownLines } from "../syntax/cuts.ts";
import { plainFromLightMarkup } from "../syntax/doc-markup.ts";
import type { Span } from "../syntax/source-text.ts";

/** From a statement's end, past the lines with no code, to the next statement. Captures its indentation. */
const TO_NEXT_LINE = /[ \t]*;?(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n|\n|\r(?!\n)))+([ \t]*)(?=[^\s#\\])/y;
/** The same, where the next statement follows a semicolon. */
const TO_NEXT_ON_LINE = /[ \t]*;[ \t]*(?=[^\s#\\])/y;
const SEMICOLON_AND_SPACE = /[ \t]*;?[ \t]*/y;
const STRING_START = /[(\s]*[rRuU]?["']/y;

export const docStyle: DocStyle = {
  cutterFor: (source) => (docstring) => cutDocstring(source, docstring) ?? { ...docstring, filler: "pass" },
  plainText: (docstring) => plainFromLightMarkup(toCommonMarkup(docstring)),
};

/** `undefined` where a statement must take its place: the body would be empty, or open with another string. */
function cutDocstring(source: string, docstring: Span): Cut | undefined {
  const next = nextStatement(source, docstring);
  if (next === undefined || matchEnd(STRING_START, source, next) > next) return undefined;
  const { start } = docstring;
  const end = matchEnd(SEMICOLON_AND_SPACE, source, docstring.end);
  return { ...(ownLines(source, { start, end }) ?? { start, end }), filler: "" };
}

/** Where the body's next statement starts, if it has one. */
function nextStatement(source: string, { start, end }: Span): number | undefined {
  const onSameLine = matchEnd(TO_NEXT_ON_LINE, source, end);
  if (onSameLine > end) return onSameLine;
  const lineStart = bareLineStart(source, start);
  TO_NEXT_LINE.lastIndex = end;
  const indentation = TO_NEXT_LINE.exec(source)?.[1];
  return lineStart !== undefined && indentation === source.slice(lineStart, start) ? TO_NEXT_LINE.lastIndex : undefined;
}
