// JSX. Tags are made of the usual tokens, but the text between them is not: an apostrophe or `//` there opens no
// string or comment. So a rule that may be followed by text stops on its last token and doesn't move past it, since
// moving would scan the text as code.

import { codeAt, isQuote, matchEnd } from "../../syntax/characters.ts";
import { syntaxError } from "../../syntax/fault.ts";
import { NAME } from "../../syntax/lexicon.ts";
import { scanPlainToken } from "../../syntax/scanning.ts";
import type { ScriptCursor } from "../cursor.ts";
import { parseExpression } from "./expressions.ts";
import { parseTypeArguments } from "./types.ts";

const TEXT = /[^<>{}]*/y;

/** The element or fragment that the current `<` starts. */
export function parseJsx(cursor: ScriptCursor): void {
  parseElement(cursor);
  cursor.next();
}

/** Stops on the element's last `>`. */
function parseElement(cursor: ScriptCursor): void {
  const { start } = cursor;
  cursor.open("<");
  const name = parseTagName(cursor);
  if (cursor.hasTypes && cursor.at("<")) parseTypeArguments(cursor);
  while (!cursor.at(">") && !cursor.at("/")) parseAttribute(cursor);
  const closesItself = cursor.eat("/");
  if (!closesItself) {
    parseChildren(cursor);
    if (parseTagName(cursor) !== name) throw syntaxError(start, `the element <${name}> is not closed`);
  }
  cursor.expectAt(">");
  cursor.leave();
}

/** `div`, `Menu.Item` or `svg:path`. A fragment's name is empty. */
function parseTagName(cursor: ScriptCursor): string {
  if (cursor.at(">")) return "";
  let name = parseHyphenatedWord(cursor);
  while (cursor.eat(".") || cursor.eat(":")) name += `.${parseHyphenatedWord(cursor)}`;
  return name;
}

/** A name in JSX may hold hyphens, as `aria-label` does. */
function parseHyphenatedWord(cursor: ScriptCursor): string {
  if (!cursor.atWord()) throw cursor.unexpected(NAME);
  const { text, start } = cursor;
  let { end } = cursor;
  while (text[end] === "-") end = cursor.lexicon.wordEnd(text, end + 1);
  cursor.skipTo(end);
  return text.slice(start, end);
}

/** `a`, `a="b"`, `a={b}`, `a=<b/>` or `{...a}`. */
function parseAttribute(cursor: ScriptCursor): void {
  if (!cursor.at("{")) {
    do parseHyphenatedWord(cursor);
    while (cursor.eat(":"));
    if (!cursor.eat("=")) return;
  }
  if (cursor.at("{")) {
    parseContainer(cursor);
    cursor.next();
  } else if (cursor.at("<")) {
    parseJsx(cursor);
  } else {
    parseAttributeString(cursor);
  }
}

/** These strings have no escapes and may span lines, so the token that the scanner made is no guide to their end. */
function parseAttributeString(cursor: ScriptCursor): void {
  const { text, start } = cursor;
  if (!isQuote(codeAt(text, start))) throw cursor.unexpected("an attribute's value");
  const closer = text.indexOf(text.charAt(start), start + 1);
  if (closer < 0) throw syntaxError(start, "a string is not closed");
  cursor.skipTo(closer + 1);
}

/** Code in braces, which may be empty but for a comment. Stops on the `}`. */
function parseContainer(cursor: ScriptCursor): void {
  cursor.open("{");
  cursor.eat("...");
  if (!cursor.at("}")) parseExpression(cursor);
  cursor.expectAt("}");
  cursor.leave();
}

/** Moves from the opening tag's `>` to the name in the closing tag. */
function parseChildren(cursor: ScriptCursor): void {
  for (;;) {
    const textEnd = matchEnd(TEXT, cursor.text, cursor.end);
    scanPlainToken(cursor, textEnd);
    if (atClosingTag(cursor)) break;
    if (cursor.at("{")) parseContainer(cursor);
    else if (cursor.at("<")) parseElement(cursor);
    else throw cursor.unexpected("a closing tag");
  }
  cursor.skipTo(cursor.start + "</".length);
}

/** At `</`, unless that slash starts a comment in an opening tag. */
function atClosingTag(cursor: ScriptCursor): boolean {
  const { text, end } = cursor;
  return cursor.at("<") && text[end] === "/" && text[end + 1] !== "*" && text[end + 1] !== "/";
}
