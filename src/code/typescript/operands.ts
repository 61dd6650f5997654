import { isSyntaxError } from "../syntax/fault.ts";
import { NUMBER, STRING, wordSet } from "../syntax/lexicon.ts";
import type { Span } from "../syntax/source-text.ts";
import { JsxParser } from "./jsx.ts";
import { OPERATORS, PRIVATE_NAME } from "./scanner.ts";
import type { Callable } from "./signatures.ts";

const PREFIXES = "+ - ! ~ ++ -- typeof void delete new";
export const PREFIX_OPERATORS = wordSet(PREFIXES);
export const BINARY_OPERATORS = wordSet(`${OPERATORS} in instanceof`);
const ONE_TOKEN_OPERANDS = new Set([NUMBER, STRING, PRIVATE_NAME, ...wordSet("this super null true false import")]);
const OTHER_STARTS = wordSet(`${PREFIXES} ( [ { \` / /= < @ function class`);
const NEVER_AFTER_TYPE_ARGUMENTS = wordSet("+ - < >");

/** Literals, calls and member accesses: what operators stand between. */
export abstract class OperandParser extends JsxParser {
  protected abstract functionBody(): void;
  protected abstract classExpression(): void;

  protected atExpression(): boolean {
    return this.atName() || ONE_TOKEN_OPERANDS.has(this.token) || OTHER_STARTS.has(this.token);
  }

  protected primary(): void {
    if (this.atName() || ONE_TOKEN_OPERANDS.has(this.token)) this.next();
    else if (this.at("(")) this.parenthesized();
    else if (this.at("{")) this.#object();
    else if (this.at("[")) this.#list("]");
    else if (this.at("`")) this.#template();
    else if (this.at("/") || this.at("/=")) this.regularExpression();
    else if (this.at("function")) this.functionExpression(false);
    else if (this.at("class") || this.at("@")) this.classExpression();
    else if (this.at("<") && this.hasJsx) this.jsx();
    else throw this.unexpected("an expression");
  }

  protected parenthesized(): void {
    this.open("(");
    do this.assignment();
    while (this.eat(","));
    this.close(")");
  }

  protected functionExpression(isAsync: boolean): Callable {
    this.expect("function");
    this.eat("*");
    if (this.atName()) this.next();
    const callable = { parameters: this.signature(), isAsync, headEnd: this.previousEnd, isArrow: false };
    this.functionBody();
    return callable;
  }

  /** An array or a call's arguments. */
  #list(closer: string): void {
    for (this.open(this.token); !this.at(closer); this.endItem(closer)) {
      if (closer === "]" && this.at(",")) continue;
      this.eat("...");
      this.assignment();
    }
    this.close(closer);
  }

  #template(): void {
    this.enter();
    while (this.templateText()) {
      do this.assignment();
      while (this.eat(","));
    }
    this.leave();
  }

  #object(): void {
    for (this.open("{"); !this.at("}"); this.endItem("}")) {
      if (this.eat("...") || this.#propertyHead()) this.assignment();
    }
    this.close("}");
  }

  /** Reads a method, or a property up to its value. True if a value follows. */
  #propertyHead(): boolean {
    const isAsync = this.at("async") && this.lookAhead(() => this.atKey() || this.at("*")) && this.eat("async");
    const isMethod = this.eat("*") || isAsync || this.eatAccessorKeyword();
    const mayBeShorthand = this.atName();
    this.key();
    if (isMethod || this.atSignature()) {
      this.signature();
      this.functionBody();
      return false;
    }
    // `{ a = 1 }` is a pattern on the left of an assignment.
    if (mayBeShorthand) return this.eat(":") || this.eat("=");
    this.expect(":");
    return true;
  }

  /** Reads one call, member access or the like, if there is one. */
  protected suffix(): "call" | "other" | undefined {
    const { token } = this;
    if (token === "." || token === "?.") {
      this.next();
      if (token === "?." && (this.atSignature() || this.at("[") || this.at("`"))) return this.suffix();
      if (!this.eat(PRIVATE_NAME)) this.skipWord();
    } else if (token === "(") {
      this.#list(")");
      return "call";
    } else if (token === "[") this.key();
    else if (token === "`") this.#template();
    else if (token === "<" && this.hasTypes) {
      if (!this.#typeArgumentsOfExpression()) return undefined;
      if (this.at("(")) return this.suffix();
    } else if (token !== "!" || !this.hasTypes || !this.eatOnSameLine("!")) return undefined;
    return "other";
  }

  /** Tells `f<T>(x)` from `a < b` as TypeScript does: by whether types fit, and by what follows them. */
  #typeArgumentsOfExpression(): boolean {
    if (this.text[this.end] === "=") return false;
    const fits = this.attempt("type arguments", () => {
      this.typeArguments();
      const after = this.text[this.previousEnd];
      if (after === "=" || NEVER_AFTER_TYPE_ARGUMENTS.has(this.token)) return false;
      return this.at("(") || this.at("`") || this.startsLine || this.#atBinaryOperator() || !this.atExpression();
    });
    return fits === true;
  }

  #atBinaryOperator(): boolean {
    return BINARY_OPERATORS.has(this.token) || this.at("as") || this.at("satisfies");
  }

  protected override decorators(names?: Span[]): void {
    while (this.at("@")) {
      this.open("@");
      const name = this.#callee(false);
      this.leave();
      names?.push(name);
    }
  }

  /** Reads a decorator, and gives its span without the calls at its end and the parentheses around it. */
  #callee(inParentheses: boolean): Span {
    const { start } = this;
    let span: Span;
    if (this.at("(")) {
      this.open("(");
      span = this.#parenthesizedCallee();
      this.close(")");
    } else {
      this.primary();
      span = { start, end: this.previousEnd };
    }
    // Outside parentheses, a `[` starts the decorated member's computed name.
    while (inParentheses || !this.at("[")) {
      const suffix = this.suffix();
      if (suffix === undefined) break;
      if (suffix === "other") span = { start, end: this.previousEnd };
    }
    return span;
  }

  #parenthesizedCallee(): Span {
    const mark = this.mark();
    try {
      const span = this.#callee(true);
      if (this.at(")")) return span;
    } catch (thrown) {
      if (!isSyntaxError(thrown)) throw thrown;
    }
    // It is more than a chain of calls and members, so nothing comes off its end.
    this.reset(mark);
    do this.assignment();
    while (this.eat(","));
    return { start: mark.start, end: this.previousEnd };
  }
}
