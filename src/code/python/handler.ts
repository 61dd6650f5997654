import type { Entity, EntityType, LanguageHandler } from "../entity.ts";
import { deliver, memberScope, type Scope } from "../syntax/entity-reader.ts";
import { syntaxError } from "../syntax/fault.ts";
import { END, wordSet } from "../syntax/lexicon.ts";
import { type Expression, isTarget, PythonExpressions } from "./expressions.ts";
import { ARITHMETIC, NEWLINE } from "./scanner.ts";
import { docstringOfLiterals } from "./strings.ts";

const ENUM_BASES = wordSet("Enum IntEnum StrEnum Flag IntFlag ReprEnum");
const CLAUSE_KEYWORDS = wordSet("if elif else while for try except finally with");
const BARE_STATEMENTS = wordSet("pass break continue");
const KEYWORDS_BEFORE_EXPRESSIONS = wordSet("assert del global nonlocal raise return");
const AUGMENTED_ASSIGNMENTS = wordSet(ARITHMETIC.replace(/\S+/g, "$&="));

/** The module or class that a statement belongs to. */
interface Owner {
  scope: Scope;
  /** Present in an enum. */
  members?: Set<string>;
}

class PythonReader extends PythonExpressions {
  protected override file(scope: Scope): void {
    this.#statements(0, { scope });
  }

  /** Blocks nest through this, so every call on the way counts against the stack. */
  #statements(level: number, owner: Owner, areCases = false): void {
    const readLine = (): void => {
      if (this.level > level) throw syntaxError(this.start, "unexpected indentation");
      if (!areCases) this.#statement(owner);
      else if (this.at("case")) this.#clause(owner);
      else throw this.unexpected('"case"');
    };
    while (this.level >= level && !this.at(END)) this.recovering(readLine);
  }

  /** Reads a header's colon, and the line break if one follows. True if an indented block starts. */
  #startSuite(): boolean {
    const { level } = this;
    this.expect(":");
    if (!this.eat(NEWLINE)) return false;
    if (this.level <= level) throw syntaxError(this.start, "expected an indented block");
    return true;
  }

  #statement(owner: Owner): void {
    const { level } = this;
    const decorators: string[] = [];
    while (this.eat("@")) {
      let callee = this.namedExpression();
      while (callee.kind === "call") callee = callee.target;
      decorators.push(this.source.textOf(callee.start, callee.end));
      this.#endLine();
      if (this.level !== level) throw syntaxError(this.start, "a definition must be indented like its decorator");
    }
    const { start } = this;
    const isAsync = this.eat("async");
    if (this.eat("def")) this.#function(owner.scope, start, decorators, isAsync);
    else if (!isAsync && this.eat("class")) this.#class(owner.scope, start, decorators);
    else if (decorators.length > 0 || (isAsync && !this.at("for") && !this.at("with"))) throw this.unexpected('"def"');
    else if (CLAUSE_KEYWORDS.has(this.token)) this.#clause(owner);
    else if (this.at("match") && this.lineOpensBlock()) this.#match(owner);
    else this.#simpleStatements(owner);
  }

  #endLine(): void {
    if (!this.eat(NEWLINE)) throw this.unexpected(NEWLINE);
  }

  #clause(owner: Owner): void {
    if (this.eat("for")) this.forTargetsAndSource();
    else if (!this.eat("else") && !this.eat("try") && !this.eat("finally")) {
      const mayBeBare = this.at("except");
      this.next();
      if (!mayBeBare || !this.at(":")) this.#subject();
    }
    if (this.#startSuite()) this.#statements(this.level, owner);
    else this.#simpleStatements(owner);
  }

  /** What stands between a clause's keyword and its colon. The `if` is a guard's, after the comma of `case a,`. */
  #subject(): void {
    do this.expressionList();
    while (this.eat("as") || this.eat(":=") || this.eat("if"));
  }

  #match(owner: Owner): void {
    this.next();
    this.#subject();
    this.#startSuite();
    this.#statements(this.level, owner, true);
  }

  #function(scope: Scope, start: number, decorators: string[], isAsync: boolean): void {
    const name = this.name();
    if (this.at("[")) this.skipGroup();
    this.open("(");
    const parameters = this.parameters(")");
    this.close(")");
    if (this.eat("->")) this.expression();
    const type = scope.parentClass === null ? "function" : "method";
    const entity = this.addEntity(scope, name, type, start, this.signatureFrom(start));
    entity.decorators = decorators;
    entity.parameters = parameters;
    entity.is_async = isAsync;
    entity.is_static = decorators.includes("staticmethod");
    if (this.#startBody(entity)) this.skipBlock();
    else this.#simpleStatements(undefined);
    entity.line_end = this.source.lineAt(this.lastLineEnd - 1);
  }

  #class(scope: Scope, start: number, decorators: string[]): void {
    const name = this.name();
    if (this.at("[")) this.skipGroup();
    const bases = this.at("(") ? this.#bases() : [];
    const entity = this.addEntity(scope, name, this.#classType(bases), start, this.signatureFrom(start));
    entity.decorators = decorators;
    entity.base_classes = bases.map((base) => this.source.textOf(base.start, base.end));
    const members = entity.entity_type === "enum" ? new Set<string>() : undefined;
    const owner = { scope: memberScope(scope, name), members };
    if (this.#startBody(entity)) this.#statements(this.level, owner);
    else this.#simpleStatements(owner);
    entity.line_end = this.source.lineAt(this.lastLineEnd - 1);
    if (members) entity.enum_members = [...members].filter((member) => !member.startsWith("_"));
  }

  #startBody(entity: Entity): boolean {
    const isBlock = this.#startSuite();
    entity.docstring = docstringOfLiterals(this.loneStrings());
    return isBlock;
  }

  #bases(): Expression[] {
    const bases: Expression[] = [];
    for (this.open("("); !this.at(")"); this.endItem(")")) {
      const isOptions = this.eat("**");
      const argument = this.namedExpression();
      if (argument.kind === "name" && this.eat("=")) this.expression();
      else if (!isOptions) bases.push(argument);
    }
    this.close(")");
    return bases;
  }

  #classType(bases: Expression[]): EntityType {
    const names = bases.map((base) => this.#lastPart(base.kind === "subscript" ? base.target : base));
    if (names.some((name) => ENUM_BASES.has(name))) return "enum";
    return names.includes("Protocol") ? "interface" : "class";
  }

  /** The `c` of the dotted name `a.b.c`; empty for any other expression. */
  #lastPart(expression: Expression): string {
    let root = expression;
    while (root.kind === "attribute") root = root.target;
    if (root.kind !== "name") return "";
    return this.source.slice(expression.kind === "attribute" ? expression.nameStart : root.start, expression.end);
  }

  /** `owner` is absent in a function. */
  #simpleStatements(owner: Owner | undefined): void {
    do this.#simpleStatement(owner);
    while (this.eat(";") && !this.at(NEWLINE));
    this.#endLine();
  }

  #simpleStatement(owner: Owner | undefined): void {
    if (this.at("lazy") && this.lookAhead(() => this.at("import") || this.at("from"))) this.next();
    if (BARE_STATEMENTS.has(this.token)) this.next();
    else if (this.at("import") || this.at("from")) this.#import();
    else if (this.at("type") && this.peek().wordKind === "name") this.#typeStatement(owner);
    else if (KEYWORDS_BEFORE_EXPRESSIONS.has(this.token)) {
      this.next();
      if (this.atExpression()) this.expressionList();
      if (this.eat("from")) this.expression();
    } else this.#assignmentOrExpression(owner);
  }

  #import(): void {
    if (this.eat("from")) while (this.atName() || this.at(".") || this.at("...")) this.next();
    this.expect("import");
    if (this.at("(")) this.skipGroup();
    else if (!this.eat("*")) {
      do this.skipName();
      while (this.eat(".") || this.eat("as") || this.eat(","));
    }
  }

  #typeStatement(owner: Owner | undefined): void {
    const { start } = this;
    this.next();
    const name = this.name();
    if (this.at("[")) this.skipGroup();
    this.expect("=");
    this.expression();
    if (owner?.scope.parentClass === null)
      this.addEntity(owner.scope, name, "type_alias", start, this.signatureFrom(start));
  }

  #assignmentOrExpression(owner: Owner | undefined): void {
    const { start } = this;
    const names: string[] = [];
    let type: EntityType = "module_variable";
    let hasValue = true;
    let left = this.expressionList();
    if (AUGMENTED_ASSIGNMENTS.has(this.token)) {
      this.next();
      this.expressionList();
    } else if (left.kind !== "sequence" && this.eat(":")) {
      this.#collectBound(left, names);
      const annotation = this.expression();
      hasValue = this.eat("=");
      if (hasValue) this.expressionList();
      if (hasValue && this.#lastPart(annotation) === "TypeAlias") type = "type_alias";
    } else for (; this.eat("="); left = this.expressionList()) this.#collectBound(left, names);
    if (!this.at(NEWLINE) && !this.at(";")) throw this.unexpected(NEWLINE);

    if (owner?.members && hasValue) for (const name of names) owner.members.add(name);
    if (owner?.scope.parentClass !== null || names.length === 0) return;
    const signature = this.signatureFrom(start);
    for (const name of names) this.addEntity(owner.scope, name, type, start, signature);
  }

  #collectBound(target: Expression, names: string[]): void {
    if (target.kind === "name") names.push(this.source.slice(target.start, target.end));
    else if (target.kind === "starred") this.#collectBound(target.target, names);
    else if (target.kind === "sequence") for (const item of target.items) this.#collectBound(item, names);
    else if (!isTarget(target)) throw syntaxError(target.start, "can't assign to this");
  }
}

export const handler: LanguageHandler = {
  parse: (source, options) => deliver(new PythonReader(source).read(options?.modulePath), options),
};
