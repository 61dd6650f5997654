import { MAX_NESTING } from "../../io/limits.ts";
import {
  BACKSLASH,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  CLOSE_PAREN,
  COLON,
  codeAt,
  FIRST_NON_ASCII,
  FORM_FEED,
  HASH,
  isQuote,
  isWhiteSpace,
  LINE_FEED,
  lineEnd,
  OPEN_BRACE,
  OPEN_BRACKET,
  OPEN_PAREN,
  SPACE,
  TAB,
} from "../syntax/characters.ts";
import { syntaxError, tooDeep } from "../syntax/fault.ts";
import { Lexicon, NAME } from "../syntax/lexicon.ts";
import { LANDMARKS, SkimmingReader } from "../syntax/skimming-reader.ts";
import { SourceText } from "../syntax/source-text.ts";
import { prefixBefore, stringEnd } from "./strings.ts";

export const NEWLINE = "the end of the line";
export const ARITHMETIC = "+ - * / // % ** @ & | ^ << >>";

const TAB_STOP = 8;
const LEXICON = new Lexicon({
  reservedWords: `False None True and as assert async await break class continue def del elif else except finally for
    from global if import in is lambda nonlocal not or pass raise return try while with yield`,
  contextualWords: "case lazy match type",
  punctuators: `${ARITHMETIC} ${ARITHMETIC.replace(/\S+/g, "$&=")} ( ) [ ] { } , ; . ... : = := -> == != < <= > >= ~`,
  nameSymbols: "_",
  otherNamePart: /\p{XID_Continue}/uy,
  numberSuffixes: "jJ",
});
const DEFINITION_START = /\n[ \t]*(?:def|class)[ \t]/y;

/** Python's tokens and layout. Logical lines end in `NEWLINE`; `level` stands in for indent and dedent tokens. */
export abstract class PythonScanner extends SkimmingReader {
  /** How many blocks the current line is in. */
  protected level = 0;
  /** Where the last token of the last complete logical line ends. */
  protected lastLineEnd = 0;
  /** For each open block, its indentation with tabs at 8 columns and at 1. Python wants both to agree. */
  readonly #columns = [0];
  readonly #widths = [0];
  #openBrackets = 0;
  #endsInColon = false;

  constructor(source: string) {
    super(new SourceText(source), LEXICON);
  }

  protected override resumeAt(offset: number): void {
    this.leaveBrackets();
    super.resumeAt(offset);
  }

  protected leaveBrackets(): void {
    this.#openBrackets = 0;
  }

  protected override open(bracket: string): void {
    this.#openBrackets++;
    super.open(bracket);
  }

  protected override close(bracket: string): void {
    this.#openBrackets--;
    super.close(bracket);
  }

  protected override skipGroup(): void {
    super.skipGroup(DEFINITION_START);
  }

  protected override scan(from: number): void {
    const { text } = this;
    if (this.at(NEWLINE) || this.at("")) {
      this.lastLineEnd = from;
      this.#scanToken(this.#startLine(from));
      return;
    }
    for (let offset = from; ; ) {
      const code = codeAt(text, offset);
      if (this.#openBrackets === 0 && (code === LINE_FEED || code < 0)) this.setToken(NEWLINE, from, from);
      else {
        const end = isWhiteSpace(code) ? offset + 1 : this.#gapEnd(offset);
        if (end > offset) {
          offset = end;
          continue;
        }
        this.#scanToken(offset);
      }
      return;
    }
  }

  #scanToken(start: number): void {
    const { text } = this;
    let quote = start;
    if (!isQuote(codeAt(text, start))) {
      this.scanPlain(start);
      quote = this.end;
      if (!this.at(NAME) || !isQuote(codeAt(text, quote)) || prefixBefore(text, quote) === "") return;
    }
    const end = stringEnd(this.source, quote, this.depth);
    this.setString(end > quote ? start : quote, end);
  }

  protected override opaqueEnd(offset: number): number {
    return isQuote(this.text.charCodeAt(offset)) ? stringEnd(this.source, offset, this.depth) : this.#gapEnd(offset);
  }

  /** The end of the comment or line continuation at `offset`; `offset` itself if there is none. */
  #gapEnd(offset: number): number {
    const code = codeAt(this.text, offset);
    let end = offset;
    if (code === HASH) end = lineEnd(this.text, offset);
    else if (code === BACKSLASH && codeAt(this.text, offset + 1) === LINE_FEED) end = offset + 2;
    if (end > offset) this.source.addGap(offset, end);
    return end;
  }

  /** Finds the first token of the next logical line, and sets `level` from its indentation. */
  #startLine(from: number): number {
    const { text } = this;
    let column = 0;
    let width = 0;
    let isContinued = false;
    for (let offset = from; offset < text.length; offset++) {
      const code = text.charCodeAt(offset);
      if (code === SPACE || code === TAB) {
        if (isContinued) continue;
        column += code === SPACE ? 1 : TAB_STOP - (column % TAB_STOP);
        width++;
      } else if (code === LINE_FEED || code === FORM_FEED) {
        column = width = 0;
        isContinued = false;
      } else if (code === HASH) offset = lineEnd(text, offset) - 1;
      else if (code === BACKSLASH && codeAt(text, offset + 1) === LINE_FEED) {
        isContinued = column > 0;
        offset++;
      } else {
        this.#indentTo(column, width, offset);
        return offset;
      }
    }
    this.level = 0;
    return text.length;
  }

  #indentTo(column: number, width: number, offset: number): void {
    let { level } = this;
    if (column > (this.#columns[level] as number) && width > (this.#widths[level] as number)) {
      if (++level > MAX_NESTING) throw tooDeep(offset);
      this.#columns[level] = column;
      this.#widths[level] = width;
    }
    while (column < (this.#columns[level] as number)) level--;
    if (column !== this.#columns[level] || width !== this.#widths[level]) {
      throw syntaxError(offset, "the indentation matches no enclosing block");
    }
    this.level = level;
  }

  /** Whether the logical line of the current token ends in a colon. */
  protected lineOpensBlock(): boolean {
    this.#skimLine(this.start);
    return this.#endsInColon;
  }

  /** From a block's first token, moves past the block. Checks only brackets, strings and indentation. */
  protected skipBlock(): void {
    const blockLevel = this.level;
    let offset = this.start;
    while (this.level >= blockLevel) {
      const { level } = this;
      const end = this.#skimLine(offset);
      offset = this.#startLine(end);
      this.lastLineEnd = end;
      if (this.#endsInColon !== this.level > level) {
        throw syntaxError(offset, this.#endsInColon ? "expected an indented block" : "unexpected indentation");
      }
    }
    this.previousEnd = this.lastLineEnd;
    this.#scanToken(offset);
  }

  /** The end of the last token of the logical line that starts at `start`. */
  #skimLine(start: number): number {
    const { text } = this;
    let end = start;
    for (let offset = start; offset < text.length; ) {
      const code = text.charCodeAt(offset);
      if (code >= FIRST_NON_ASCII || LANDMARKS[code] === 0) {
        offset++;
        if (code > SPACE) end = offset;
      } else if (code === LINE_FEED) break;
      else if (code === OPEN_PAREN || code === OPEN_BRACKET || code === OPEN_BRACE) {
        end = offset = this.groupEnd(offset, DEFINITION_START);
      } else if (code === CLOSE_PAREN || code === CLOSE_BRACKET || code === CLOSE_BRACE) {
        throw syntaxError(offset, `"${text[offset]}" closes nothing`);
      } else {
        offset = this.skimPast(offset);
        if (code !== HASH && code !== BACKSLASH) end = offset;
      }
    }
    this.#endsInColon = codeAt(text, end - 1) === COLON;
    return end;
  }
}
