import type { Scope } from "../syntax/entity-reader.ts";
import { STRING } from "../syntax/lexicon.ts";
import { ClassParser } from "./classes.ts";

/** The statements that declare no entity. They are parsed only to find where they end. */
export abstract class StatementParser extends ClassParser {
  /** Any statement. What it declares goes in `scope`, if there is one. */
  protected abstract statement(scope: Scope | undefined): void;
  /** Reads the variable declaration in a `for` header. False if none starts here. */
  protected abstract loopVariables(): boolean;

  protected override functionBody(): void {
    for (this.open("{"); !this.at("}"); ) this.statement(undefined);
    this.close("}");
  }

  /** The body of an `if`, a loop or a label. */
  #body(): void {
    if (this.at("{")) this.functionBody();
    else {
      this.enter();
      this.statement(undefined);
      this.leave();
    }
  }

  protected plainStatement(): void {
    if (this.wordKind === "reserved" && this.#keywordStatement()) return;
    if (this.at("{")) this.functionBody();
    else if (!this.eat(";")) {
      const labelEnd = this.atName() ? this.end : undefined;
      this.expression();
      if (this.previousEnd === labelEnd && this.eat(":")) this.#body();
      else this.endStatement();
    }
  }

  #keywordStatement(): boolean {
    if (this.at("if")) this.#if();
    else if (
      this.eat("return") ||
      this.eat("throw") ||
      this.eat("break") ||
      this.eat("continue") ||
      this.eat("debugger")
    ) {
      if (!this.atStatementEnd()) this.expression();
      this.endStatement();
    } else if (this.eat("for")) this.#for();
    else if (this.eat("while") || this.eat("with")) {
      this.parenthesized();
      this.#body();
    } else if (this.eat("do")) {
      this.#body();
      this.expect("while");
      this.parenthesized();
      this.eat(";");
    } else if (this.eat("switch")) this.#switch();
    else if (this.eat("try")) this.#try();
    else if (this.at("import") && this.lookAhead(() => !this.at("(") && !this.at("."))) this.importDeclaration();
    else return false;
    return true;
  }

  /** A chain of `else if` is a loop, not nesting. */
  #if(): void {
    while (this.eat("if")) {
      this.parenthesized();
      this.#body();
      if (!this.eat("else")) return;
    }
    this.#body();
  }

  #for(): void {
    this.eat("await");
    this.open("(");
    if (!this.at(";") && !this.loopVariables()) this.expression("before-in");
    if (this.eat("of") || this.eat("in")) this.expression();
    else {
      this.expect(";");
      if (!this.at(";")) this.expression();
      this.expect(";");
      if (!this.at(")")) this.expression();
    }
    this.close(")");
    this.#body();
  }

  #switch(): void {
    this.parenthesized();
    for (this.open("{"); !this.at("}"); ) {
      if (!this.eat("default")) {
        this.expect("case");
        this.expression("before-colon");
      }
      this.expect(":");
      while (!this.at("case") && !this.at("default") && !this.at("}")) this.statement(undefined);
    }
    this.close("}");
  }

  #try(): void {
    this.functionBody();
    if (this.eat("catch")) {
      if (this.at("(")) this.parameters();
      this.functionBody();
      if (!this.at("finally")) return;
    }
    this.expect("finally");
    this.functionBody();
  }

  protected importDeclaration(): void {
    this.expect("import");
    if (!this.at(STRING)) {
      // `type`, `defer` and `source` may each stand before the bindings.
      if (this.atName() && this.lookAhead(() => this.#atImportedBindings())) this.next();
      if (this.atName()) {
        this.next();
        if (this.hasTypes && this.eat("=")) {
          this.expression();
          this.endStatement();
          return;
        }
        if (this.eat(",")) this.moduleBindings();
      } else this.moduleBindings();
      this.expect("from");
    }
    this.moduleSpecifier();
  }

  #atImportedBindings(): boolean {
    return this.at("{") || this.at("*") || (this.atName() && !this.startsLine && this.peek().token !== STRING);
  }

  /** `* as name` or `{ a, b as c }`, in an import or export. */
  protected moduleBindings(): void {
    if (this.eat("*")) {
      if (this.eat("as")) this.key();
      return;
    }
    for (this.open("{"); !this.at("}"); this.endItem("}")) {
      // The longest is `type a as b`.
      for (let words = 0; words < 4 && (this.wordKind !== undefined || this.at(STRING)); words++) this.next();
    }
    this.close("}");
  }

  protected moduleSpecifier(): void {
    if (!this.eat(STRING)) throw this.unexpected("a module's name");
    if ((this.at("with") && this.peek().token === "{" && this.eat("with")) || this.eatOnSameLine("assert"))
      this.primary();
    this.endStatement();
  }
}
