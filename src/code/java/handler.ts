import type { Entity, EntityType, LanguageHandler } from "../entity.ts";
import { deliver, memberScope, type Scope } from "../syntax/entity-reader.ts";
import { syntaxError } from "../syntax/fault.ts";
import { END, wordSet } from "../syntax/lexicon.ts";
import type { Span } from "../syntax/source-text.ts";
import { JavaGrammar } from "./grammar.ts";

const MODIFIERS = wordSet(
  "abstract default final native private protected public static strictfp synchronized transient volatile",
);
/** A line that can start a member but no statement. */
const MEMBER_START = /\n[ \t]*(?:public|private|protected|static|void)[ \t]+[\w<]/y;

/** What stands before a declaration's keyword or type. */
interface Head {
  /** The first token that is no annotation. */
  start: number;
  docComment: Span | undefined;
  annotations: string[];
  modifiers: string[];
}

/** The type whose body is being read. */
interface Owner {
  scope: Scope;
  /** `class`, `interface`, `enum` or `record`; empty outside any type. */
  keyword: string;
  /** With its Unicode escapes decoded. */
  name: string;
}

class JavaReader extends JavaGrammar {
  protected override file(scope: Scope): void {
    while (!this.at(END)) this.recovering(() => this.#topLevelDeclaration({ scope, keyword: "", name: "" }));
  }

  #topLevelDeclaration(owner: Owner): void {
    if (this.eat(";") || this.eat("\x1a")) return;
    const head = this.#head();
    if (this.eat("package")) {
      this.dottedName();
      this.expect(";");
    } else if (this.eat("import")) {
      if (this.at("static") || (this.at("module") && this.peek().wordKind === "name")) this.next();
      this.skipName();
      while (this.eat(".") && !this.eat("*")) this.skipName();
      this.expect(";");
    } else if ((this.at("module") || this.at("open")) && this.peek().wordKind === "name") {
      this.eat("open");
      this.expect("module");
      this.dottedName();
      this.group("{");
    } else this.#declaration(owner, head);
  }

  #member(owner: Owner): void {
    if (this.eat(";")) return;
    const head = this.#head();
    const mayBeInitializer = head.annotations.length === 0 && head.modifiers.every((word) => word === "static");
    if (mayBeInitializer && this.at("{")) this.skipGroup(MEMBER_START);
    else this.#declaration(owner, head);
  }

  #head(): Head {
    const head: Head = { start: this.start, docComment: this.docComment, annotations: [], modifiers: [] };
    for (;;) {
      if (head.modifiers.length === 0) head.start = this.start;
      if (this.eat("@")) {
        if (this.at("interface")) return head;
        head.annotations.push(this.annotation());
        continue;
      }
      if (this.at("non") && this.text.startsWith("non-sealed", this.start)) {
        this.next();
        this.next();
      } else if (!MODIFIERS.has(this.token) && !this.#atSealedModifier()) return head;
      if (head.modifiers.includes(this.token)) throw syntaxError(this.start, `"${this.token}" is repeated`);
      head.modifiers.push(this.token);
      this.next();
    }
  }

  #atSealedModifier(): boolean {
    return this.at("sealed") && this.lookAhead(() => this.wordKind === "reserved" || this.at("@") || this.at("non"));
  }

  #add(scope: Scope, head: Head, name: string, type: EntityType): Entity {
    const entity = this.addEntity(scope, name, type, head.start, this.signatureFrom(head.start));
    entity.docstring = this.docstringOf(head.docComment);
    entity.decorators = head.annotations;
    entity.is_static = head.modifiers.includes("static");
    return entity;
  }

  #declaration(owner: Owner, head: Head): void {
    const isRecord = this.at("record") && this.peek().wordKind === "name";
    if (isRecord || this.at("class") || this.at("interface") || this.at("enum")) {
      this.#typeDeclaration(owner.scope, head);
      return;
    }
    const isGeneric = this.at("<");
    this.typeParameters();
    this.skipAnnotations();
    const { start, end } = this;
    this.type();
    if (this.previousEnd === end && (this.at("(") || (this.at("{") && owner.keyword === "record"))) {
      const isConstructor = owner.keyword !== "interface" && this.text.slice(start, end) === owner.name;
      if (!isConstructor) throw syntaxError(start, "a method needs a return type");
      this.#method(owner.scope, head, this.source.slice(start, end));
      return;
    }
    const typeEnd = this.previousEnd;
    const name = this.name();
    if (this.at("(")) this.#method(owner.scope, head, name);
    else if (isGeneric || this.source.slice(start, typeEnd) === "void") throw this.unexpected('"("');
    else this.#fields(owner, head, name, typeEnd);
  }

  #typeDeclaration(scope: Scope, head: Head): void {
    const keyword = this.token;
    this.next();
    const decodedName = this.text.slice(this.start, this.end);
    const name = this.name();
    this.typeParameters();
    if (keyword === "record") this.#parameters();
    const bases = [...this.#typesAfter("extends"), ...this.#typesAfter("implements")];
    this.#typesAfter("permits");
    const entity = this.#add(scope, head, name, keyword === "interface" || keyword === "enum" ? keyword : "class");
    entity.base_classes = bases;
    const owner = { scope: memberScope(scope, name), keyword, name: decodedName };
    this.open("{");
    if (keyword === "enum") this.#enumConstants(entity.enum_members);
    const readMember = (): void => this.#member(owner);
    while (!this.at("}") && !this.at(END)) this.recovering(readMember);
    entity.line_end = this.source.lineAt(this.at(END) ? this.previousEnd - 1 : this.start);
    this.close("}");
  }

  #typesAfter(keyword: string): string[] {
    const types: string[] = [];
    if (!this.eat(keyword)) return types;
    do {
      const { start } = this;
      this.type();
      types.push(this.textFrom(start));
    } while (this.eat(","));
    return types;
  }

  #enumConstants(names: string[]): void {
    do {
      this.skipAnnotations();
      if (!this.atName()) continue;
      names.push(this.name());
      if (this.at("(")) this.skipGroup();
      if (this.at("{")) this.skipGroup();
    } while (this.eat(","));
    if (!this.at("}")) this.expect(";");
  }

  #method(scope: Scope, head: Head, name: string): void {
    const parameters = this.at("(") ? this.#parameters() : [];
    this.dimensions();
    this.#typesAfter("throws");
    if (this.eat("default")) this.expression();
    const entity = this.#add(scope, head, name, scope.parentClass === null ? "function" : "method");
    entity.parameters = parameters;
    if (this.eat(";")) return;
    this.group("{", MEMBER_START);
    entity.line_end = this.previousLine();
  }

  #parameters(): string[] {
    const names: string[] = [];
    this.expect("(");
    if (this.eat(")")) return names;
    do {
      this.skipAnnotations();
      this.eat("final");
      this.type();
      this.eat("...");
      // The receiver, `this` or `Outer.this`, is no parameter.
      if (this.eat("this")) continue;
      const name = this.name();
      if (this.at(".")) while (this.eat(".") && !this.eat("this")) this.skipName();
      else names.push(name);
      this.dimensions();
    } while (this.eat(","));
    this.expect(")");
    return names;
  }

  #fields({ scope, keyword }: Owner, head: Head, firstName: string, typeEnd: number): void {
    this.#restOfDeclarator();
    const first =
      head.modifiers.includes("static") || keyword === "interface"
        ? this.#add(scope, head, firstName, "module_variable")
        : null;
    if (first) first.is_static = true;
    let prefix: string | undefined;
    while (this.eat(",")) {
      const { start } = this;
      const name = this.name();
      this.#restOfDeclarator();
      if (!first) continue;
      prefix ??= `${this.source.signatureOf(head.start, typeEnd)} `;
      const later = this.addEntity(scope, name, "module_variable", start, this.signatureFrom(start, prefix));
      later.docstring = first.docstring;
      later.decorators = first.decorators;
      later.is_static = true;
    }
    this.expect(";");
  }

  #restOfDeclarator(): void {
    this.dimensions();
    if (this.eat("=")) this.expression();
  }
}

export const handler: LanguageHandler = {
  parse: (source, options) => deliver(new JavaReader(source).read(options?.modulePath), options),
};
