import { CStyleReader } from "../syntax/c-style-reader.ts";
import { BACKTICK, codeAt, isQuote, matchEnd, quotedEnd, UNCLOSED } from "../syntax/characters.ts";
import { syntaxError } from "../syntax/fault.ts";
import { END, Lexicon, NUMBER, STRING, wordSet } from "../syntax/lexicon.ts";
import { SourceText } from "../syntax/source-text.ts";

const LEXICON = new Lexicon({
  reservedWords: `break case chan const continue default defer else fallthrough for func go goto if import interface
    map package range return select struct switch type var`,
  contextualWords: "iota",
  punctuators: "( ) [ ] { } , ; . ... : = + - * / % & | ^ << >> &^ && || <- == != < <= > >= ! ~",
  nameSymbols: "_",
  otherNamePart: /[\p{L}\p{Nd}]/uy,
  numberSuffixes: "i",
});
const BEFORE_SEMICOLON = wordSet(") ] }");
const UNARY_OPERATORS = wordSet("+ - ! ^ ~ * & <-");
const BINARY_OPERATORS = wordSet("+ - * / % & | ^ << >> &^ && || == != < <= > >=");
const TYPE_LITERAL_STARTS = wordSet("[ struct interface map chan func <-");
const OPENERS = wordSet("( [ {");
/** A line that declares a function or method, unlike one that starts with a function literal. */
const NAMED_FUNCTION = /\nfunc (?:\([^()\n]*\) )?(?!func\b|chan\b)\w+\(/y;

/** Go's tokens, types and expressions: all that a declaration is made of. */
export abstract class GoGrammar extends CStyleReader {
  constructor(source: string) {
    super(new SourceText(source), LEXICON);
  }

  protected override scan(offset: number): void {
    const { token } = this;
    const mayEndStatement = this.atName() || token === NUMBER || token === STRING || BEFORE_SEMICOLON.has(token);
    super.scan(offset);
    if (mayEndStatement && (this.startsLine || this.at(END))) this.setToken(";", offset, offset);
  }

  protected override literalEnd(offset: number): number {
    const code = codeAt(this.text, offset);
    if (isQuote(code)) return quotedEnd(this.text, offset);
    if (code !== BACKTICK) return offset;
    const closer = this.text.indexOf("`", offset + 1);
    return closer < 0 ? UNCLOSED : closer + 1;
  }

  protected override skipGroup(): void {
    // The closing bracket decides whether a semicolon follows.
    this.token = ")";
    super.skipGroup(NAMED_FUNCTION);
  }

  protected atType(): boolean {
    return this.atName() || this.at("*") || this.at("(") || TYPE_LITERAL_STARTS.has(this.token);
  }

  protected type(): void {
    while (this.#typePrefix());
    if (this.eat("func")) this.signature();
    else if (this.eat("struct") || this.eat("interface")) this.#group("{");
    else if (this.at("(")) {
      this.open("(");
      this.type();
      this.close(")");
    } else {
      if (!this.atName()) throw this.unexpected("a type");
      this.next();
      this.restOfTypeName();
    }
  }

  /** Reads one of the parts that put an element type after them. */
  #typePrefix(): boolean {
    if (this.at("[") || this.eat("map")) this.#group("[");
    else if (this.eat("<-")) this.expect("chan");
    else if (this.eat("chan")) this.eat("<-");
    else return this.eat("*");
    return true;
  }

  /** What may follow the first name of `pkg.Set[T]`. */
  protected restOfTypeName(): void {
    if (this.eat(".")) this.skipName();
    if (this.at("[")) this.#indices();
  }

  /** An index or type arguments. Empty brackets can only start a slice type. */
  #indices(): void {
    if (this.#atSlice()) throw this.unexpected("the end of the declaration");
    this.skipGroup();
  }

  #atSlice(): boolean {
    return this.text.startsWith("[]", this.start);
  }

  /** After a name in a list of fields or parameters, reads on. True if a type follows it, false if it began one. */
  protected typeAfterName(): boolean {
    if (this.at(".")) {
      this.restOfTypeName();
      return false;
    }
    // These are an array's brackets if a type follows, and else type arguments.
    if (this.at("[") && !this.#atSlice()) this.skipGroup();
    if (!this.eat("...") && !this.atType()) return false;
    this.type();
    return true;
  }

  /** Reads parameters and results, and gives the parameters' names. */
  protected signature(): string[] {
    const names = this.#parameters();
    this.enter();
    if (this.at("(")) this.#parameters();
    else if (this.atType()) this.type();
    this.leave();
    return names;
  }

  #parameters(): string[] {
    const { start } = this;
    const names: string[] = [];
    let anyNamed = false;
    let lastNamed = false;
    let anyUnnamed = false;
    for (this.open("("); !this.at(")"); this.endItem(")")) {
      if (this.atName()) {
        const nameEnd = this.end;
        names.push(this.name());
        if (this.at("...") && names.length > 1 && !lastNamed) throw this.unexpected("a type");
        lastNamed = this.typeAfterName();
        anyNamed ||= lastNamed;
        anyUnnamed ||= !lastNamed && this.previousEnd > nameEnd;
      } else {
        anyUnnamed = true;
        this.eat("...");
        this.type();
      }
    }
    if (anyNamed && (anyUnnamed || !lastNamed)) throw syntaxError(start, "only some parameters have names");
    this.close(")");
    return anyNamed ? names : [];
  }

  /** Tells the `[P any]` of a generic type from the `[N]` of an array, as the language does. */
  protected atTypeParameters(): boolean {
    return this.lookAhead(() => {
      if (!this.atName()) return false;
      this.next();
      if (!this.at("*") && !this.at("(")) return this.at(",") || this.at("~") || this.atType();
      // `[P *C]` and `[P (C)]` are lengths, unless a comma or a part that no expression has says otherwise.
      for (let afterOperator = false; !this.at("]") && !this.at(END); ) {
        if (this.at(",") || this.at("~") || (afterOperator && TYPE_LITERAL_STARTS.has(this.token))) return true;
        afterOperator = this.at("*") || this.at("|");
        if (OPENERS.has(this.token)) this.skipGroup();
        else this.next();
      }
      return false;
    });
  }

  /** Reads an expression. If it is all of the form `T(…)`, gives the `T`. */
  protected expression(): string | undefined {
    let conversion = this.#operand();
    while (BINARY_OPERATORS.has(this.token)) {
      this.next();
      this.#operand();
      conversion = undefined;
    }
    return conversion;
  }

  #operand(): string | undefined {
    let callee: string | undefined;
    if (this.atName()) callee = this.name();
    else {
      while (UNARY_OPERATORS.has(this.token)) this.next();
      if (this.atName() || this.at(NUMBER) || this.at(STRING)) this.next();
      else if (this.at("(")) this.skipGroup();
      else if (this.atType() && matchEnd(NAMED_FUNCTION, this.text, this.start - 1) < this.start) this.type();
      else throw this.unexpected("an expression");
    }
    for (let suffixes = 0; ; suffixes++) {
      if (suffixes > 0 || !this.at("(")) {
        if (!this.at(".") && !OPENERS.has(this.token)) return suffixes === 1 ? callee : undefined;
        callee = undefined;
      }
      if (this.eat(".") && !this.at("(")) this.skipName();
      else if (this.at("[")) this.#indices();
      else this.skipGroup();
    }
  }

  #group(opener: string): void {
    if (!this.at(opener)) throw this.unexpected(`"${opener}"`);
    this.skipGroup();
  }
}
