// A file's symbols as entities, by the definitions in docs/languages.md.

import type { Entity, EntityType } from "../../code/entity.ts";
import type { ServedLanguage } from "./languages.ts";
import { indexOfName, isDeclaredName, type SplitName, splitName } from "./names.ts";
import type { LinedText } from "./positions.ts";
import { skipPreamble } from "./preamble.ts";
import { extendedType, type Role, usualRole } from "./roles.ts";
import type { SymbolNode } from "./symbols.ts";

/** Enough of a declaration to hold its keywords and its name. */
const HEAD_LENGTH = 1000;
/** Only a class can have `operator bool`, whatever kind it is given. */
const CONVERSION = /::operator (?!new\b|delete\b)\w/;
const TYPES_WITH_MEMBERS: readonly EntityType[] = ["class", "interface", "enum"];

/** The fields that the protocol can give. */
export type ServedEntity = Pick<
  Entity,
  "name" | "entity_type" | "qualified_name" | "line_start" | "line_end" | "parent_class"
>;

export interface ListedEntity {
  entity: ServedEntity;
  /** The server gave the place of the name alone, so `line_end` says nothing about where the declaration ends. */
  isNameOnly: boolean;
}

interface Scope {
  /** The module path and the enclosing names. */
  path: string[];
  parent: string | null;
  role: Role | undefined;
  isInMacro: boolean;
}

/** A symbol with its name taken apart and found in the source. */
interface Placed extends SplitName {
  /** The offset of its first token after any comments and decorators. */
  first: number;
  nameAt: number;
}

/** In source order. Nothing inside a function or variable is listed, which leaves out locals and parameters. */
export function listEntities(
  symbols: readonly SymbolNode[],
  source: LinedText,
  language: ServedLanguage,
  modulePath: string,
): ListedEntity[] {
  /** By place and name, since a server may list a template again for each of its uses. */
  const listed = new Map<string, ListedEntity & { nameAt: number }>();

  /** Lists a symbol if it is an entity, and gives the scope of its children if they may be. */
  function list(symbol: SymbolNode, scope: Scope): Scope | undefined {
    const placed = place(symbol, source, language);
    const { name, nameAt } = placed;
    const role = roleOf(symbol, placed, scope, source, language);
    if (role === "block") return scope;
    if (role === "exports" || role === "branch") return { ...scope, role };
    if (role === "macro") return { ...scope, isInMacro: true };
    if (role === "namespace") return { ...scope, path: [...scope.path, ...namespaceParts(placed)] };
    if (role === "extension") {
      const parent = extendedType(symbol.name);
      return { ...scope, path: [...scope.path, parent], parent, role };
    }
    const isGenerated = scope.isInMacro && !source.text.startsWith(name, nameAt);
    if (role === "none" || !isDeclaredName(name) || isGenerated) return undefined;

    const { path, parent } = ownersOf(symbol, placed.qualifiers, scope);
    const type = typeOf(role, parent);
    const key = `${nameAt} ${name}`;
    if (type === undefined || listed.has(key)) return undefined;
    const entity: ServedEntity = {
      name,
      entity_type: type,
      qualified_name: [...path, name].join("."),
      line_start: source.lineAt(placed.first),
      line_end: source.lineAt(Math.max(placed.first, lastOffsetOf(symbol, source))),
      parent_class: parent,
    };
    listed.set(key, { entity, nameAt, isNameOnly: source.text.slice(symbol.start, symbol.end) === name });
    return TYPES_WITH_MEMBERS.includes(type) ? { ...scope, path: [...path, name], parent: name, role } : undefined;
  }

  function visit(symbol: SymbolNode, scope: Scope): void {
    const inner = list(symbol, scope);
    if (inner) for (const child of symbol.children) visit(child, inner);
  }

  const top: Scope = { path: modulePath ? [modulePath] : [], parent: null, role: undefined, isInMacro: false };
  for (const symbol of symbols) visit(symbol, top);
  return [...listed.values()].sort((a, b) => a.nameAt - b.nameAt);
}

function place(
  { name: shown, start, end, selection }: SymbolNode,
  { text }: LinedText,
  language: ServedLanguage,
): Placed {
  const split = splitName(shown, language.separator);
  const afterPreamble = skipPreamble(text, start, language);
  // Some servers select the whole symbol where they should select its name.
  const isSelected = selection !== undefined && selection > start;
  const first = afterPreamble <= (isSelected ? selection : end - 1) ? afterPreamble : start;
  const from = isSelected ? selection : first;
  const nameAt = from + Math.max(0, indexOfName(text.slice(from, Math.min(end, from + HEAD_LENGTH)), split.name));
  return { ...split, first, nameAt };
}

function roleOf(symbol: SymbolNode, placed: Placed, scope: Scope, source: LinedText, language: ServedLanguage): Role {
  const { first, nameAt, name } = placed;
  const lineStart = source.startOfLine(source.lineAt(first));
  const declaration = {
    kind: symbol.kind,
    name,
    detail: symbol.detail,
    text: source.text.slice(first, Math.min(symbol.end, first + HEAD_LENGTH)),
    lead: source.text.slice(Math.max(lineStart, nameAt - HEAD_LENGTH), nameAt),
    rest: source.text.slice(nameAt + name.length, nameAt + HEAD_LENGTH),
    within: scope.role,
    file: source.text,
    nameAt,
  };
  return language.roleOf?.(declaration) ?? usualRole(declaration);
}

/** A namespace without a name adds nothing to qualified names, nor does `declare module "x"`. */
function namespaceParts({ qualifiers, name }: SplitName): string[] {
  return isDeclaredName(name) && !/^["']/.test(name) ? [...qualifiers, name] : [];
}

/** A member may be declared outside its type, as in Go and C++. The last qualifier of anything else is a namespace. */
function ownersOf(
  { kind, name, container }: SymbolNode,
  written: string[],
  scope: Scope,
): Pick<Scope, "path" | "parent"> {
  const isMethod = kind === "Method" || kind === "Constructor" || CONVERSION.test(name);
  const isMember = isMethod || kind === "Field" || kind === "Property";
  const qualifiers =
    written.length === 0 && isMethod && container ? splitName(`${container}.`, /\.|::/).qualifiers.slice(-1) : written;
  // A server may repeat the name of the type that it lists a member in.
  if (qualifiers.length === 0 || qualifiers.at(-1) === scope.parent) return scope;
  return { path: [...scope.path, ...qualifiers], parent: isMember ? (qualifiers.at(-1) as string) : scope.parent };
}

function typeOf(role: EntityType | "static_field", parent: string | null): EntityType | undefined {
  if (role === "static_field") return "module_variable";
  if (parent === null) return role;
  return role === "function" ? "method" : role === "module_variable" ? undefined : role;
}

/** A range may run on to the start of the next line, or over blank lines. */
function lastOffsetOf({ start, end }: SymbolNode, { text }: LinedText): number {
  return end > text.length + 1 ? end : start + text.slice(start, end).trimEnd().length - 1;
}
