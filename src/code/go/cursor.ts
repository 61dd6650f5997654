import { BACKTICK, codeAt, isQuote, matchEnd, quotedEnd, SLASH, UNCLOSED } from "../syntax/characters.ts";
import { Cursor } from "../syntax/cursor.ts";
import { END, Lexicon, NUMBER, STRING, wordSet } from "../syntax/lexicon.ts";
import { scanCStyleToken, scanSlashComment } from "../syntax/scanning.ts";
import { groupEnd, type SkimmingCursor } from "../syntax/skimming.ts";
import { SourceText } from "../syntax/source-text.ts";

const LEXICON = new Lexicon({
  reservedWords: `break case chan const continue default defer else fallthrough for func go goto if import interface
    map package range return select struct switch type var`,
  contextualWords: "iota",
  // Those that only statements have, such as `:=`, are missing, since function bodies are skimmed.
  punctuators: "( ) [ ] { } , ; . ... : = + - * / % & | ^ << >> &^ && || <- == != < <= > >= ! ~",
  nameSymbols: "_",
  otherNamePart: /[\p{L}\p{Nd}]/uy,
  numberSuffixes: "i",
});
const OPENING_BRACKETS = wordSet("( [ {");
const CLOSING_BRACKETS = wordSet(") ] }");
/** A line that declares a function or method, unlike one that starts with a function literal. */
const NAMED_FUNCTION = /\nfunc (?:\([^()\n]*\) )?(?!func\b|chan\b)\w+\(/y;

/** Go's tokens, with the semicolons that the language puts in at the ends of lines. */
export class GoCursor extends Cursor implements SkimmingCursor {
  constructor(source: string) {
    super(new SourceText(source), LEXICON);
  }

  protected override scan(from: number): void {
    const { token } = this;
    const mayEndStatement = this.atName() || token === NUMBER || token === STRING || CLOSING_BRACKETS.has(token);
    scanCStyleToken(this, from);
    // The semicolon has no width, so the token that was just scanned is scanned again after it.
    if (mayEndStatement && (this.startsLine || this.at(END))) this.setToken(";", from, from);
  }

  opaqueEnd(offset: number): number {
    const code = codeAt(this.text, offset);
    if (code === SLASH) return scanSlashComment(this.source, offset);
    if (isQuote(code)) return quotedEnd(this.text, offset);
    if (code !== BACKTICK) return offset;
    // A raw string has no escapes, and may span lines.
    const closer = this.text.indexOf("`", offset + 1);
    return closer < 0 ? UNCLOSED : closer + 1;
  }

  atOpeningBracket(): boolean {
    return OPENING_BRACKETS.has(this.token);
  }

  /** Whether the token starts a line that declares a function or method. */
  atNamedFunction(): boolean {
    const lineFeed = this.start - 1;
    return matchEnd(NAMED_FUNCTION, this.text, lineFeed) > lineFeed;
  }

  /** Moves past the group that the current bracket opens. */
  skipGroup(): void {
    const end = groupEnd(this, this.start, NAMED_FUNCTION);
    // `scan` must see that a closing bracket came last, to put a semicolon after it. Any of the three will do.
    this.token = ")";
    this.skipTo(end);
  }

  /** The same, for a group that must be there. */
  expectGroup(opener: string): void {
    this.expectAt(opener);
    this.skipGroup();
  }

  /** Ends a declaration, a spec or a field. The last one before `closer` needs no semicolon. */
  endLine(closer: string): void {
    if (!this.eat(";") && !this.at(closer)) throw this.unexpected("the end of the line");
  }
}
