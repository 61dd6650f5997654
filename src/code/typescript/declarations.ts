import type { Entity } from "../entity.ts";
import type { Scope } from "../syntax/entity-reader.ts";
import { syntaxError } from "../syntax/fault.ts";
import { END, NAME, STRING, wordSet } from "../syntax/lexicon.ts";
import type { Span } from "../syntax/source-text.ts";
import type { Head } from "./classes.ts";
import { StatementParser } from "./statements.ts";

const DECLARATION_STARTS = wordSet(`@ export var let const using await function async class enum interface type
  namespace module global abstract declare`);

/**
 * A parser for TypeScript and JavaScript. The grammar's parts call each other, so each is a class that extends the one
 * before: scanner, signatures, types, jsx, operands, expressions, classes, statements, and this.
 */
export class DeclarationParser extends StatementParser {
  protected override file(scope: Scope): void {
    while (!this.at(END)) this.recovering(() => this.statement(scope));
  }

  protected override statement(scope: Scope | undefined): void {
    if (!this.#atDeclaration()) {
      this.plainStatement();
      return;
    }
    const head = this.head(scope);
    if (!this.at("export")) this.#declaration(head, false);
    else if (scope) this.#export(head);
    else throw syntaxError(this.start, 'found "export" in a block: a closing brace may be missing');
  }

  /** Most of the words that start declarations may also be names. */
  #atDeclaration(): boolean {
    const { token } = this;
    if (token === NAME || !DECLARATION_STARTS.has(token)) return false;
    if (!this.atName()) return true;
    return this.lookAhead(() => {
      if (token === "let") return this.atPattern();
      if (token === "global") return this.hasTypes && this.at("{");
      if (this.startsLine) return false;
      if (token === "async") return this.at("function");
      if (token === "await") return this.at("using") && this.lookAhead(() => this.atName() && !this.startsLine);
      if (token === "using") return this.atName();
      if (!this.hasTypes) return false;
      if (token === "abstract") return this.at("class");
      if (token === "declare") return DECLARATION_STARTS.has(this.token);
      return this.atName() || (token === "module" && this.at(STRING));
    });
  }

  #export(head: Head): void {
    this.next();
    this.decorators(head.decorators);
    if (this.eat("default")) this.#defaultExport(head);
    else if (head.decorators.length > 0) this.#declaration(head, false);
    else if (this.at("import")) this.importDeclaration();
    else if (this.hasTypes && (this.eat("=") || (this.eat("as") && this.eat("namespace")))) {
      this.assignment();
      this.endStatement();
    } else if (this.at("{") || this.at("*") || this.#eatTypeBeforeBindings()) {
      const needsSource = this.at("*");
      this.moduleBindings();
      if (needsSource || (this.at("from") && this.peek().token === STRING)) {
        this.expect("from");
        this.moduleSpecifier();
      } else this.endStatement();
    } else this.#declaration(head, false);
  }

  #eatTypeBeforeBindings(): boolean {
    return this.hasTypes && this.at("type") && this.lookAhead(() => this.at("{") || this.at("*")) && this.eat("type");
  }

  #defaultExport(head: Head): void {
    this.decorators(head.decorators);
    if (this.#atDeclaration() && !this.at("type")) {
      this.#declaration(head, true);
      return;
    }
    const value = this.assignment();
    if (value) this.declare(head, undefined, "function", value);
    this.endStatement();
  }

  #declaration(head: Head, mayBeNameless: boolean): void {
    if (this.hasTypes) while (this.eat("declare") || this.eat("abstract"));
    if (this.at("class")) this.classDeclaration(head, mayBeNameless);
    else if (head.decorators.length > 0) throw this.unexpected('"class"');
    else if (this.at("function") || this.at("async")) {
      const isAsync = this.eat("async");
      this.expect("function");
      this.eat("*");
      this.restOfFunction(head, this.atName() || !mayBeNameless ? this.nameSpan() : undefined, "function", isAsync);
    } else if (this.#eatVariableKeyword()) {
      if (this.hasTypes && this.eat("enum")) this.#enum(head);
      else {
        this.#declarators(head);
        this.endStatement();
      }
    } else if (this.hasTypes) this.#typeDeclaration(head);
    else throw this.unexpected("a declaration");
  }

  #typeDeclaration(head: Head): void {
    if (this.eat("interface")) this.#interface(head);
    else if (this.eat("enum")) this.#enum(head);
    else if (this.eat("namespace") || this.eat("module")) this.#namespace(head.scope, !this.eat(STRING));
    else if (this.eat("global")) this.#namespace(head.scope, false);
    else if (this.eat("type")) {
      const name = this.nameSpan();
      this.typeParameters();
      this.expect("=");
      this.type();
      this.declare(head, name, "type_alias");
      this.endStatement();
    } else throw this.unexpected("a declaration");
  }

  #eatVariableKeyword(): boolean {
    if (!this.eat("await")) return this.eat("const") || this.eat("let") || this.eat("var") || this.eat("using");
    this.expect("using");
    return true;
  }

  protected override loopVariables(): boolean {
    // In `for (using of list)`, `using` is the variable.
    if (!this.#atDeclaration() || (this.at("using") && this.peek().token === "of")) return false;
    if (!this.#eatVariableKeyword()) return false;
    do {
      this.pattern();
      this.annotation();
      if (this.eat("=")) this.assignment("before-in");
    } while (this.eat(","));
    return true;
  }

  #declarators({ scope, start: statementStart, docComment }: Head): void {
    const keywordEnd = this.previousEnd;
    const docstring = scope ? this.docstringOf(docComment) : null;
    let prefix = "";
    do {
      const start = prefix === "" ? statementStart : this.start;
      const isPlainName = this.atName();
      const bound: Span[] | undefined = scope && [];
      this.pattern(bound);
      if (this.hasTypes) this.eatOnSameLine("!");
      this.annotation();
      const value = this.eat("=") ? this.assignment() : undefined;
      if (!scope || !bound) continue;
      const callable = isPlainName ? value : undefined;
      const signature = this.source.signatureOf(start, callable?.headEnd ?? this.previousEnd, prefix);
      for (const name of bound) {
        const entity = this.addEntity(
          scope,
          this.textOf(name),
          callable ? "function" : "module_variable",
          start,
          signature,
        );
        this.describe(entity, undefined, callable?.parameters);
        entity.docstring = docstring;
        entity.is_async = callable?.isAsync ?? false;
      }
      prefix ||= `${this.source.signatureOf(statementStart, keywordEnd)} `;
    } while (this.eat(","));
  }

  #interface(head: Head): void {
    const name = this.nameSpan();
    this.typeParameters();
    const bases = this.heritage();
    const entity = this.declare(head, name, "interface");
    this.typeMembers(this.describeType(entity, head, bases));
    this.#endAtPrevious(entity);
  }

  #enum(head: Head): void {
    const entity = this.declare(head, this.nameSpan(), "enum");
    for (this.open("{"); !this.at("}"); this.endItem("}")) {
      const { start } = this;
      this.key();
      entity?.enum_members.push(this.textFrom(start));
      if (this.eat("=")) this.assignment();
    }
    this.close("}");
    this.#endAtPrevious(entity);
  }

  #endAtPrevious(entity: Entity | undefined): void {
    if (entity) entity.line_end = this.previousLine();
  }

  #namespace(outer: Scope | undefined, hasName: boolean): void {
    let prefix = outer?.prefix ?? "";
    const { depth } = this;
    if (hasName) {
      prefix += `${this.name()}.`;
      // `A.B` is one namespace in another.
      for (; this.eat("."); this.enter()) {
        prefix += `${this.source.slice(this.start, this.end)}.`;
        this.skipWord();
      }
    }
    if (!hasName && !this.at("{")) this.endStatement();
    else if (outer) {
      const readStatement = (): void => this.statement({ prefix, parentClass: null });
      for (this.open("{"); !this.at("}") && !this.at(END); ) this.recovering(readStatement);
      this.close("}");
    } else this.functionBody();
    this.depth = depth;
  }
}
