import type { Entity, EntityType } from "../entity.ts";
import { memberScope, type Scope } from "../syntax/entity-reader.ts";
import { END, wordSet } from "../syntax/lexicon.ts";
import type { Span } from "../syntax/source-text.ts";
import { ExpressionParser } from "./expressions.ts";
import type { Callable } from "./signatures.ts";

const JAVASCRIPT_MODIFIERS = wordSet("static async accessor");
const TYPESCRIPT_MODIFIERS = wordSet("public private protected abstract override readonly declare");

/** What stands before a declaration's keyword or name. */
export interface Head {
  /** Absent in a function, a block or an expression, where nothing is an entity. */
  scope: Scope | undefined;
  /** The first token that is no decorator. */
  start: number;
  docComment: Span | undefined;
  decorators: Span[];
}

export abstract class ClassParser extends ExpressionParser {
  protected head(scope: Scope | undefined): Head {
    const head: Head = { scope, start: 0, docComment: this.docComment, decorators: [] };
    this.decorators(head.decorators);
    head.start = this.start;
    return head;
  }

  /** Lists the declaration that ends at the previous token, unless it is local. */
  protected declare(head: Head, name: Span | undefined, type: EntityType, callable?: Callable): Entity | undefined {
    if (!head.scope) return undefined;
    const signature = this.source.signatureOf(head.start, callable?.headEnd ?? this.previousEnd);
    const entity = this.addEntity(head.scope, name ? this.textOf(name) : "default", type, head.start, signature);
    this.describe(entity, head.docComment, callable?.parameters);
    for (const decorator of head.decorators) entity.decorators.push(this.textOf(decorator));
    entity.is_async = callable?.isAsync ?? false;
    return entity;
  }

  protected nameSpan(): Span {
    const span = { start: this.start, end: this.end };
    this.skipName();
    return span;
  }

  /** Reads a function from its parameters on. In TypeScript it needs no body. */
  protected restOfFunction(head: Head, name: Span | undefined, type: EntityType, isAsync: boolean): Entity | undefined {
    const parameters = this.signature();
    const entity = this.declare(head, name, type, { parameters, isAsync, headEnd: this.previousEnd, isArrow: false });
    if (this.hasTypes && !this.at("{")) this.endStatement();
    else {
      this.functionBody();
      if (entity) entity.line_end = this.previousLine();
    }
    return entity;
  }

  protected override classExpression(): void {
    this.enter();
    this.classDeclaration(this.head(undefined), true);
    this.leave();
  }

  protected classDeclaration(head: Head, mayBeNameless: boolean): void {
    this.expect("class");
    const hasName = this.atName() && (!this.at("implements") || this.peek().wordKind !== "name");
    const name = hasName || !mayBeNameless ? this.nameSpan() : undefined;
    this.typeParameters();
    const bases = this.heritage();
    const entity = this.declare(head, name, "class");
    const scope = this.describeType(entity, head, bases);
    const readMember = (): void => this.#member(scope);
    for (this.open("{"); !this.at("}") && !this.at(END); ) {
      if (scope) this.recovering(readMember);
      else readMember();
    }
    if (entity) entity.line_end = this.source.lineAt(this.at(END) ? this.previousEnd - 1 : this.start);
    this.close("}");
  }

  /** Gives a class or interface its bases, and returns the scope of its members. */
  protected describeType(entity: Entity | undefined, head: Head, bases: Span[]): Scope | undefined {
    if (!entity || !head.scope) return undefined;
    entity.base_classes = bases.map((base) => this.textOf(base));
    return memberScope(head.scope, entity.name);
  }

  protected heritage(): Span[] {
    const bases: Span[] = [];
    while (this.eat("extends") || (this.hasTypes && this.eat("implements"))) {
      do {
        const { start } = this;
        while (this.eat("new"));
        this.primary();
        // Here a `<` can't be a comparison.
        do if (this.hasTypes && this.at("<")) this.typeArguments();
        while (this.suffix());
        bases.push({ start, end: this.previousEnd });
      } while (this.eat(","));
    }
    return bases;
  }

  #member(scope: Scope | undefined): void {
    if (this.eat(";")) return;
    const head = this.head(scope);
    let isStatic = false;
    let isAsync = false;
    while (this.#atModifier()) {
      isStatic ||= this.at("static");
      isAsync ||= this.at("async");
      this.next();
    }
    if (isStatic && this.at("{")) this.functionBody();
    else if (this.indexSignature()) this.endStatement();
    else {
      const entity = this.#methodOrProperty(head, isAsync);
      if (entity) entity.is_static = isStatic;
    }
  }

  /** These words are modifiers if more of the member follows, and else its name. */
  #atModifier(): boolean {
    const isStatic = this.at("static");
    if (!JAVASCRIPT_MODIFIERS.has(this.token) && !(this.hasTypes && TYPESCRIPT_MODIFIERS.has(this.token))) return false;
    return this.lookAhead(() => (isStatic || !this.startsLine) && (this.atKey() || this.at("*") || this.at("{")));
  }

  #methodOrProperty(head: Head, isAsync: boolean): Entity | undefined {
    const isMethod = this.eat("*") || this.eatAccessorKeyword() || isAsync;
    const name = { start: this.start, end: 0 };
    this.key();
    name.end = this.previousEnd;
    if (this.hasTypes && !this.eat("?")) this.eatOnSameLine("!");
    if (isMethod || this.atSignature()) return this.restOfFunction(head, name, "method", isAsync);
    this.annotation();
    const value = this.eat("=") ? this.assignment() : undefined;
    const entity = value && this.declare(head, name, "method", value);
    this.endStatement();
    return entity;
  }
}
