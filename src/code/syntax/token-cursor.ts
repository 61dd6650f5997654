import { MAX_NESTING } from "../../io/limits.ts";
import { codeAt, DOT, isDigit, isWhiteSpace, LINE_FEED, UNCLOSED } from "./characters.ts";
import { type Fault, isSyntaxError, syntaxError, tooDeep } from "./fault.ts";
import { END, INVALID, type Lexicon, NAME, NUMBER, STRING } from "./lexicon.ts";
import type { SourceText, Span } from "./source-text.ts";

/** How many times its length a file may be read again after wrong guesses. This keeps time linear. */
const REREAD_FACTOR = 32;
const REREAD_ALLOWANCE = 4_000_000;
const QUOTED_LENGTH = 30;

type WordKind = "name" | "reserved" | undefined;

interface Mark {
  token: string;
  wordKind: WordKind;
  start: number;
  end: number;
  previousEnd: number;
  startsLine: boolean;
  docComment: Span | undefined;
  depth: number;
}

/** The current token of a recursive descent parser, and the ways to move on from it. */
export abstract class TokenCursor {
  protected readonly source: SourceText;
  protected readonly text: string;
  protected readonly lexicon: Lexicon;
  protected token = "";
  protected wordKind: WordKind;
  protected start = 0;
  protected end = 0;
  protected previousEnd = 0;
  protected startsLine = false;
  /** The last documentation comment between the previous token and this one. */
  protected docComment: Span | undefined;
  protected depth = 0;
  #rereadBudget: number;
  readonly #failedGuesses = new Map<number, string>();

  constructor(source: SourceText, lexicon: Lexicon) {
    this.source = source;
    this.text = source.code;
    this.lexicon = lexicon;
    this.#rereadBudget = this.text.length * REREAD_FACTOR + REREAD_ALLOWANCE;
  }

  /** Reads the first token at or after `offset`. */
  protected abstract scan(offset: number): void;

  protected setToken(token: string, start: number, end: number, wordKind?: WordKind): void {
    this.token = token;
    this.start = start;
    this.end = end;
    this.wordKind = wordKind;
  }

  protected setString(start: number, end: number): void {
    if (end === UNCLOSED) this.setToken(INVALID, start, start + 1);
    else this.setToken(STRING, start, end);
  }

  /** The end of the white space at `start`. A line feed in it sets `startsLine`. */
  protected skipWhiteSpace(start: number): number {
    let end = start;
    for (let code = codeAt(this.text, end); isWhiteSpace(code); code = codeAt(this.text, ++end)) {
      if (code === LINE_FEED) this.startsLine = true;
    }
    return end;
  }

  /** Reads the word, number or punctuator at `start`: what all languages scan alike. */
  protected scanPlain(start: number): void {
    const { text, lexicon } = this;
    const code = codeAt(text, start);
    if (code < 0) this.setToken(END, text.length, text.length);
    else if (isDigit(code) || (code === DOT && isDigit(codeAt(text, start + 1)))) {
      this.setToken(NUMBER, start, lexicon.numberEnd(text, start));
    } else {
      const punctuator = lexicon.punctuatorAt(text, start);
      if (punctuator === undefined) this.#scanWord(start);
      else this.setToken(punctuator, start, start + punctuator.length);
    }
  }

  #scanWord(start: number): void {
    const end = this.lexicon.wordEnd(this.text, start);
    if (end === start) this.setToken(INVALID, start, start + 1);
    else {
      const keyword = this.lexicon.keywordAt(this.text, start, end);
      this.setToken(keyword?.word ?? NAME, start, end, keyword?.reserved ? "reserved" : "name");
    }
  }

  protected next(): void {
    this.previousEnd = this.end;
    this.scan(this.end);
  }

  protected at(token: string): boolean {
    return this.token === token;
  }

  protected atName(): boolean {
    return this.wordKind === "name";
  }

  protected eat(token: string): boolean {
    if (this.token !== token) return false;
    this.next();
    return true;
  }

  protected expect(token: string): void {
    if (!this.eat(token)) throw this.unexpected(`"${token}"`);
  }

  protected skipName(): void {
    if (!this.atName()) throw this.unexpected(NAME);
    this.next();
  }

  protected name(): string {
    const { start, end } = this;
    this.skipName();
    return this.source.slice(start, end);
  }

  /** The text from `start` to the end of the previous token. */
  protected textFrom(start: number): string {
    return this.source.textOf(start, this.previousEnd);
  }

  protected unexpected(wanted: string): Fault {
    const written = this.text.slice(this.start, Math.min(this.end, this.start + QUOTED_LENGTH));
    if (this.at(INVALID) && /^["'`/]/.test(written))
      return syntaxError(this.start, "a string or comment is not closed");
    const found = written === "" ? (this.at(END) ? END : "the end of the line") : JSON.stringify(written);
    return syntaxError(this.start, `expected ${wanted}, found ${found}`);
  }

  /** Goes a level down. Every recursion passes through here, so that no input overflows the stack. */
  protected enter(): void {
    if (++this.depth > MAX_NESTING) throw tooDeep(this.start);
  }

  protected leave(): void {
    this.depth--;
  }

  protected open(bracket: string): void {
    this.enter();
    this.expect(bracket);
  }

  protected close(bracket: string): void {
    this.leave();
    this.expect(bracket);
  }

  /** Ends an item of a list in which a comma may follow the last one. */
  protected endItem(closer: string): void {
    if (!this.eat(",") && !this.at(closer)) throw this.unexpected(`"," or "${closer}"`);
  }

  protected mark(): Mark {
    const { token, wordKind, start, end, previousEnd, startsLine, docComment, depth } = this;
    return { token, wordKind, start, end, previousEnd, startsLine, docComment, depth };
  }

  protected reset(mark: Mark): void {
    this.#rereadBudget -= this.end - mark.end;
    if (this.#rereadBudget < 0) throw tooDeep(mark.start, "too many ambiguous constructs are nested in each other");
    this.source.forgetGapsFrom(mark.start);
    this.setToken(mark.token, mark.start, mark.end, mark.wordKind);
    this.previousEnd = mark.previousEnd;
    this.startsLine = mark.startsLine;
    this.docComment = mark.docComment;
    this.depth = mark.depth;
  }

  /** The state after `next`, without moving. */
  protected peek(): Mark {
    return this.lookAhead(() => this.mark());
  }

  /** Runs `look` from the next token on, then comes back. */
  protected lookAhead<Result>(look: () => Result): Result {
    const mark = this.mark();
    this.next();
    const result = look();
    this.reset(mark);
    return result;
  }

  /**
   * Makes a guess. If `read` meets a syntax error or returns nothing true, comes back and gives `undefined`.
   * The same `guess` is not made there again, or nested guesses would take exponential time.
   */
  protected attempt<Result>(guess: string, read: () => Result | false | undefined): Result | undefined {
    if (this.#failedGuesses.get(this.start) === guess) return undefined;
    const mark = this.mark();
    try {
      const result = read();
      if (result) return result;
    } catch (thrown) {
      if (!isSyntaxError(thrown)) throw thrown;
    }
    this.#failedGuesses.set(mark.start, guess);
    this.reset(mark);
    return undefined;
  }
}
