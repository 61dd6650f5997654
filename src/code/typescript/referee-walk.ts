import type TS from "typescript";
import type { Entity, EntityType } from "../entity.ts";

const SIGNATURE_LENGTH = 200;

type Callable = TS.SignatureDeclaration & { body?: TS.Node };
type Declaration = TS.Node & {
  modifiers?: readonly TS.ModifierLike[];
  heritageClauses?: readonly TS.HeritageClause[];
  members?: TS.NodeArray<TS.Node>;
};

interface Details {
  /** Holds the parameters and the body. */
  callable?: Callable;
  /** The part of a variable statement that is meant. */
  declarator?: TS.VariableDeclaration;
  parent?: string;
}

/** Reads entities off TypeScript's syntax tree. It shares no logic with the handler, whose referee it is. */
export class RefereeWalk {
  readonly #ts: typeof TS;
  readonly #file: TS.SourceFile;
  readonly #lineFeeds: number[];
  readonly #entities: Entity[] = [];

  constructor(ts: typeof TS, file: TS.SourceFile) {
    this.#ts = ts;
    this.#file = file;
    this.#lineFeeds = Array.from(file.text.matchAll(/\n/g), (match) => match.index);
  }

  entities(): Entity[] {
    for (const statement of this.#file.statements) this.#visit(statement, []);
    return this.#entities;
  }

  /** TypeScript's own line numbers also count Unicode's line breaks. */
  lineAt(offset: number): number {
    let [low, high] = [0, this.#lineFeeds.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      [low, high] = (this.#lineFeeds[middle] as number) < offset ? [middle + 1, high] : [low, middle];
    }
    return low + 1;
  }

  #visit(node: TS.Node, scope: string[]): void {
    const ts = this.#ts;
    const name = (node as TS.NamedDeclaration).name?.getText() ?? "default";
    if (ts.isModuleBlock(node)) for (const statement of node.statements) this.#visit(statement, scope);
    else if (ts.isModuleDeclaration(node)) {
      const isNamed = ts.isIdentifier(node.name) && !(node.flags & ts.NodeFlags.GlobalAugmentation);
      if (node.body) this.#visit(node.body, isNamed ? [...scope, name] : scope);
    } else if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node)) {
      this.#add(name, ts.isClassDeclaration(node) ? "class" : "interface", node, scope);
      for (const member of node.members) this.#visitMember(member, [...scope, name]);
    } else if (ts.isEnumDeclaration(node)) this.#add(name, "enum", node, scope);
    else if (ts.isTypeAliasDeclaration(node)) this.#add(name, "type_alias", node, scope);
    else if (ts.isFunctionDeclaration(node)) this.#add(name, "function", node, scope, { callable: node });
    else if (ts.isExportAssignment(node) && !node.isExportEquals && ts.isArrowFunction(node.expression)) {
      this.#add("default", "function", node, scope, { callable: node.expression });
    } else if (ts.isVariableStatement(node)) {
      for (const declarator of node.declarationList.declarations) {
        const callable = ts.isIdentifier(declarator.name) ? this.#functionValue(declarator.initializer) : undefined;
        for (const bound of this.#boundNames(declarator.name)) {
          this.#add(bound.getText(), callable ? "function" : "module_variable", node, scope, { callable, declarator });
        }
      }
    }
  }

  #visitMember(node: TS.Node, scope: string[]): void {
    const ts = this.#ts;
    const add = (name: TS.Node | undefined, callable: Callable | undefined): void => {
      if (name && callable) this.#add(this.#textOf(name), "method", node, scope, { callable, parent: scope.at(-1) });
    };
    if (ts.isConstructorDeclaration(node)) {
      const isName = (child: TS.Node): boolean =>
        child.kind === ts.SyntaxKind.ConstructorKeyword || ts.isStringLiteral(child);
      add(node.getChildren().find(isName), node);
    } else if (ts.isMethodDeclaration(node) || ts.isMethodSignature(node) || ts.isAccessor(node)) add(node.name, node);
    else if (ts.isPropertyDeclaration(node)) add(node.name, this.#functionValue(node.initializer));
  }

  #functionValue(node: TS.Node | undefined): Callable | undefined {
    return node && (this.#ts.isArrowFunction(node) || this.#ts.isFunctionExpression(node)) ? node : undefined;
  }

  #boundNames(name: TS.BindingName): TS.Identifier[] {
    if (this.#ts.isIdentifier(name)) return [name];
    const elements: readonly TS.Node[] = name.elements;
    return elements.filter(this.#ts.isBindingElement).flatMap((element) => this.#boundNames(element.name));
  }

  #add(name: string, type: EntityType, node: Declaration, scope: string[], details: Details = {}): void {
    const ts = this.#ts;
    const { callable, declarator } = details;
    const has = (owner: Declaration | undefined, kind: TS.SyntaxKind): boolean =>
      owner?.modifiers?.some((modifier) => modifier.kind === kind) ?? false;
    const end = declarator?.end ?? this.#endOf(node);
    const bodyStart = callable?.body?.getStart() ?? (node.members ? node.members.pos - 1 : end);
    const declarators = ts.isVariableStatement(node) ? node.declarationList.declarations : undefined;
    const later = declarator !== declarators?.[0] ? declarator : undefined;
    const start = this.#startOf(node);
    const signature = later
      ? `${this.#textOf(node, start, declarators?.pos)} ${this.#textOf(later, later.pos, bodyStart)}`
      : this.#textOf(node, start, bodyStart);
    const codePoints = [...signature.slice(0, 2 * SIGNATURE_LENGTH + 2)];
    this.#entities.push({
      name,
      entity_type: type,
      qualified_name: [...scope, name].join("."),
      line_start: this.lineAt(later?.getStart() ?? start),
      line_end: this.lineAt(end - 1),
      signature:
        codePoints.length > SIGNATURE_LENGTH ? `${codePoints.slice(0, SIGNATURE_LENGTH - 1).join("")}…` : signature,
      docstring: docstringIn(this.#file.text.slice(node.pos, node.getStart())),
      parent_class: details.parent ?? null,
      decorators: (node.modifiers ?? []).filter(ts.isDecorator).map((decorator) => this.#decoratorName(decorator)),
      base_classes: (node.heritageClauses ?? []).flatMap((clause) => clause.types.map((base) => this.#textOf(base))),
      parameters: (callable?.parameters ?? []).map((one) => this.#textOf(one.name)).filter((text) => text !== "this"),
      is_async: has(callable, ts.SyntaxKind.AsyncKeyword),
      is_static: has(node, ts.SyntaxKind.StaticKeyword),
      enum_members: ts.isEnumDeclaration(node) ? node.members.map((member) => this.#textOf(member.name)) : [],
    });
  }

  #decoratorName(decorator: TS.Decorator): string {
    let callee: TS.Expression = decorator.expression;
    while (this.#ts.isCallExpression(callee) || this.#ts.isParenthesizedExpression(callee)) callee = callee.expression;
    return this.#textOf(callee);
  }

  /** The node's tokens between two offsets, with one space for every gap or run of white space. */
  #textOf(node: TS.Node, from = node.getStart(), to = node.end): string {
    let text = "";
    let copied = to;
    const stack = [node];
    for (let next = stack.pop(); next; next = stack.pop()) {
      if (next.end <= from || next.pos >= to || next.pos === next.end) continue;
      if (!this.#ts.isToken(next)) {
        for (const child of next.getChildren().toReversed()) stack.push(child);
        continue;
      }
      // The children of `f<<T>() => T>()` lack the first `<`.
      if (copied < next.pos) text += this.#file.text[copied] === "<" ? "<" : " <";
      copied = next.end;
      if (this.#ts.isJsxText(next)) text += next.text;
      else if (next.getStart() < to) text += (next.getStart() > next.pos ? " " : "") + next.getText();
    }
    return trim(text.replace(/[ \t\n\f\v]+/g, " "));
  }

  /** The offset of the first token that is no decorator. */
  #startOf(node: TS.Node): number {
    const { SyntaxList } = this.#ts.SyntaxKind;
    const children = node.getChildren().flatMap((child) => (child.kind === SyntaxList ? child.getChildren() : child));
    return (children.find((child) => !this.#ts.isDecorator(child)) ?? node).getStart();
  }

  /** The offset after the last token, not counting a closing `;` or `,`. */
  #endOf(node: TS.Node): number {
    const { SemicolonToken, CommaToken } = this.#ts.SyntaxKind;
    const last = node.getChildren().at(-1);
    return last?.kind === SemicolonToken || last?.kind === CommaToken ? last.pos : node.end;
  }
}

function trim(text: string): string {
  return text.replace(/^[ \t\n\f\v]+|(?<![ \t\n\f\v])[ \t\n\f\v]+$/g, "");
}

/** From the white space and comments before a declaration. */
function docstringIn(trivia: string): string | null {
  const comments: string[] = trivia.match(/^#!.*|\/\/.*|\/\*[\s\S]*?\*\//g) ?? [];
  const comment = comments.findLast((text) => text.startsWith("/**") && text !== "/**/");
  if (!comment) return null;
  const inner = comment.slice(1, -1).replace(/^\*+|(?<!\*)\*+$/g, "");
  const [first, ...later] = inner.split("\n");
  const rest = later.map((line) => line.replace(/^[ \t]*\*+/, ""));
  const indent = rest.filter(trim).reduce((least, line) => Math.min(least, line.search(/[^ \t]/)), Infinity);
  return trim([first, ...rest.map((line) => line.slice(indent))].join("\n")) || null;
}
