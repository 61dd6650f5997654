import { NUMBER, STRING, wordSet } from "../syntax/lexicon.ts";
import type { Span } from "../syntax/source-text.ts";
import { ARITHMETIC, NEWLINE, PythonScanner } from "./scanner.ts";

const PREFIXES = "+ - ~ not await * **";
const PREFIX_OPERATORS = wordSet(PREFIXES);
const BINARY_OPERATORS = wordSet(`${ARITHMETIC} == != < <= > >= and or in is not if else`);
const CONSTANTS = wordSet("None True False ...");
const OTHER_STARTS = wordSet(`${PREFIXES} ( [ { lambda yield`);

/** As much of an expression's shape as the rules for entities ask about. Its span leaves out parentheses around it. */
export type Expression = Span &
  (
    | { kind: "name" | "other" }
    | { kind: "attribute"; target: Expression; nameStart: number }
    | { kind: "call" | "subscript" | "starred"; target: Expression }
    | { kind: "sequence"; items: Expression[] }
  );

export function isTarget({ kind }: Expression): boolean {
  return kind !== "other" && kind !== "call";
}

/** Items matter only while all can be assigned to. Keeping the rest of a large table would fill the memory. */
function addItem(items: Expression[], item: Expression): void {
  const last = items.at(-1);
  if (last === undefined || isTarget(last)) items.push(item);
}

export abstract class PythonExpressions extends PythonScanner {
  protected atExpression(): boolean {
    return this.atName() || this.#atConstant() || this.at(STRING) || OTHER_STARTS.has(this.token);
  }

  #atConstant(): boolean {
    return this.at(NUMBER) || CONSTANTS.has(this.token);
  }

  /** One expression, or several with commas, which make a tuple. */
  protected expressionList(): Expression {
    const { start } = this;
    const first = this.expression();
    if (!this.at(",")) return first;
    const items = [first];
    while (this.eat(",") && this.atExpression()) addItem(items, this.expression());
    return this.#sequence(start, items);
  }

  #sequence(start: number, items: Expression[]): Expression {
    return items.every(isTarget) ? { kind: "sequence", start, end: this.previousEnd, items } : this.#other(start);
  }

  /** Operands and operators must alternate. Precedence has no bearing on where an expression ends. */
  protected expression(): Expression {
    const { start } = this;
    const isStarred = this.eat("*");
    let operand = this.#operand();
    while (BINARY_OPERATORS.has(this.token)) {
      if (this.eat("not")) this.expect("in");
      else this.next();
      this.#operand();
      operand = this.#other(start);
    }
    return isStarred ? { kind: "starred", start, end: this.previousEnd, target: operand } : operand;
  }

  /** For the places that allow `:=`. In a statement, it is a mistyped `=`. */
  protected namedExpression(): Expression {
    const { start } = this;
    const target = this.expression();
    if (!this.eat(":=")) return target;
    this.expression();
    return this.#other(start);
  }

  #other(start: number): Expression {
    return { kind: "other", start, end: this.previousEnd };
  }

  #operand(): Expression {
    const { start } = this;
    for (;;) {
      if (PREFIX_OPERATORS.has(this.token)) this.next();
      else if (this.eat("lambda")) {
        this.enter();
        this.parameters(":");
        this.leave();
        this.expect(":");
      } else if (!this.eat("yield")) break;
      else if (!this.eat("from") && !this.atExpression()) return this.#other(start);
    }
    const hasPrefix = this.start > start;
    let target = this.#atom();
    for (;;) {
      if (this.eat(".")) {
        const nameStart = this.start;
        this.skipName();
        target = { kind: "attribute", start, end: this.previousEnd, target, nameStart };
      } else if (this.at("(") || this.at("[")) {
        const kind = this.at("(") ? "call" : "subscript";
        if (kind === "call") this.skipGroup();
        else this.#subscript();
        target = { kind, start, end: this.previousEnd, target };
      } else return hasPrefix ? this.#other(start) : target;
    }
  }

  /** Parsed, not skimmed, since a list that lost the `=` before it looks like one. */
  #subscript(): void {
    this.open("[");
    do {
      if (!this.at(":")) this.namedExpression();
      while (this.eat(":")) if (this.atExpression()) this.expression();
    } while (this.eat(",") && !this.at("]"));
    this.close("]");
  }

  #atom(): Expression {
    const { start, end } = this;
    if (this.atName()) {
      this.next();
      return { kind: "name", start, end };
    }
    if (this.at("(") || this.at("[")) return this.#display();
    if (this.at(STRING)) while (this.eat(STRING));
    else if (this.at("{")) this.skipGroup();
    else if (this.#atConstant()) this.next();
    else throw this.unexpected("an expression");
    return this.#other(start);
  }

  /** A tuple, a list, a comprehension or an expression in parentheses. */
  #display(): Expression {
    const { start } = this;
    const closer = this.at("(") ? ")" : "]";
    const items: Expression[] = [];
    let isSequence = closer === "]";
    let isComprehension = false;
    for (this.open(this.token); !this.at(closer); this.endItem(closer)) {
      addItem(items, this.namedExpression());
      isComprehension ||= this.#comprehensionClauses();
      // As in `with (a as b, c as d):`.
      if (this.eat("as")) this.expression();
      isSequence ||= this.at(",");
    }
    this.close(closer);
    if (isComprehension) return this.#other(start);
    return (!isSequence && items[0]) || this.#sequence(start, items);
  }

  #comprehensionClauses(): boolean {
    const { start } = this;
    while (this.eat("async") || this.at("for")) {
      this.expect("for");
      this.forTargetsAndSource();
    }
    return this.start > start;
  }

  /** `in` passes for an operator, except after the comma of `for x, in pairs`. */
  protected forTargetsAndSource(): void {
    this.expressionList();
    if (this.eat("in")) this.expressionList();
  }

  /** Reads the parameters of a `def` up to its `)`, or of a `lambda` up to its `:`, and gives their names. */
  protected parameters(closer: string): string[] {
    const names: string[] = [];
    let isPositional = true;
    let needsDefault = false;
    for (; !this.at(closer); this.endItem(closer)) {
      if (this.eat("/")) continue;
      // A bare `*` needs a parameter after it.
      if (this.eat("*") || this.eat("**")) {
        isPositional = false;
        this.eat(",");
      }
      names.push(this.name());
      if (closer === ")" && this.eat(":")) this.expression();
      if (isPositional && needsDefault && !this.at("=")) throw this.unexpected("a default value");
      needsDefault = this.eat("=");
      if (needsDefault) this.expression();
    }
    return names;
  }

  /** The literals of the current statement, if it is nothing but strings. Doesn't move. */
  protected loneStrings(): string[] {
    const literals: string[] = [];
    if (!this.at(STRING) && !this.at("(")) return literals;
    const mark = this.mark();
    let parentheses = 0;
    for (; this.at("("); parentheses++) this.open("(");
    for (; this.at(STRING); this.next()) literals.push(this.source.slice(this.start, this.end));
    for (; parentheses > 0 && this.at(")"); parentheses--) this.close(")");
    const isAlone = parentheses === 0 && (this.at(NEWLINE) || this.at(";"));
    this.reset(mark);
    this.leaveBrackets();
    return isAlone ? literals : [];
  }
}
