// What a statement at the top of a JavaScript file declares by assigning to `exports` or to a prototype.

import type TS from "typescript";

/** An entity, by the nodes that it is read from. */
export interface Assigned {
  /** Absent where a nameless function or class is the whole module. */
  name: string | undefined;
  /** The statement, or the member of an object. */
  declaration: TS.Node;
  value: TS.Node;
  /** The constructor, for a member of its prototype. */
  parent: string | undefined;
}

/** With no `member`, the exports or the prototype are replaced as a whole. */
interface Target {
  member: string | undefined;
  parent: string | undefined;
}

export class RefereeCommonJs {
  readonly #ts: typeof TS;
  readonly #textOf: (node: TS.Node, from?: number) => string;

  constructor(ts: typeof TS, textOf: (node: TS.Node, from?: number) => string) {
    this.#ts = ts;
    this.#textOf = textOf;
  }

  assignedBy(declaration: TS.ExpressionStatement): Assigned[] {
    const ts = this.#ts;
    const targets: Target[] = [];
    let value = declaration.expression;
    while (ts.isBinaryExpression(value) && value.operatorToken.kind === ts.SyntaxKind.EqualsToken) {
      const path = this.#pathOf(value.left);
      if (!path) break;
      targets.push(...targetOf(path));
      value = value.right;
    }

    const whole = targets.find(({ member }) => member === undefined);
    if (whole && ts.isObjectLiteralExpression(value)) return this.#membersOf(value, whole.parent);
    const ownName = ts.isFunctionExpression(value) || ts.isClassExpression(value) ? value.name?.getText() : undefined;
    return this.#declaring(targets, value).map(({ member, parent }) => ({
      name: member ?? ownName,
      declaration,
      value,
      parent,
    }));
  }

  /** Those of the targets that this value makes entities of. */
  #declaring(targets: Target[], value: TS.Expression): Target[] {
    const ts = this.#ts;
    const exported = targets.filter(({ parent }) => parent === undefined);
    if (ts.isClassExpression(value)) return exported.slice(0, 1);
    if (this.#isFunction(value)) return targets.filter(({ member, parent }) => member || !parent);
    const declaresNothing = ts.isIdentifier(value) || this.#textOf(value) === "void 0";
    return declaresNothing ? [] : exported.filter(({ member }) => member);
  }

  #membersOf({ properties }: TS.ObjectLiteralExpression, parent: string | undefined): Assigned[] {
    const ts = this.#ts;
    return properties.flatMap((declaration) => {
      const value = ts.isPropertyAssignment(declaration) ? declaration.initializer : declaration;
      const counts = this.#isFunction(value) || ts.isMethodDeclaration(value) || (parent && ts.isAccessor(value));
      return counts && declaration.name ? [{ name: this.#textOf(declaration.name), declaration, value, parent }] : [];
    });
  }

  /** The parts of `a.b.c` or `a.b[c]`; `undefined` for any other expression. */
  #pathOf(target: TS.Expression): string[] | undefined {
    const ts = this.#ts;
    const reversed: string[] = [];
    let node = target;
    if (ts.isElementAccessExpression(node)) {
      reversed.push(this.#textOf(node, node.expression.end));
      node = node.expression;
    }
    for (; ts.isPropertyAccessExpression(node); node = node.expression) reversed.push(node.name.getText());
    return ts.isIdentifier(node) ? [node.getText(), ...reversed.reverse()] : undefined;
  }

  #isFunction(value: TS.Node): boolean {
    return this.#ts.isFunctionExpression(value) || this.#ts.isArrowFunction(value);
  }
}

function targetOf(path: readonly string[]): Target[] {
  if (path.length > 1 && path.at(-1) === "prototype") return [{ member: undefined, parent: path.at(-2) }];
  if (path.length > 2 && path.at(-2) === "prototype") return [{ member: path.at(-1), parent: path.at(-3) }];
  const isOfModule = path[0] === "module";
  const [first, member, ...more] = isOfModule ? path.slice(1) : path;
  const isExport = first === "exports" && more.length === 0 && (isOfModule || member !== undefined);
  return isExport && member !== "__esModule" ? [{ member, parent: undefined }] : [];
}
