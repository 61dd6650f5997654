import { BACKSLASH, codeAt, HASH, isQuote, isWhiteSpace, LINE_FEED, lineEnd } from "../syntax/characters.ts";
import { Cursor } from "../syntax/cursor.ts";
import { Lexicon, NAME, NO_TOKEN } from "../syntax/lexicon.ts";
import { scanPlainToken, setStringToken } from "../syntax/scanning.ts";
import { groupEnd, type SkimmingCursor } from "../syntax/skimming.ts";
import { SourceText } from "../syntax/source-text.ts";
import { Indentation } from "./indentation.ts";
import { prefixBefore, stringEnd } from "./strings.ts";

/** The token that ends a logical line. It has no width, and lies just after the line's last token. */
export const NEWLINE = "the end of the line";
export const ARITHMETIC = "+ - * / // % ** @ & | ^ << >>";
export const AUGMENTED_ASSIGNMENTS = "+= -= *= /= //= %= **= @= &= |= ^= <<= >>=";
/** A line that can't stand in brackets, and so shows that one was not closed. */
export const DEFINITION_START = /\n[ \t]*(?:def|class)[ \t]/y;

const LEXICON = new Lexicon({
  reservedWords: `False None True and as assert async await break class continue def del elif else except finally for
    from global if import in is lambda nonlocal not or pass raise return try while with yield`,
  contextualWords: "case lazy match type",
  punctuators: `${ARITHMETIC} ${AUGMENTED_ASSIGNMENTS} ( ) [ ] { } , ; . ... : = := -> == != < <= > >= ~`,
  nameSymbols: "_",
  otherNamePart: /\p{XID_Continue}/uy,
  numberSuffixes: "jJ",
});

/** Python's tokens and layout. A logical line is one or more lines, joined by open brackets or backslashes. */
export class PythonCursor extends Cursor implements SkimmingCursor {
  readonly indentation = new Indentation();
  /** Where the last token of the last complete logical line ends. After a block, that is where the block ends. */
  lastLineEnd = 0;
  /** While this is above 0, a line break is only white space. */
  #openBrackets = 0;

  constructor(source: string) {
    super(new SourceText(source), LEXICON);
  }

  /** How many blocks the current line is in. */
  get level(): number {
    return this.indentation.level;
  }

  override open(bracket: string): void {
    this.#openBrackets++;
    super.open(bracket);
  }

  override close(bracket: string): void {
    this.#openBrackets--;
    super.close(bracket);
  }

  /** For after a jump to the start of a statement, which may have left brackets open. */
  forgetBrackets(): void {
    this.#openBrackets = 0;
  }

  override restartAt(offset: number): void {
    this.forgetBrackets();
    super.restartAt(offset);
  }

  /** Moves past the group that the current bracket opens. */
  skipGroup(): void {
    this.skipTo(groupEnd(this, this.start, DEFINITION_START));
  }

  endLine(): void {
    if (!this.eat(NEWLINE)) throw this.unexpected(NEWLINE);
  }

  protected override scan(from: number): void {
    const { text } = this;
    if (this.at(NEWLINE) || this.at(NO_TOKEN)) {
      this.lastLineEnd = from;
      this.scanTokenAt(this.indentation.startLine(text, from));
      return;
    }
    let offset = from;
    for (;;) {
      const code = codeAt(text, offset);
      if (this.#openBrackets === 0 && (code === LINE_FEED || code < 0)) {
        this.setToken(NEWLINE, from, from);
        return;
      }
      const end = isWhiteSpace(code) ? offset + 1 : this.#scanGap(offset);
      if (end === offset) break;
      offset = end;
    }
    this.scanTokenAt(offset);
  }

  /** Scans the token that starts exactly at `start`. */
  scanTokenAt(start: number): void {
    const { text } = this;
    let quote = start;
    if (!isQuote(codeAt(text, start))) {
      scanPlainToken(this, start);
      // What was scanned as a name may be the prefix of a string, like the `rb` of `rb"…"`.
      quote = this.end;
      const isPrefix = this.at(NAME) && isQuote(codeAt(text, quote)) && prefixBefore(text, quote) !== "";
      if (!isPrefix) return;
    }
    const end = stringEnd(this.source, quote, this.depth);
    // An unclosed string must start at its quote, for the message to call it a string.
    const isClosed = end > quote;
    setStringToken(this, isClosed ? start : quote, end);
  }

  opaqueEnd(offset: number): number {
    return isQuote(this.text.charCodeAt(offset)) ? stringEnd(this.source, offset, this.depth) : this.#scanGap(offset);
  }

  /** Gives the end of the comment or the backslash and line feed at `start`; `start` itself if there is neither. */
  #scanGap(start: number): number {
    const code = codeAt(this.text, start);
    let end = start;
    if (code === HASH) end = lineEnd(this.text, start);
    else if (code === BACKSLASH && codeAt(this.text, start + 1) === LINE_FEED) end = start + 2;
    if (end > start) this.source.addGap(start, end);
    return end;
  }
}
