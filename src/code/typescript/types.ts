import type { Entity } from "../entity.ts";
import type { Scope } from "../syntax/entity-reader.ts";
import { NUMBER, STRING, wordSet } from "../syntax/lexicon.ts";
import type { Span } from "../syntax/source-text.ts";
import { PRIVATE_NAME } from "./scanner.ts";
import { SignatureParser } from "./signatures.ts";

const TYPE_OPERATORS = wordSet("keyof unique readonly");
const RESERVED_TYPES = wordSet("void null this true false const");

/** TypeScript's types, and the members of interfaces. */
export abstract class TypeParser extends SignatureParser {
  protected override type(): void {
    for (;;) {
      this.#union(false);
      if (!this.eatOnSameLine("extends")) return;
      this.enter();
      this.#union(true);
      this.expect("?");
      this.type();
      this.leave();
      this.expect(":");
    }
  }

  /** `inCondition`: between a conditional type's `extends` and its `?`. */
  #union(inCondition: boolean): void {
    this.eat("|");
    do {
      this.eat("&");
      while (TYPE_OPERATORS.has(this.token)) this.next();
      if (this.#functionTypeHead()) {
        this.enter();
        this.type();
        this.leave();
        return;
      }
      if (this.at("infer") && this.peek().wordKind === "name") this.#infer(inCondition);
      else this.#primaryType();
      while (!this.startsLine && this.at("[")) {
        this.open("[");
        if (!this.at("]")) this.type();
        this.close("]");
      }
    } while (this.eat("|") || this.at("&"));
  }

  /** Reads a function or constructor type up to its result. False if none starts here. */
  #functionTypeHead(): boolean {
    if (this.at("abstract") && this.peek().token === "new") this.next();
    const isOne = this.eat("new") || this.at("<") || (this.at("(") && this.startsParameters());
    if (isOne === "maybe") return this.attempt("function type", () => this.parameters() && this.eat("=>")) ?? false;
    if (isOne) {
      this.parameters();
      this.expect("=>");
    }
    return isOne;
  }

  #infer(inCondition: boolean): void {
    this.next();
    this.next();
    if (!this.at("extends")) return;
    // Elsewhere than in a condition, `infer U extends T ? …` is a conditional type, and `T` no constraint.
    this.attempt("constraint", () => {
      this.open("extends");
      this.#union(true);
      this.leave();
      return inCondition || !this.at("?");
    });
  }

  #primaryType(): void {
    if (this.atName() || RESERVED_TYPES.has(this.token)) {
      if (this.at("asserts") && this.lookAhead(() => this.#atAssertedName())) this.next();
      this.next();
      if (this.at("is") && !this.startsLine) {
        this.open("is");
        this.type();
        this.leave();
      } else this.restOfTypeName();
    } else if (this.at("{")) this.typeMembers(undefined);
    else if (this.at("[")) this.#tuple();
    else if (this.at("(")) {
      this.open("(");
      this.type();
      this.close(")");
    } else if (this.at("`")) {
      this.enter();
      while (this.templateText()) this.type();
      this.leave();
    } else if (this.eat("typeof") || this.at("import")) {
      if (this.eat("import")) this.#importArguments();
      else this.skipWord();
      this.restOfTypeName();
    } else {
      this.eat("-");
      if (!this.eat(STRING) && !this.eat(NUMBER)) throw this.unexpected("a type");
    }
  }

  #atAssertedName(): boolean {
    return !this.startsLine && (this.at("this") || (this.atName() && !this.at("is")));
  }

  #importArguments(): void {
    for (this.open("("); !this.at(")"); this.endItem(")")) this.type();
    this.close(")");
  }

  /** What may follow the first name of `a.b.C<T>`. */
  protected restOfTypeName(): void {
    while (this.eat(".")) if (!this.eat(PRIVATE_NAME)) this.skipWord();
    if (this.at("<") && !this.startsLine && this.text[this.end] !== "=") this.typeArguments();
  }

  protected typeArguments(): void {
    for (this.open("<"); !this.at(">"); this.endItem(">")) this.type();
    this.close(">");
  }

  #tuple(): void {
    for (this.open("["); !this.at("]"); this.endItem("]")) {
      this.eat("...");
      if (this.wordKind !== undefined && this.lookAhead(() => this.#eatLabelEnd())) {
        this.next();
        this.#eatLabelEnd();
        this.eat("...");
      }
      this.type();
      this.eat("?");
    }
    this.close("]");
  }

  #eatLabelEnd(): boolean {
    this.eat("?");
    return this.eat(":");
  }

  /** The braces of an interface, whose methods go in `scope`, or of a type literal or mapped type. */
  protected typeMembers(scope: Scope | undefined): void {
    this.open("{");
    while (!this.at("}")) {
      this.#typeMember(scope);
      if (!this.eat(",")) this.endStatement();
    }
    this.close("}");
  }

  #typeMember(scope: Scope | undefined): void {
    const { start, docComment } = this;
    if (this.at("new") && this.lookAhead(() => this.atSignature())) this.next();
    if (this.atSignature()) {
      this.signature();
      return;
    }
    if (this.eat("+") || this.eat("-")) this.expect("readonly");
    else if (this.at("readonly") && this.lookAhead(() => this.atKey() && !this.startsLine)) this.next();
    if (this.indexSignature()) return;
    const isAccessor = this.eatAccessorKeyword();
    const name = { start: this.start, end: 0 };
    this.key();
    name.end = this.previousEnd;
    this.eat("?");
    if (!isAccessor && !this.atSignature()) {
      this.annotation();
      return;
    }
    const parameters = this.signature();
    if (!scope) return;
    const method = this.addEntity(scope, this.textOf(name), "method", start, this.signatureFrom(start));
    this.describe(method, docComment, parameters);
  }

  /** Reads `[key: K]: T`, or a mapped type's `[K in Keys]: T`. False if neither starts here. */
  protected indexSignature(): boolean {
    if (!this.hasTypes || !this.at("[")) return false;
    if (!this.lookAhead(() => this.atName() && this.eat(this.token) && (this.at(":") || this.at("in")))) return false;
    this.open("[");
    this.next();
    this.next();
    this.type();
    if (this.eat("as")) this.type();
    this.eat(",");
    this.close("]");
    if (this.eat("+") || this.eat("-")) this.expect("?");
    else this.eat("?");
    this.annotation();
    return true;
  }

  protected textOf({ start, end }: Span): string {
    return this.source.textOf(start, end);
  }

  protected describe(entity: Entity, docComment: Span | undefined, parameters: Span[] = []): void {
    entity.docstring = this.docstringOf(docComment);
    for (const parameter of parameters) entity.parameters.push(this.textOf(parameter));
  }
}
