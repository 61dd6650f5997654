import { NAME, wordSet } from "../syntax/lexicon.ts";
import type { Span } from "../syntax/source-text.ts";
import { BINARY_OPERATORS, OperandParser, PREFIX_OPERATORS } from "./operands.ts";
import { ASSIGNMENTS } from "./scanner.ts";
import type { Callable } from "./signatures.ts";

const ASSIGNMENT_OPERATORS = wordSet(ASSIGNMENTS);
const AFTER_TYPE_PARAMETER = wordSet(", = extends");

/** Where an expression stands, if that changes where it ends. */
type Place = "before-in" | "before-colon" | undefined;

/** Operators and arrow functions. Precedence has no bearing on where an expression ends, so it is ignored. */
export abstract class ExpressionParser extends OperandParser {
  protected expression(place?: Place): void {
    do this.assignment(place);
    while (this.eat(","));
  }

  protected override assignment(place?: Place): Callable | undefined {
    let value = this.#operand(true, place);
    let isAssignable = true;
    for (let last = value; !last?.isArrow; value = undefined) {
      const { token } = this;
      if (token === "," || token === ")" || token === ";") break;
      if (BINARY_OPERATORS.has(token)) {
        if (token === "in" && place === "before-in") break;
        // Only after `<<=` and its like does a new assignment start.
        isAssignable = (token === "<" || token === ">") && /..=/.test(this.extendAngle());
        this.next();
        last = this.#operand(isAssignable, place);
      } else if (isAssignable && ASSIGNMENT_OPERATORS.has(token)) {
        this.next();
        last = this.#operand(true, place);
      } else if (token === "?") {
        this.open("?");
        this.assignment("before-colon");
        this.close(":");
        isAssignable = true;
        last = this.#operand(true, place);
      } else if (this.hasTypes && (this.eatOnSameLine("as") || this.eatOnSameLine("satisfies"))) this.type();
      else break;
    }
    return value;
  }

  /** Gives the function, if the operand is nothing else. */
  #operand(mayBeArrow: boolean, place: Place): Callable | undefined {
    const { start } = this;
    // Most operands start with a plain name, which rules out the first two forms.
    const isPlain = this.at(NAME);
    let callable = mayBeArrow && !isPlain ? this.#arrowWithParentheses(place) : undefined;
    if (callable) return callable;
    if (!isPlain && this.#prefixes()) {
      // What `yield` gives may be an arrow function.
      if (mayBeArrow && this.text.startsWith("yield", start)) return this.#yielded(place);
      if (this.eat(".")) this.skipWord();
      else this.#primaryOrAsyncFunction();
    } else if (this.at("function")) callable = this.functionExpression(false);
    else if (this.atName()) {
      const name = { start, end: this.end };
      const isAsync = this.at("async");
      this.next();
      if (mayBeArrow && this.at("=>")) return this.#arrowBody([name], false, place);
      if (isAsync && !this.startsLine) {
        callable = this.#afterAsync(mayBeArrow, place);
        if (callable?.isArrow) return callable;
      }
    } else this.primary();
    while (this.suffix()) callable = undefined;
    return this.eatOnSameLine("++") || this.eatOnSameLine("--") ? undefined : callable;
  }

  #primaryOrAsyncFunction(): void {
    if (this.at("async") && this.lookAhead(() => this.at("function") && !this.startsLine)) this.next();
    this.primary();
  }

  #yielded(place: Place): undefined {
    this.enter();
    this.assignment(place);
    this.leave();
    return undefined;
  }

  /** Reads any prefix operators. `await` and `yield` are such if an expression follows, and else names. */
  #prefixes(): boolean {
    for (let found = false; ; found = true) {
      if (PREFIX_OPERATORS.has(this.token)) this.next();
      else if (this.at("await") && this.lookAhead(() => this.atExpression())) this.next();
      else if (this.at("<") && !this.hasJsx) this.typeArguments();
      else if (this.at("yield") && this.lookAhead(() => !this.startsLine && (this.at("*") || this.atExpression()))) {
        this.next();
        this.eat("*");
        return true;
      } else return found;
    }
  }

  #afterAsync(mayBeArrow: boolean, place: Place): Callable | undefined {
    if (this.at("function")) return this.functionExpression(true);
    if (!mayBeArrow) return undefined;
    if (this.atName() && this.peek().token === "=>") {
      const name = { start: this.start, end: this.end };
      this.next();
      return this.#arrowBody([name], true, place);
    }
    if (!this.at("(") && !this.at("<")) return undefined;
    return this.#guessArrow(true, place);
  }

  #arrowWithParentheses(place: Place): Callable | undefined {
    if (this.at("(")) {
      const isOne = this.startsParameters();
      if (isOne === true) return this.#arrowBody(this.signature(), false, place);
      return isOne ? this.#guessArrow(false, place) : undefined;
    }
    if (!this.at("<") || !this.hasTypes || (this.hasJsx && !this.#atTypeParametersNotTag())) return undefined;
    return this.#guessArrow(false, place);
  }

  #atTypeParametersNotTag(): boolean {
    return this.lookAhead(() => {
      this.eat("const");
      return this.atName() && AFTER_TYPE_PARAMETER.has(this.peek().token);
    });
  }

  #guessArrow(isAsync: boolean, place: Place): Callable | undefined {
    const head = this.attempt(place === "before-colon" ? "arrow in a branch" : "arrow", () => {
      const parameters = this.parameters();
      const mayBeBranches = place === "before-colon" && this.at(":");
      this.annotation();
      if (!this.at("=>")) return undefined;
      if (!mayBeBranches) return { parameters, whole: undefined };
      // In `a ? (b) : c => d`, `c` is a return type only if another colon is left for the conditional.
      const whole = this.#arrowBody(parameters, isAsync, place);
      return this.at(":") && { parameters, whole };
    });
    return head && (head.whole ?? this.#arrowBody(head.parameters, isAsync, place));
  }

  #arrowBody(parameters: Span[], isAsync: boolean, place: Place): Callable {
    this.expect("=>");
    const headEnd = this.previousEnd;
    if (this.at("{")) this.functionBody();
    else {
      this.enter();
      this.assignment(place);
      this.leave();
    }
    return { parameters, isAsync, headEnd, isArrow: true };
  }
}
