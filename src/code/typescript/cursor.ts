import {
  codeAt,
  FIRST_NON_ASCII,
  HASH,
  isDigit,
  isQuote,
  matchEnd,
  quotedEnd,
  SLASH,
  slashCommentEnd,
  UNCLOSED,
} from "../syntax/characters.ts";
import { Cursor } from "../syntax/cursor.ts";
import { isDocComment } from "../syntax/docstring.ts";
import { END, INVALID, NAME } from "../syntax/lexicon.ts";
import { scanPlainToken, scanWhiteSpace, setStringToken } from "../syntax/scanning.ts";
import { SourceText } from "../syntax/source-text.ts";
import { LEXICON, PRIVATE_NAME } from "./tokens.ts";

const UNICODE_SPACE = /[\p{Zs}\u0085\u200b\u2028\u2029\ufeff]/uy;
const LINE_BREAK = /[\n\u2028\u2029]/;
/** A dot matches none of those three line breaks. */
const REST_OF_LINE = /.*/y;
/** Scripts were once hidden from old browsers between these marks, and so JavaScript takes each for a `//`. */
const HTML_COMMENT = /(?:<!--|-->).*/y;

/** Which of the two extensions to JavaScript a file may use. */
export interface Syntax {
  types: boolean;
  jsx: boolean;
}

/**
 * The tokens of TypeScript and JavaScript. Only the grammar can tell where a regular expression, a template's text or
 * JSX text starts, so the scanner stops at the first character of each, and a rule of the grammar reads the rest.
 */
export class ScriptCursor extends Cursor {
  readonly hasTypes: boolean;
  readonly hasJsx: boolean;
  /** These end a `//` comment too. Few files have one, and in the others a quicker search finds the end. */
  readonly #hasUnicodeLineBreaks: boolean;
  readonly #hasHtmlComments: boolean;

  constructor(source: string, syntax: Syntax) {
    super(new SourceText(source), LEXICON);
    this.hasTypes = syntax.types;
    this.hasJsx = syntax.jsx;
    this.#hasUnicodeLineBreaks = this.text.includes("\u2028") || this.text.includes("\u2029");
    this.#hasHtmlComments = !syntax.types && (this.text.includes("<!--") || this.text.includes("-->"));
  }

  protected override scan(from: number): void {
    this.startsLine = false;
    this.docComment = undefined;
    let offset = from;
    for (;;) {
      const start = scanWhiteSpace(this, offset);
      const code = codeAt(this.text, start);
      const mayBeGap = code === SLASH || code === HASH || code >= FIRST_NON_ASCII || this.#hasHtmlComments;
      offset = mayBeGap ? this.#scanGap(start, code) : start;
      if (offset > start) continue;
      if (offset === UNCLOSED) this.setToken(INVALID, start, start + 1);
      else this.#scanToken(start, code);
      return;
    }
  }

  #scanToken(start: number, code: number): void {
    const { text } = this;
    if (isQuote(code)) {
      setStringToken(this, start, quotedEnd(text, start));
    } else if (code === HASH) {
      const nameEnd = this.lexicon.wordEnd(text, start + 1);
      this.setToken(nameEnd > start + 1 ? PRIVATE_NAME : INVALID, start, nameEnd);
    } else {
      scanPlainToken(this, start);
      // `a?.5:1` is a conditional.
      if (this.at("?.") && isDigit(codeAt(text, this.end))) this.setToken("?", start, start + 1);
    }
  }

  /** Notes the gap at `start`, if there is one, and what it means for the next token. Gives what `#gapEnd` does. */
  #scanGap(start: number, code: number): number {
    const { text } = this;
    const end = this.#gapEnd(start, code);
    if (end <= start) return end;
    this.source.addGap(start, end);
    if (code === SLASH && isDocComment(text, start, end)) this.docComment = { start, end };
    this.startsLine ||= LINE_BREAK.test(text.slice(start, end));
    return end;
  }

  /** The end of the comment, `#!` line or Unicode space at `start`, or `UNCLOSED`; `start` itself if there is none. */
  #gapEnd(start: number, code: number): number {
    const { text } = this;
    if (code >= FIRST_NON_ASCII) return matchEnd(UNICODE_SPACE, text, start);
    if (code === HASH) return start === 0 && text[1] === "!" ? matchEnd(REST_OF_LINE, text, start) : start;
    if (code !== SLASH) return this.startsLine || this.end === 0 ? matchEnd(HTML_COMMENT, text, start) : start;
    if (this.#hasUnicodeLineBreaks && text[start + 1] === "/") return matchEnd(REST_OF_LINE, text, start);
    return slashCommentEnd(text, start);
  }

  /** A statement needs no `;` before a line break, a closing brace or the end of the file. */
  atStatementEnd(): boolean {
    return this.at(";") || this.startsLine || this.at("}") || this.at(END);
  }

  endStatement(): void {
    if (!this.atStatementEnd()) throw this.unexpected('";"');
    this.eat(";");
  }

  /** Eats a token that would start a new statement if a line break came before it, such as the `++` of `a++`. */
  eatOnSameLine(token: string): boolean {
    return !this.startsLine && this.eat(token);
  }

  /** Eats a keyword that may also be a name, if `isKeyword` says so with the cursor on the token after it. */
  eatKeywordIf(keyword: string, isKeyword: (cursor: ScriptCursor) => boolean): boolean {
    if (!this.at(keyword) || !this.lookAhead(isKeyword)) return false;
    this.next();
    return true;
  }

  /** Moves past a name, in a place where a reserved word is one too, as after a dot. */
  expectWord(): void {
    if (!this.atWord()) throw this.unexpected(NAME);
    this.next();
  }
}
