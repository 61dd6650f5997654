// What the rules for entities need to know of an expression. Is `a, b` a list of names that `=` binds? What is the
// decorator `@app.route("/")` without its call? Is the base `enum.Enum` a dotted name that ends in `Enum`?

import { syntaxError } from "../syntax/fault.ts";
import type { SourceText, Span } from "../syntax/source-text.ts";

/** An expression's outline. All that no rule asks about is `other`. The span leaves out parentheses around it. */
export type Shape = Span &
  (
    | { kind: "name" | "other" }
    | { kind: "attribute"; target: Shape; nameStart: number }
    | { kind: "call" | "subscript" | "starred"; target: Shape }
    | { kind: "sequence"; items: Shape[] }
  );

export function isAssignable({ kind }: Shape): boolean {
  return kind !== "other" && kind !== "call";
}

/** Adds to the items of a tuple or list, while all can be assigned to. The rest of a large table would fill memory. */
export function addItem(items: Shape[], item: Shape): void {
  const last = items.at(-1);
  if (last === undefined || isAssignable(last)) items.push(item);
}

/** Adds to `names` the plain names that assigning to `target` binds. `a.b` and `a[b]` bind none. */
export function collectBoundNames(source: SourceText, target: Shape, names: string[]): void {
  if (!isAssignable(target)) throw syntaxError(target.start, "can't assign to this");
  if (target.kind === "name") {
    names.push(source.slice(target.start, target.end));
  } else if (target.kind === "starred") {
    collectBoundNames(source, target.target, names);
  } else if (target.kind === "sequence") {
    for (const item of target.items) collectBoundNames(source, item, names);
  }
}

/** The `c` of the dotted name `a.b.c`; empty for any other expression. */
export function lastName(source: SourceText, shape: Shape): string {
  let root = shape;
  while (root.kind === "attribute") root = root.target;
  if (root.kind !== "name") return "";
  return source.slice(shape.kind === "attribute" ? shape.nameStart : shape.start, shape.end);
}
