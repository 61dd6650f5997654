// What a symbol is to us. The protocol has no kind for a type alias, a macro or a block, so each server borrows another.

import type { EntityType } from "../../code/entity.ts";
import { withoutTypeArguments } from "./names.ts";
import type { KindName } from "./symbols.ts";

export type Role =
  | EntityType
  /** A variable that counts inside a type too, as Java's static fields do. */
  | "static_field"
  /** No entity, but part of the qualified names of what it holds. */
  | "namespace"
  /** No entity, and no part of any name. */
  | "block"
  /** The same for an `if` or a loop, where a language's rule has to tell its locals from the rest. */
  | "branch"
  /** No entity, but the parent of what it holds, as Rust's `impl`. */
  | "extension"
  /** The object in `module.exports = {…}`. Its functions count as the file's own. */
  | "exports"
  /** The use of a macro. Of what it holds, only the names that stand in the source count. */
  | "macro"
  /** Left out, with all that it holds. */
  | "none";

/** A symbol, with the source around its name. */
export interface Declaration {
  kind: KindName | undefined;
  name: string;
  detail: string;
  /** The symbol's text after its comments and decorators, cut short. */
  text: string;
  /** What stands before the name, from the start of the declaration's first line. */
  lead: string;
  /** What follows the name, cut short. It may run past the symbol's end. */
  rest: string;
  /** The role of the symbol around it. */
  within: Role | undefined;
  /** The whole source, and the offset of the name in it. */
  file: string;
  nameAt: number;
}

/** A language's exceptions. `undefined` leaves it to the kind. */
export type RoleRule = (declaration: Declaration) => Role | undefined;

const ROLE_OF_KIND: Partial<Record<KindName, Role>> = {
  File: "block",
  Module: "namespace",
  Namespace: "namespace",
  Package: "namespace",
  Class: "class",
  Struct: "class",
  Interface: "interface",
  Enum: "enum",
  Function: "function",
  Operator: "function",
  Method: "method",
  Constructor: "method",
  Variable: "module_variable",
  Constant: "module_variable",
  Field: "module_variable",
  Property: "module_variable",
};

export function usualRole({ kind, lead, within }: Declaration): Role {
  const role = (kind && ROLE_OF_KIND[kind]) ?? "none";
  const mayBeAlias = kind === "TypeParameter" || role === "module_variable" || kind === "Class" || kind === "Interface";
  if (mayBeAlias && /\b(?:type|typealias)\s+$/.test(lead)) return "type_alias";
  return kind === "TypeParameter" && within === undefined ? "type_alias" : role;
}

/** What follows the name in `class Kiln;` and `struct kiln *next;`, which mention a type and don't define it. */
const AFTER_MENTION = /^\s*(?:[;*&,)]|\w+\s*[;=,[)])/;

export const cRoles: RoleRule = ({ kind, detail, text, lead, rest, within }) => {
  if (kind === "Null" || kind === "String") return "macro";
  if (detail.endsWith("type alias") || text.startsWith("typedef")) return "type_alias";
  if ((kind === "Class" || kind === "Struct") && AFTER_MENTION.test(rest)) return "none";
  // Older versions of clangd give an enum's members the kind of the enum.
  if (within === "enum") return "none";
  return /\busing\s[^=;]*$/.test(lead) && !text.includes("=") ? "none" : undefined;
};

export const goRoles: RoleRule = ({ kind, name, lead, rest }) => {
  if (name === "_") return "none";
  const isDefinedAs = (keyword: string): boolean =>
    /^(?:\[\])?\s+(?:=\s*)?(\w+)/.exec(emptyBrackets(rest))?.[1] === keyword;
  if (kind === "Interface") return "interface";
  if (kind === "Class") return isDefinedAs("struct") ? "class" : "type_alias";
  // A function type has the kind of a function.
  return kind === "Function" && isDefinedAs("func") && !/\bfunc\b/.test(lead) ? "type_alias" : undefined;
};

export const javaRoles: RoleRule = ({ kind, lead, within }) => {
  if (kind !== "Field" && kind !== "Constant") return undefined;
  return within === "interface" || /\bstatic\b/.test(lead) ? "static_field" : "none";
};

/** For languages that declare single objects. */
export const objectRoles: RoleRule = ({ kind }) => (kind === "Object" ? "class" : undefined);

/** A trait is a module, a closure is called `Closure`, and a doc comment's tags declare members that the code lacks. */
export const phpRoles: RoleRule = ({ kind, name, text, lead }) => {
  if (/^\s*\/?\*(?!.*\*\/)/.test(lead) || (kind === "Class" && name === "class")) return "none";
  if (name === "Closure" && !/\bClosure\s*[({]|\bclass\s+Closure\b/.test(text)) return "none";
  return /\btrait\s+$/.test(lead) ? "interface" : undefined;
};

/** Imports and a class's own aliases are no entities, nor are the names that `for`, `as`, `:=` and `case` bind. */
export const pythonRoles: RoleRule = ({ kind, text, lead, within }) => {
  if ([text, lead].some((code) => /^\s*(?:from|import)\s/.test(code))) return "none";
  if (within !== undefined && /\btype\s+$/.test(lead)) return "none";
  const isVariable = kind === "Variable" || kind === "Constant";
  // The range of such a name may cover its whole statement, and so what the body declares.
  return isVariable && /^\s*(?:for|with|except|if|elif|while|case|del)\b[^:]*$|\bas\s+$/.test(lead)
    ? "block"
    : undefined;
};

export const rustRoles: RoleRule = ({ kind, name, text }) => {
  if (kind === "Object") return "extension";
  return name === "_" || /^macro_rules\b/.test(text) ? "none" : undefined;
};

/** `f(a, [b]) {c}` becomes `f() {}`. */
export function emptyBrackets(code: string): string {
  let [outside, depth] = ["", 0];
  for (const character of code) {
    if (")]}".includes(character)) depth--;
    if (depth === 0) outside += character;
    if ("([{".includes(character)) depth++;
  }
  return outside;
}

/** The type that a block such as `impl<T> Display for &'a kiln::Shelf<T>` adds to. */
export function extendedType(shown: string): string {
  const target = withoutTypeArguments(shown.replaceAll("->", ""))
    .split(/\sfor\s/)
    .at(-1) as string;
  return /[\p{L}\p{N}_]+$/u.exec(target)?.[0] ?? target.replace(/^impl\s+/, "");
}
