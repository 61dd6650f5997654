import { NUMBER, STRING, wordSet } from "../syntax/lexicon.ts";
import type { Span } from "../syntax/source-text.ts";
import { PRIVATE_NAME, ScriptScanner } from "./scanner.ts";

const PARAMETER_MODIFIERS = wordSet("public private protected readonly override");
const TYPE_PARAMETER_MODIFIERS = wordSet("const in out");
const AFTER_OPTIONAL_PARAMETER = wordSet(": , = )");

/** What an entity takes from a function, method or arrow function. */
export interface Callable {
  parameters: Span[];
  isAsync: boolean;
  /** Where the last token before the body ends. */
  headEnd: number;
  isArrow: boolean;
}

/** Patterns, keys and parameter lists: what types, expressions and declarations have in common. */
export abstract class SignatureParser extends ScriptScanner {
  protected abstract type(): void;
  /** An expression without a comma at its top. Gives the function, if that is all there is to it. */
  protected abstract assignment(): Callable | undefined;
  /** Reads any decorators, and adds their names to `names`. */
  protected abstract decorators(names?: Span[]): void;

  protected atKey(): boolean {
    return this.wordKind !== undefined || this.at(STRING) || this.at(NUMBER) || this.at("[") || this.at(PRIVATE_NAME);
  }

  protected key(): void {
    if (!this.atKey()) throw this.unexpected("a name");
    if (this.at("[")) {
      this.open("[");
      do this.assignment();
      while (this.eat(","));
      this.close("]");
    } else this.next();
  }

  /** Eats the `get` or `set` of an accessor, but not of a member that is named so. */
  protected eatAccessorKeyword(): boolean {
    return (this.at("get") || this.at("set")) && this.lookAhead(() => this.atKey()) && this.eat(this.token);
  }

  protected atPattern(): boolean {
    return this.atName() || this.at("[") || this.at("{");
  }

  /** A name or a destructuring pattern. Adds the names that it binds to `bound`. */
  protected pattern(bound?: Span[]): void {
    if (!this.at("[") && !this.at("{")) {
      bound?.push({ start: this.start, end: this.end });
      this.skipName();
      return;
    }
    const closer = this.at("[") ? "]" : "}";
    for (this.open(this.token); !this.at(closer); this.endItem(closer)) {
      if (closer === "]" && this.at(",")) continue;
      if (!this.eat("...") && closer === "}" && (!this.atName() || this.peek().token === ":")) {
        this.key();
        this.expect(":");
      }
      this.pattern(bound);
      if (this.eat("=")) this.assignment();
    }
    this.close(closer);
  }

  protected annotation(): void {
    if (this.hasTypes && this.eat(":")) this.type();
  }

  protected atSignature(): boolean {
    return this.at("(") || this.at("<");
  }

  /** Type parameters, parameters and the return type. Gives the parameters' patterns. */
  protected signature(): Span[] {
    const parameters = this.parameters();
    this.annotation();
    return parameters;
  }

  protected parameters(): Span[] {
    const patterns: Span[] = [];
    this.typeParameters();
    for (this.open("("); !this.at(")"); this.endItem(")")) {
      if (this.at("@")) this.decorators();
      while (this.#atParameterModifier()) this.next();
      this.eat("...");
      if (!this.eat("this")) {
        const { start } = this;
        this.pattern();
        patterns.push({ start, end: this.previousEnd });
      }
      if (this.hasTypes) this.eat("?");
      this.annotation();
      if (this.eat("=")) this.assignment();
    }
    this.close(")");
    return patterns;
  }

  #atParameterModifier(): boolean {
    return (
      this.hasTypes && PARAMETER_MODIFIERS.has(this.token) && this.lookAhead(() => this.atPattern() || this.at("..."))
    );
  }

  protected typeParameters(): void {
    if (!this.hasTypes || !this.at("<")) return;
    for (this.open("<"); !this.at(">"); this.endItem(">")) {
      while (TYPE_PARAMETER_MODIFIERS.has(this.token) && this.peek().wordKind !== undefined) {
        if (this.peek().token === "extends") break;
        this.next();
      }
      this.skipName();
      if (this.eat("extends")) this.type();
      if (this.eat("=")) this.type();
    }
    this.close(">");
  }

  /** Whether the current `(` starts parameters, as far as three more tokens tell. Most do, which spares a guess. */
  protected startsParameters(): boolean | "maybe" {
    return this.lookAhead(() => {
      if (this.at(")") || this.at("...")) return true;
      if (this.at("[") || this.at("{")) return "maybe";
      if (!this.atName() && !this.at("this")) return false;
      this.next();
      if (this.eat("?")) return AFTER_OPTIONAL_PARAMETER.has(this.token);
      if (this.eat(")")) return this.at("=>") || (this.hasTypes && this.at(":")) ? "maybe" : false;
      return this.at(",") || this.at("=") ? "maybe" : this.at(":");
    });
  }
}
