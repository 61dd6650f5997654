import {
  BACKSLASH,
  BACKTICK,
  CLOSE_BRACKET,
  codeAt,
  DOLLAR,
  FIRST_NON_ASCII,
  HASH,
  isDigit,
  isQuote,
  LINE_FEED,
  matchEnd,
  OPEN_BRACE,
  OPEN_BRACKET,
  quotedEnd,
  SLASH,
  slashCommentEnd,
  UNCLOSED,
} from "../syntax/characters.ts";
import { isDocComment } from "../syntax/docstring.ts";
import { EntityReader } from "../syntax/entity-reader.ts";
import { syntaxError } from "../syntax/fault.ts";
import { END, INVALID, Lexicon } from "../syntax/lexicon.ts";
import { SourceText } from "../syntax/source-text.ts";

export const PRIVATE_NAME = "a private name";
/** `<` and `>` stand alone, as they may be type brackets. `extendAngle` makes operators of them. */
export const OPERATORS = "+ - * / % ** & | ^ && || ?? == != === !== < >";
export const ASSIGNMENTS = "= += -= *= /= %= **= &= |= ^= &&= ||= ??=";

const LEXICON = new Lexicon({
  reservedWords: `break case catch class const continue debugger default delete do else enum export extends false
    finally for function if import in instanceof new null return super switch this throw true try typeof var void
    while with`,
  contextualWords: `abstract accessor as assert asserts async await declare from get global implements infer interface
    is keyof let module namespace of out override private protected public readonly satisfies set static type unique
    using yield`,
  punctuators: `${OPERATORS} ${ASSIGNMENTS} ( ) [ ] { } , ; . ... : ? ?. => ! ~ ++ -- @ \``,
  nameSymbols: "_$",
  otherNamePart: /[\p{ID_Continue}\u200c\u200d]|\\u[\da-fA-F]{4}|\\u\{[\da-fA-F]+\}/uy,
  numberSuffixes: "n",
});
const UNICODE_SPACE = /[\p{Zs}\u0085\u200b\u2028\u2029\ufeff]/uy;
const LINE_BREAK = /[\n\u2028\u2029]/;
const REST_OF_LINE = /.*/y;
const ANGLE_OPERATOR = /<<?=?|>{1,3}=?/y;

export interface Dialect {
  types: boolean;
  jsx: boolean;
}

/**
 * The tokens of TypeScript and JavaScript. Only the grammar can tell where a regular expression, a template's text or
 * JSX starts, so the scanner stops at the first character of each, and the parser asks for the rest.
 */
export abstract class ScriptScanner extends EntityReader {
  protected readonly hasTypes: boolean;
  protected readonly hasJsx: boolean;
  readonly #hasUnicodeLineBreaks: boolean;

  constructor(source: string, dialect: Dialect) {
    super(new SourceText(source), LEXICON);
    this.hasTypes = dialect.types;
    this.hasJsx = dialect.jsx;
    this.#hasUnicodeLineBreaks = this.text.includes("\u2028") || this.text.includes("\u2029");
  }

  protected override scan(from: number): void {
    const { text } = this;
    this.startsLine = false;
    this.docComment = undefined;
    for (let offset = from; ; ) {
      offset = this.skipWhiteSpace(offset);
      const code = codeAt(text, offset);
      const end = code === SLASH || code === HASH || code >= FIRST_NON_ASCII ? this.#skipGap(offset, code) : offset;
      if (end > offset) {
        offset = end;
        continue;
      }
      if (end === UNCLOSED) this.setToken(INVALID, offset, offset + 1);
      else if (isQuote(code)) this.setString(offset, quotedEnd(text, offset));
      else if (code === HASH) {
        const nameEnd = this.lexicon.wordEnd(text, offset + 1);
        this.setToken(nameEnd > offset + 1 ? PRIVATE_NAME : INVALID, offset, nameEnd);
      } else {
        this.scanPlain(offset);
        // `a?.5:1` is a conditional.
        if (this.at("?.") && isDigit(codeAt(text, this.end))) this.setToken("?", offset, offset + 1);
      }
      return;
    }
  }

  /** The end of the comment, `#!` line or Unicode space at `start`; `start` itself if there is none. */
  #skipGap(start: number, code: number): number {
    const { text } = this;
    let end = start;
    if (code >= FIRST_NON_ASCII) end = matchEnd(UNICODE_SPACE, text, start);
    else if (code === HASH) end = start === 0 && text[1] === "!" ? matchEnd(REST_OF_LINE, text, 0) : start;
    else if (this.#hasUnicodeLineBreaks && text[start + 1] === "/") end = matchEnd(REST_OF_LINE, text, start);
    else end = slashCommentEnd(text, start);
    if (end <= start) return end;
    this.source.addGap(start, end);
    if (code === SLASH && isDocComment(text, start, end)) this.docComment = { start, end };
    this.startsLine ||= LINE_BREAK.test(text.slice(start, end));
    return end;
  }

  /** Makes the current `<` or `>` the whole operator that it starts, and gives that. */
  protected extendAngle(): string {
    this.end = matchEnd(ANGLE_OPERATOR, this.text, this.start);
    return this.text.slice(this.start, this.end);
  }

  /** Moves past the regular expression that the current `/` or `/=` starts. */
  protected regularExpression(): void {
    const { text } = this;
    let inClass = false;
    for (let offset = this.start + 1; offset < text.length; offset++) {
      const code = text.charCodeAt(offset);
      if (code === LINE_FEED) break;
      if (code === BACKSLASH && codeAt(text, offset + 1) !== LINE_FEED) offset++;
      else if (code === OPEN_BRACKET) inClass = true;
      else if (code === CLOSE_BRACKET) inClass = false;
      else if (code === SLASH && !inClass) {
        this.end = this.lexicon.wordEnd(text, offset + 1);
        this.next();
        return;
      }
    }
    throw syntaxError(this.start, "a regular expression is not closed");
  }

  /** From a template's opening backtick or a `}` in it, moves past its text. True if a substitution follows. */
  protected templateText(): boolean {
    const { text } = this;
    if (!this.at("`") && !this.at("}")) throw this.unexpected('"}"');
    for (let offset = this.end; offset < text.length; offset++) {
      const code = text.charCodeAt(offset);
      if (code === BACKSLASH) offset++;
      else if (code === BACKTICK || (code === DOLLAR && codeAt(text, offset + 1) === OPEN_BRACE)) {
        this.end = offset + (code === DOLLAR ? 2 : 1);
        this.next();
        return code === DOLLAR;
      }
    }
    throw syntaxError(this.start, "a template is not closed");
  }

  protected atStatementEnd(): boolean {
    return this.at(";") || this.startsLine || this.at("}") || this.at(END);
  }

  protected endStatement(): void {
    if (!this.atStatementEnd()) throw this.unexpected('";"');
    this.eat(";");
  }

  /** Eats a token that a line break before it would cut off from what precedes it. */
  protected eatOnSameLine(token: string): boolean {
    return !this.startsLine && this.eat(token);
  }

  /** Moves past a name or reserved word. */
  protected skipWord(): void {
    if (this.wordKind === undefined) throw this.unexpected("a name");
    this.next();
  }
}
