// What all the built-in parsers have in common.
//
// A parser is a set of functions, one for each rule of its grammar and named after it: `parseType`, `parseBlock`.
// They pass one cursor around, which stands on one token. A rule is called with the cursor on its first token, calls
// the rules for its parts, and returns with the cursor on the first token after it. This is recursive descent.
//
// There is no list of tokens and no syntax tree. The cursor scans a token when it moves to it, and a rule that meets
// a declaration adds it to a flat list at once (`listing.ts`). The text of a name or a signature is cut out of the
// source by offsets (`source-text.ts`), so most rules return nothing: their job is to find where something ends.
//
// A function's name says what it does to the cursor:
//
//   atX             asks whether an X starts here, and stays
//   eatX            moves past a token or two if they are there, and says whether they were
//   parseX          moves past an X, or throws a `Fault`
//   parseOptionalX  moves past an X if one starts here, and else stays
//   skipX           moves past an X without looking at its grammar
//
// Where one token can't decide between two rules, `lookAhead` reads a few more and comes back. Where no fixed number
// can, `attempt` tries one rule and comes back if it fails.

import { MAX_NESTING } from "../../io/limits.ts";
import type { Place } from "../documentation.ts";
import type { Entity } from "../entity.ts";
import { type Fault, isSyntaxError, syntaxError, tooDeep } from "./fault.ts";
import { END, INVALID, type Lexicon, NAME, NO_TOKEN } from "./lexicon.ts";
import type { SourceText, Span } from "./source-text.ts";

/** How many times its length a file may be read again after wrong guesses. This keeps time linear. */
const REREAD_FACTOR = 32;
/** How many more characters any file may have read again, so that a short one never runs out. */
const REREAD_ALLOWANCE = 4_000_000;
/** How much of an unexpected token a message shows. */
const QUOTED_LENGTH = 30;
const LITERAL_OR_COMMENT_START = /^["'`/]/;

/** A keyword that may also be a name, such as `type`, is a `"name"`. A token that is no word has no kind. */
type WordKind = "name" | "reserved" | undefined;

/** A place that the cursor can come back to. */
type Mark = Pick<
  Cursor,
  "token" | "wordKind" | "start" | "end" | "previousEnd" | "startsLine" | "docComment" | "depth"
>;

/** The current token, and the ways to move on from it. Each language extends this once, with its scanner. */
export abstract class Cursor {
  readonly source: SourceText;
  /** What is scanned. Every offset is into this. */
  readonly text: string;
  readonly lexicon: Lexicon;
  /** A keyword or punctuator as it is written, or one of the kinds in `lexicon.ts`, such as `NAME`. */
  token = NO_TOKEN;
  wordKind: WordKind;
  start = 0;
  end = 0;
  /** Where the previous token ends, and so where the rule that has just returned ends. */
  previousEnd = 0;
  /** Whether there is a line break between the previous token and this one. */
  startsLine = false;
  /** The last documentation comment between the previous token and this one. */
  docComment: Span | undefined;
  /** How many levels of nesting are open. */
  depth = 0;
  /** Where each listed entity is, if the caller asked for that. */
  places: Map<Entity, Place> | undefined;
  #rereadBudget: number;
  /** The last guess that failed at each offset. */
  readonly #failedGuesses = new Map<number, string>();

  constructor(source: SourceText, lexicon: Lexicon) {
    this.source = source;
    this.text = source.code;
    this.lexicon = lexicon;
    this.#rereadBudget = this.text.length * REREAD_FACTOR + REREAD_ALLOWANCE;
  }

  /** Finds the first token at or after `offset`, and makes it the current one. */
  protected abstract scan(offset: number): void;

  setToken(token: string, start: number, end: number, wordKind?: WordKind): void {
    this.token = token;
    this.start = start;
    this.end = end;
    this.wordKind = wordKind;
  }

  /** Starts to scan afresh at the start of a line. */
  restartAt(offset: number): void {
    this.source.forgetGapsFrom(offset);
    this.setToken(NO_TOKEN, offset, offset);
    this.next();
  }

  next(): void {
    this.previousEnd = this.end;
    this.scan(this.end);
  }

  /** Moves on as if the current token reached to `end`. */
  skipTo(end: number): void {
    this.end = end;
    this.next();
  }

  at(token: string): boolean {
    return this.token === token;
  }

  atName(): boolean {
    return this.wordKind === "name";
  }

  /** Whether the token is a name or a reserved word. */
  atWord(): boolean {
    return this.wordKind !== undefined;
  }

  eat(token: string): boolean {
    if (this.token !== token) return false;
    this.next();
    return true;
  }

  /** Moves past a token that must be there. */
  expect(token: string): void {
    if (!this.eat(token)) throw this.unexpected(`"${token}"`);
  }

  /** The same check, without moving. */
  expectAt(token: string): void {
    if (!this.at(token)) throw this.unexpected(`"${token}"`);
  }

  expectName(): void {
    if (!this.atName()) throw this.unexpected(NAME);
    this.next();
  }

  /** Moves past a name, and gives it as it is written. */
  takeName(): string {
    const { start, end } = this;
    this.expectName();
    return this.source.slice(start, end);
  }

  /** Ends an item of a list in which a comma may follow the last one. */
  endItem(closer: string): void {
    if (!this.eat(",") && !this.at(closer)) throw this.unexpected(`"," or "${closer}"`);
  }

  /** The error to throw if the current token is not what the grammar wants. */
  unexpected(wanted: string): Fault {
    const written = this.text.slice(this.start, Math.min(this.end, this.start + QUOTED_LENGTH));
    if (this.at(INVALID) && LITERAL_OR_COMMENT_START.test(written)) {
      return syntaxError(this.start, "a string or comment is not closed");
    }
    // Besides the end of the file, only the token that Python and Go make of a line break has no text.
    const emptyToken = this.at(END) ? END : "the end of the line";
    return syntaxError(this.start, `expected ${wanted}, found ${written ? JSON.stringify(written) : emptyToken}`);
  }

  /** The range from `start` to the end of the previous token. */
  spanFrom(start: number): Span {
    return { start, end: this.previousEnd };
  }

  /** The text of that range, on one line and without comments. */
  textFrom(start: number): string {
    return this.source.textOf(start, this.previousEnd);
  }

  /** `prefix` and that text, cut to a signature's length. */
  signatureFrom(start: number, prefix?: string): string {
    return this.source.signatureOf(start, this.previousEnd, prefix);
  }

  /** The line on which the previous token ends. */
  previousLine(): number {
    return this.source.lineAt(this.previousEnd - 1);
  }

  /** Goes a level down. Every recursion must pass through here, so that deep input ends in a warning. */
  enter(): void {
    this.depth++;
    if (this.depth > MAX_NESTING) throw tooDeep(this.start);
  }

  leave(): void {
    this.depth--;
  }

  /** Moves past an opening bracket, and a level down. */
  open(bracket: string): void {
    this.enter();
    this.expect(bracket);
  }

  close(bracket: string): void {
    this.leave();
    this.expect(bracket);
  }

  mark(): Mark {
    const { token, wordKind, start, end, previousEnd, startsLine, docComment, depth } = this;
    return { token, wordKind, start, end, previousEnd, startsLine, docComment, depth };
  }

  reset(mark: Mark): void {
    this.#rereadBudget -= this.end - mark.end;
    if (this.#rereadBudget < 0) throw tooDeep(mark.start, "too many ambiguous constructs are nested in each other");
    this.source.forgetGapsFrom(mark.start);
    this.setToken(mark.token, mark.start, mark.end, mark.wordKind);
    this.previousEnd = mark.previousEnd;
    this.startsLine = mark.startsLine;
    this.docComment = mark.docComment;
    this.depth = mark.depth;
  }

  /** The next token, without moving. */
  peek(): Mark {
    return this.lookAhead((ahead) => ahead.mark());
  }

  /** Runs `look` with the cursor on the next token, then comes back. */
  lookAhead<Result>(look: (cursor: this) => Result): Result {
    const mark = this.mark();
    this.next();
    const result = look(this);
    this.reset(mark);
    return result;
  }

  /**
   * Makes a guess. If `parse` meets a syntax error or returns nothing true, comes back and gives `undefined`.
   * `guess` names it, so that it is not made at the same place again: nested guesses would take exponential time.
   */
  attempt<Result>(guess: string, parse: (cursor: this) => Result | false | undefined): Result | undefined {
    if (this.#failedGuesses.get(this.start) === guess) return undefined;
    const mark = this.mark();
    try {
      const result = parse(this);
      if (result) return result;
    } catch (thrown) {
      if (!isSyntaxError(thrown)) throw thrown;
    }
    this.#failedGuesses.set(mark.start, guess);
    this.reset(mark);
    return undefined;
  }
}
