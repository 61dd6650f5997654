import type TS from "typescript";
import type { Entity, EntityType } from "../entity.ts";
import { type Assigned, RefereeCommonJs } from "./referee-commonjs.ts";
import { type RefereeText, shorten } from "./referee-text.ts";

type Callable = TS.SignatureDeclaration & { body?: TS.Node };
/** Any declaration's node, with the parts that only some kinds have. */
type Declaration = TS.Node & {
  modifiers?: readonly TS.ModifierLike[];
  heritageClauses?: readonly TS.HeritageClause[];
  members?: TS.NodeArray<TS.Node>;
};

interface Details {
  /** Holds the parameters and the body. It is the declaration itself, or the function that is its value. */
  callable?: Callable;
  /** The part of a variable statement that is meant. */
  declarator?: TS.VariableDeclaration;
  /** Holds the bases and the members, where a class is the value of the declaration. */
  classValue?: Declaration;
  parent?: string;
}

/**
 * Reads entities off TypeScript's syntax tree. It shares no logic with the handler, whose referee it is.
 * A scope is the names of the namespaces and the type around a declaration.
 */
export class RefereeWalk {
  readonly #ts: typeof TS;
  readonly #text: RefereeText;
  readonly #entities: Entity[] = [];

  constructor(ts: typeof TS, text: RefereeText) {
    this.#ts = ts;
    this.#text = text;
  }

  entitiesOf(file: TS.SourceFile): Entity[] {
    const ts = this.#ts;
    const commonJs = new RefereeCommonJs(ts, (node, from) => this.#text.of(node, from));
    const isJavaScript = (file.flags & ts.NodeFlags.JavaScriptFile) !== 0;
    for (const statement of file.statements) {
      const mayAssign = isJavaScript && ts.isExpressionStatement(statement);
      if (mayAssign) for (const assigned of commonJs.assignedBy(statement)) this.#visitAssigned(assigned);
      else this.#visit(statement, []);
    }
    return this.#entities;
  }

  #visitAssigned({ name = "default", declaration, value, parent }: Assigned): void {
    const scope = parent === undefined ? [] : [parent];
    if (this.#ts.isClassExpression(value)) {
      this.#add(name, "class", declaration, scope, { classValue: value });
      for (const member of value.members) this.#visitMember(member, [name]);
    } else if (this.#ts.isFunctionLike(value)) {
      this.#add(name, parent === undefined ? "function" : "method", declaration, scope, { callable: value, parent });
    } else {
      this.#add(name, "module_variable", declaration, scope);
    }
  }

  #visit(node: TS.Node, scope: string[]): void {
    const ts = this.#ts;
    const name = (node as TS.NamedDeclaration).name?.getText() ?? "default";
    if (ts.isModuleBlock(node)) {
      for (const statement of node.statements) this.#visit(statement, scope);
    } else if (ts.isModuleDeclaration(node)) {
      // `declare module "a"` and `declare global` add no name. The body of `namespace A.B` is the declaration of `B`.
      const isNamed = ts.isIdentifier(node.name) && !(node.flags & ts.NodeFlags.GlobalAugmentation);
      if (node.body) this.#visit(node.body, isNamed ? [...scope, name] : scope);
    } else if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node)) {
      this.#add(name, ts.isClassDeclaration(node) ? "class" : "interface", node, scope);
      for (const member of node.members) this.#visitMember(member, [...scope, name]);
    } else if (ts.isEnumDeclaration(node)) {
      this.#add(name, "enum", node, scope);
    } else if (ts.isTypeAliasDeclaration(node)) {
      this.#add(name, "type_alias", node, scope);
    } else if (ts.isFunctionDeclaration(node)) {
      this.#add(name, "function", node, scope, { callable: node });
    } else if (ts.isExportAssignment(node) && !node.isExportEquals && ts.isArrowFunction(node.expression)) {
      this.#add("default", "function", node, scope, { callable: node.expression });
    } else if (ts.isVariableStatement(node)) {
      this.#visitVariables(node, scope);
    }
  }

  #visitVariables(statement: TS.VariableStatement, scope: string[]): void {
    for (const declarator of statement.declarationList.declarations) {
      // A pattern takes a function apart, so its names are no functions.
      const callable = this.#ts.isIdentifier(declarator.name) ? this.#asFunction(declarator.initializer) : undefined;
      const type = callable ? "function" : "module_variable";
      for (const name of this.#boundNames(declarator.name)) {
        this.#add(name.getText(), type, statement, scope, { callable, declarator });
      }
    }
  }

  #visitMember(node: TS.Node, scope: string[]): void {
    const ts = this.#ts;
    const addMethod = (name: TS.Node | undefined, callable: Callable | undefined): void => {
      if (name && callable) this.#add(this.#text.of(name), "method", node, scope, { callable, parent: scope.at(-1) });
    };
    if (ts.isConstructorDeclaration(node)) {
      // A constructor's node has no name, and its keyword may be written as a string.
      const isName = (child: TS.Node): boolean =>
        child.kind === ts.SyntaxKind.ConstructorKeyword || ts.isStringLiteral(child);
      addMethod(node.getChildren().find(isName), node);
    } else if (ts.isMethodDeclaration(node) || ts.isMethodSignature(node) || ts.isAccessor(node)) {
      addMethod(node.name, node);
    } else if (ts.isPropertyDeclaration(node)) {
      addMethod(node.name, this.#asFunction(node.initializer));
    }
  }

  /** The value, if it is a function and nothing more. */
  #asFunction(value: TS.Node | undefined): Callable | undefined {
    return value && (this.#ts.isArrowFunction(value) || this.#ts.isFunctionExpression(value)) ? value : undefined;
  }

  #boundNames(name: TS.BindingName): TS.Identifier[] {
    if (this.#ts.isIdentifier(name)) return [name];
    const elements: readonly TS.Node[] = name.elements;
    // What is no binding element is a hole, as in `[, b]`.
    return elements.filter(this.#ts.isBindingElement).flatMap((element) => this.#boundNames(element.name));
  }

  #add(name: string, type: EntityType, node: Declaration, scope: string[], details: Details = {}): void {
    const ts = this.#ts;
    const text = this.#text;
    const { callable, declarator } = details;
    const { members, heritageClauses = [] } = details.classValue ?? node;
    const end = declarator?.end ?? this.#endOf(node);
    // A list of members starts just after its `{`.
    const signatureEnd = callable?.body?.getStart() ?? (members ? members.pos - 1 : end);
    const { start, signature } = this.#headOf(node, declarator, signatureEnd);
    const parameters = (callable?.parameters ?? []).map((parameter) => text.of(parameter.name));
    this.#entities.push({
      name,
      entity_type: type,
      qualified_name: [...scope, name].join("."),
      line_start: text.lineAt(start),
      line_end: text.lineAt(end - 1),
      signature: shorten(signature),
      docstring: text.docstringOf(node),
      parent_class: details.parent ?? null,
      decorators: (node.modifiers ?? []).filter(ts.isDecorator).map((decorator) => this.#decoratorName(decorator)),
      base_classes: heritageClauses.flatMap((clause) => clause.types.map((base) => text.of(base))),
      parameters: parameters.filter((parameter) => parameter !== "this"),
      is_async: hasModifier(callable, ts.SyntaxKind.AsyncKeyword),
      is_static: hasModifier(node, ts.SyntaxKind.StaticKeyword),
      enum_members: ts.isEnumDeclaration(node) ? node.members.map((member) => text.of(member.name)) : [],
    });
  }

  /** Where an entity starts, and its signature. The `b` of `let a, b` starts at itself, and reads `let b`. */
  #headOf(node: TS.Node, declarator: TS.Node | undefined, signatureEnd: number): { start: number; signature: string } {
    const start = this.#startOf(node);
    const declarators = this.#ts.isVariableStatement(node) ? node.declarationList.declarations : undefined;
    if (!declarator || declarator === declarators?.[0]) {
      return { start, signature: this.#text.of(node, start, signatureEnd) };
    }
    const keywords = this.#text.of(node, start, declarators?.pos);
    const ownText = this.#text.of(declarator, declarator.pos, signatureEnd);
    return { start: declarator.getStart(), signature: `${keywords} ${ownText}` };
  }

  /** Without the calls at its end and the parentheses around it. */
  #decoratorName(decorator: TS.Decorator): string {
    let callee: TS.Expression = decorator.expression;
    while (this.#ts.isCallExpression(callee) || this.#ts.isParenthesizedExpression(callee)) callee = callee.expression;
    return this.#text.of(callee);
  }

  /** The offset of the first token that is no decorator. */
  #startOf(node: TS.Node): number {
    const { SyntaxList } = this.#ts.SyntaxKind;
    // Decorators and modifiers are together in one child, a list.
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

function hasModifier(node: Declaration | undefined, kind: TS.SyntaxKind): boolean {
  return node?.modifiers?.some((modifier) => modifier.kind === kind) ?? false;
}
