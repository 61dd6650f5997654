import { codeAt, isQuote, lineEnd, quotedEnd, SLASH, tripleQuotedEnd } from "../syntax/characters.ts";
import { Cursor } from "../syntax/cursor.ts";
import { Lexicon } from "../syntax/lexicon.ts";
import { scanCStyleToken, scanSlashComment } from "../syntax/scanning.ts";
import { groupEnd, type SkimmingCursor } from "../syntax/skimming.ts";
import { SourceText } from "../syntax/source-text.ts";
import { translateUnicodeEscapes } from "./unicode-escapes.ts";

export const PRIMITIVES = "boolean byte char double float int long short void";
/**
 * Whatever stands between two operands, the parts of `a ? b : c` and a lambda's arrow too.
 * `>` is always a token by itself, since the `>>` of `List<List<T>>` closes two lists of type arguments.
 */
export const OPERATORS = "= += -= *= /= %= &= |= ^= <<= + - * / % & | ^ << && || == != < <= > ? : ->";
/** Ctrl-Z, with which old editors ended a file. Java allows it there. */
export const END_MARK = "\x1a";

const LEXICON = new Lexicon({
  reservedWords: `${PRIMITIVES} abstract assert break case catch class const continue default do else enum extends
    false final finally for goto if implements import instanceof interface native new null package private protected
    public return static strictfp super switch synchronized this throw throws transient true try volatile while`,
  contextualWords: "module non open permits record sealed",
  punctuators: `${OPERATORS} ( ) [ ] { } , ; . ... :: @ ! ~ ++ -- ${END_MARK}`,
  nameSymbols: "_$",
  otherNamePart: /[\p{L}\p{Nl}\p{Nd}\p{Sc}\p{Pc}\p{Mc}\p{Mn}\p{Cf}]/uy,
  numberSuffixes: "lLfFdD",
});
/** A line that can start a member but no statement. */
const MEMBER_START = /\n[ \t]*(?:public|private|protected|static|void)[ \t]+[\w<]/y;

/** Java's tokens. `text` has its Unicode escapes decoded, while `source` gives everything as it is written. */
export class JavaCursor extends Cursor implements SkimmingCursor {
  constructor(source: string) {
    super(new SourceText(source, translateUnicodeEscapes), LEXICON);
  }

  protected override scan(from: number): void {
    // A script may open with a `#!` line.
    scanCStyleToken(this, from === 0 && this.text.startsWith("#!") ? lineEnd(this.text, 0) : from);
  }

  opaqueEnd(offset: number): number {
    const { text } = this;
    const code = codeAt(text, offset);
    if (code === SLASH) return scanSlashComment(this.source, offset);
    if (!isQuote(code)) return offset;
    const isTextBlock = text.startsWith('"""', offset);
    return isTextBlock ? tripleQuotedEnd(text, offset) : quotedEnd(text, offset);
  }

  /** Moves past the group that the current bracket opens. */
  skipGroup(): void {
    this.skipTo(groupEnd(this, this.start));
  }

  /** The same, for a group that must be there. */
  expectGroup(opener: string): void {
    this.expectAt(opener);
    this.skipGroup();
  }

  /** Moves past the braces of a method or an initializer. A member directly in them shows that one is missing. */
  skipStatements(): void {
    this.expectAt("{");
    this.skipTo(groupEnd(this, this.start, MEMBER_START));
  }
}
