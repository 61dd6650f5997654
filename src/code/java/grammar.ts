import { CStyleReader } from "../syntax/c-style-reader.ts";
import { codeAt, isQuote, matchEnd, quotedEnd, tripleQuotedEnd } from "../syntax/characters.ts";
import { Lexicon, NUMBER, STRING, wordSet } from "../syntax/lexicon.ts";
import { SourceText } from "../syntax/source-text.ts";
import { translateUnicodeEscapes } from "./unicode-escapes.ts";

const PRIMITIVES = "boolean byte char double float int long short void";
const OPERATORS = "= += -= *= /= %= &= |= ^= <<= + - * / % & | ^ << && || == != < <= > ? : ->";
const LEXICON = new Lexicon({
  reservedWords: `${PRIMITIVES} abstract assert break case catch class const continue default do else enum extends
    false final finally for goto if implements import instanceof interface native new null package private protected
    public return static strictfp super switch synchronized this throw throws transient true try volatile while`,
  contextualWords: "module non open permits record sealed",
  // `>` stands alone, as it may close type arguments. Ctrl-Z may end a file.
  punctuators: `${OPERATORS} ( ) [ ] { } , ; . ... :: @ ! ~ ++ -- \x1a`,
  nameSymbols: "_$",
  otherNamePart: /[\p{L}\p{Nl}\p{Nd}\p{Sc}\p{Pc}\p{Mc}\p{Mn}\p{Cf}]/uy,
  numberSuffixes: "lLfFdD",
});
const PRIMITIVE_TYPES = wordSet(PRIMITIVES);
const BINARY_OPERATORS = wordSet(OPERATORS);
const PREFIX_OPERATORS = wordSet("+ - ! ~ ++ --");
const WORD_OPERANDS = wordSet(`${PRIMITIVES} this super true false null`);
const MEMBER_KEYWORDS = wordSet("class this super");
const AFTER_CAST = wordSet("( ! ~ new switch");
const REST_OF_OPERATOR = />{0,2}=?/y;

/** Java's tokens, annotations, types and expressions: all that a declaration is made of. */
export abstract class JavaGrammar extends CStyleReader {
  constructor(source: string) {
    super(new SourceText(source, translateUnicodeEscapes), LEXICON);
  }

  protected override literalEnd(offset: number): number {
    if (!isQuote(codeAt(this.text, offset))) return offset;
    return this.text.startsWith('"""', offset) ? tripleQuotedEnd(this.text, offset) : quotedEnd(this.text, offset);
  }

  protected group(opener: string, strayDeclaration?: RegExp): void {
    if (!this.at(opener)) throw this.unexpected(`"${opener}"`);
    this.skipGroup(strayDeclaration);
  }

  protected dottedName(): void {
    do this.skipName();
    while (this.eat("."));
  }

  /** Reads what follows an `@`, and gives the annotation's name. */
  protected annotation(): string {
    const { start } = this;
    this.dottedName();
    const name = this.textFrom(start);
    if (this.at("(")) this.skipGroup();
    return name;
  }

  protected skipAnnotations(): void {
    while (this.eat("@")) this.annotation();
  }

  protected type(): void {
    this.#elementType();
    this.dimensions();
  }

  #elementType(): void {
    do {
      this.skipAnnotations();
      if (!this.atName() && !PRIMITIVE_TYPES.has(this.token)) throw this.unexpected("a type");
      this.next();
      if (this.at("<")) this.#typeArguments();
    } while (this.eat("."));
  }

  /** Annotations may also stand before the `...` of a parameter. */
  protected dimensions(): void {
    for (this.skipAnnotations(); this.eat("["); this.skipAnnotations()) this.expect("]");
  }

  #typeArguments(): void {
    for (this.open("<"); !this.at(">"); this.endItem(">")) {
      this.skipAnnotations();
      if (!this.eat("?") || this.eat("extends") || this.eat("super")) this.type();
    }
    this.close(">");
  }

  protected typeParameters(): void {
    if (!this.eat("<")) return;
    do {
      this.skipAnnotations();
      this.skipName();
      if (!this.eat("extends")) continue;
      do this.type();
      while (this.eat("&"));
    } while (this.eat(","));
    this.expect(">");
  }

  /** Operands and operators must alternate. Precedence has no bearing on where an expression ends. */
  protected expression(): void {
    for (;;) {
      this.#operand();
      while (this.eat("instanceof")) this.#pattern();
      if (!BINARY_OPERATORS.has(this.token)) return;
      if (this.at(">")) this.end = matchEnd(REST_OF_OPERATOR, this.text, this.end);
      this.next();
    }
  }

  #pattern(): void {
    this.skipAnnotations();
    this.eat("final");
    this.type();
    if (this.at("(")) this.skipGroup();
    if (this.atName()) this.next();
  }

  #operand(): void {
    for (;;) {
      while (PREFIX_OPERATORS.has(this.token)) this.next();
      if (!this.at("(")) {
        this.#primary();
        break;
      }
      const isEmpty = this.text[this.end] === ")";
      this.skipGroup();
      if (isEmpty && !this.at("->")) throw this.unexpected('"->"');
      if (!this.#atSimpleOperand() && !AFTER_CAST.has(this.token)) break;
    }
    while (this.#suffix());
  }

  #atSimpleOperand(): boolean {
    return this.atName() || this.at(NUMBER) || this.at(STRING) || WORD_OPERANDS.has(this.token);
  }

  #primary(): void {
    if (this.#atSimpleOperand()) this.next();
    else if (this.at("{")) this.skipGroup();
    else if (this.eat("new")) this.#creation();
    else if (this.eat("@")) {
      this.annotation();
      // An annotation is a value by itself, or belongs to the type of a method reference.
      if (this.atName() || this.at("@")) this.type();
    } else if (this.eat("switch")) {
      this.group("(");
      this.group("{");
    } else throw this.unexpected("an expression");
  }

  #creation(): void {
    if (this.at("<")) this.#typeArguments();
    this.#elementType();
    this.skipAnnotations();
    if (this.at("[")) for (; this.at("["); this.skipAnnotations()) this.skipGroup();
    else this.group("(");
    if (this.at("{")) this.skipGroup();
  }

  #suffix(): boolean {
    if (this.at("(") || this.at("[")) this.skipGroup();
    else if (this.eat("::")) {
      if (this.at("<")) this.#typeArguments();
      if (!this.eat("new")) this.skipName();
    } else if (this.eat(".")) {
      if (this.at("<")) this.#typeArguments();
      if (this.eat("new")) this.#creation();
      else if (MEMBER_KEYWORDS.has(this.token)) this.next();
      else this.skipName();
    } else if (this.at("<")) return this.attempt("type", () => this.#restOfReferencedType()) ?? false;
    else return this.eat("++") || this.eat("--");
    return true;
  }

  /** The comma in `Map<K, V>::new` starts no declarator, unlike that in `a < b, c = d`. */
  #restOfReferencedType(): boolean {
    this.#typeArguments();
    if (this.eat(".")) this.#elementType();
    this.dimensions();
    return this.at("::");
  }
}
