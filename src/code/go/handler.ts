import type { Entity, EntityType, LanguageHandler } from "../entity.ts";
import { deliver, memberScope, type Scope } from "../syntax/entity-reader.ts";
import { END, STRING } from "../syntax/lexicon.ts";
import { docstringBetween } from "./doc-comment.ts";
import { GoGrammar } from "./grammar.ts";

/** What a spec takes from its place: alone after its keyword, or in a group. */
interface SpecHead {
  scope: Scope;
  keyword: string;
  /** The keyword's offset, or in a group the spec's. */
  start: number;
  specStart: number;
  docstring: string | null;
}

interface ValueSpec {
  names: string[];
  /** The plain name of its type, "" for any other, and `undefined` if it repeats the spec before it. */
  typeName: string | undefined;
}

class GoReader extends GoGrammar {
  readonly #constantsByType = new Map<string, string[]>();

  protected override file(scope: Scope): void {
    while (!this.at(END)) this.recovering(() => this.#declaration(scope));
    for (const entity of this.entities) {
      const members = entity.entity_type === "type_alias" && this.#constantsByType.get(entity.name);
      if (!members) continue;
      entity.entity_type = "enum";
      entity.enum_members = members;
    }
  }

  #declaration(scope: Scope): void {
    if (this.at("func")) this.#function(scope);
    else if (this.at("type")) this.#specs(scope, (head) => this.#typeSpec(head));
    else if (this.at("var")) this.#specs(scope, (head) => this.#valueSpec(head));
    else if (this.at("const")) this.#constants(scope);
    else if (this.at("import")) this.#specs(scope, () => this.#importSpec());
    else if (this.eat("package")) this.skipName();
    else throw this.unexpected("a declaration");
    this.#endItem(END);
  }

  #endItem(closer: string): void {
    if (!this.eat(";") && !this.at(closer)) throw this.unexpected("the end of the line");
  }

  #docstring(): string | null {
    return docstringBetween(this.source, this.previousEnd, this.start);
  }

  /** Nothing named `_` is an entity, nor are its methods. */
  #add(scope: Scope, name: string, type: EntityType, start: number, signature: string): Entity {
    const entity = this.addEntity(scope, name, type, start, signature);
    if (name === "_" || scope.parentClass === "_") this.entities.pop();
    return entity;
  }

  #function(fileScope: Scope): void {
    const { start } = this;
    const docstring = this.#docstring();
    this.next();
    const scope = this.at("(") ? memberScope(fileScope, this.#receiverType()) : fileScope;
    const name = this.name();
    if (this.at("[")) this.skipGroup();
    const parameters = this.signature();
    const entity = this.#add(
      scope,
      name,
      scope === fileScope ? "function" : "method",
      start,
      this.signatureFrom(start),
    );
    entity.docstring = docstring;
    entity.parameters = parameters;
    if (!this.at("{")) return;
    this.skipGroup();
    entity.line_end = this.previousLine();
  }

  #receiverType(): string {
    this.open("(");
    let name = this.atName() ? this.name() : undefined;
    let parentheses = 0;
    if (name === undefined || this.atName() || this.at("*") || this.at("(")) {
      for (; this.at("*") || this.at("("); this.next()) if (this.at("(")) parentheses++;
      name = this.name();
    }
    if (this.at("[")) this.skipGroup();
    for (; parentheses > 0; parentheses--) this.expect(")");
    this.eat(",");
    this.close(")");
    return name;
  }

  #specs(scope: Scope, readSpec: (head: SpecHead) => void): void {
    const { token: keyword, start } = this;
    const docstring = this.#docstring();
    this.next();
    if (!this.at("(")) {
      readSpec({ scope, keyword, start, specStart: this.start, docstring });
      return;
    }
    for (this.open("("); !this.at(")"); this.#endItem(")")) {
      readSpec({ scope, keyword, start: this.start, specStart: this.start, docstring: this.#docstring() });
    }
    this.close(")");
  }

  #importSpec(): void {
    if (this.atName() || this.at(".")) this.next();
    if (!this.eat(STRING)) throw this.unexpected("an import path");
  }

  #addSpec(head: SpecHead, name: string, type: EntityType, signature = this.#specSignature(head)): Entity {
    const entity = this.#add(head.scope, name, type, head.start, signature);
    entity.docstring = head.docstring;
    return entity;
  }

  #specSignature(head: SpecHead): string {
    return this.signatureFrom(head.specStart, `${head.keyword} `);
  }

  #valueSpec(head: SpecHead): ValueSpec {
    const names = [this.name()];
    while (this.eat(",")) names.push(this.name());
    let typeName: string | undefined;
    if (this.atType()) {
      const { start } = this;
      this.type();
      typeName = this.source.slice(start, this.previousEnd);
    }
    if (this.eat("=")) {
      let conversion = this.expression();
      for (; this.eat(","); conversion = undefined) this.expression();
      typeName ??= conversion ?? "";
    } else if (typeName === undefined && head.keyword === "var") throw this.unexpected('a type or "="');
    const signature = this.#specSignature(head);
    for (const name of names) this.#addSpec(head, name, "module_variable", signature);
    return { names, typeName };
  }

  #constants(scope: Scope): void {
    const { start } = this;
    const specs: ValueSpec[] = [];
    this.#specs(scope, (head) => specs.push(this.#valueSpec(head)));
    if (!this.#holdsIota(start)) return;
    let typeName = "";
    for (const spec of specs) {
      typeName = spec.typeName ?? typeName;
      for (const name of spec.names) {
        if (name === "_") continue;
        const members = this.#constantsByType.get(typeName);
        if (members) members.push(name);
        else this.#constantsByType.set(typeName, [name]);
      }
    }
  }

  /** Scans the declaration from `start` again, since `iota` may lie in a group that was skimmed. */
  #holdsIota(start: number): boolean {
    if (!this.text.slice(start, this.previousEnd).includes("iota")) return false;
    const after = this.mark();
    this.setToken("", start, start);
    while (this.end < after.previousEnd && !this.at("iota")) this.next();
    const found = this.at("iota");
    this.reset(after);
    return found;
  }

  #typeSpec(head: SpecHead): void {
    const name = this.name();
    if (this.at("[") && this.atTypeParameters()) this.skipGroup();
    this.eat("=");
    const isStruct = this.eat("struct");
    if (!isStruct && !this.eat("interface")) {
      this.type();
      this.#addSpec(head, name, "type_alias");
      return;
    }
    const entity = this.#addSpec(head, name, isStruct ? "class" : "interface");
    const scope = memberScope(head.scope, name);
    for (this.open("{"); !this.at("}"); this.#endItem("}")) {
      const embedded = isStruct ? this.#field() : this.#interfaceElement(scope);
      if (embedded !== undefined) entity.base_classes.push(embedded);
    }
    this.close("}");
    entity.line_end = this.previousLine();
  }

  /** Gives the field's type if it is embedded. */
  #field(): string | undefined {
    const { start } = this;
    const isPointer = this.eat("*");
    this.skipName();
    let isEmbedded = isPointer;
    if (isPointer) this.restOfTypeName();
    else if (this.at(",")) {
      while (this.eat(",")) this.skipName();
      this.type();
    } else isEmbedded = !this.typeAfterName();
    const embedded = isEmbedded ? this.textFrom(start) : undefined;
    this.eat(STRING);
    return embedded;
  }

  /** Gives the element if it is one type name. */
  #interfaceElement(scope: Scope): string | undefined {
    const { start } = this;
    if (this.atName()) {
      const docstring = this.#docstring();
      const name = this.name();
      if (this.at("(")) {
        const parameters = this.signature();
        const method = this.#add(scope, name, "method", start, this.signatureFrom(start));
        method.docstring = docstring;
        method.parameters = parameters;
        return undefined;
      }
      this.restOfTypeName();
      if (!this.eat("|")) return this.textFrom(start);
    }
    do {
      this.eat("~");
      this.type();
    } while (this.eat("|"));
    return undefined;
  }
}

export const handler: LanguageHandler = {
  parse: (source, options) => deliver(new GoReader(source).read(options?.modulePath), options),
};
