// What `--lenient` accepts: other ways to describe the right declaration. docs/entities.md lists them all.

import { groupBy, lazy } from "../../io/collections.ts";
import { servedLanguage } from "../../systems/lsp/languages.ts";
import { indexOfName, splitName } from "../../systems/lsp/names.ts";
import { LinedText } from "../../systems/lsp/positions.ts";
import { isPreamble } from "../../systems/lsp/preamble.ts";
import type { EntityField, ExpectedEntity } from "./ground-truth.ts";
import type { FoundEntity } from "./pair-entities.ts";

const SEPARATOR = /::|[.:]/;
const VARIABLE_WORDS = ["constant", "const", "variable", "var"];

/** What tools call an entity of each type in any language. */
const OTHER_TYPE_NAMES: Partial<Record<ExpectedEntity["entity_type"], readonly string[]>> = {
  class: ["struct"],
  method: ["function", "constructor"],
  module_variable: VARIABLE_WORDS,
};

/** How one file's entities are read and compared. */
export interface Conventions {
  /** The entity under the name that the ground truth has for it, if it has another. */
  rename(found: FoundEntity): FoundEntity;
  /** Whether a value that differs from the expected one is right all the same. */
  accepts(field: EntityField, expected: ExpectedEntity, actual: unknown): boolean;
}

export const STRICT: Conventions = { rename: (found) => found, accepts: () => false };

export function lenientConventions(
  expected: readonly ExpectedEntity[],
  language: string,
  readSource: () => string,
): Conventions {
  const byName = groupBy(expected, ({ name }) => name);
  const source = lazy(() => new LinedText(readSource()));
  const syntax = servedLanguage(language);

  function isOtherTypeName(entity: ExpectedEntity, actual: string): boolean {
    if (OTHER_TYPE_NAMES[entity.entity_type]?.includes(actual)) return true;
    const declaration = entity.signature ?? source().textOfLine(entity.line_start ?? 0);
    return (
      syntax.declaredAs?.(entity.entity_type, declaration) ===
      (VARIABLE_WORDS.includes(actual) ? "module_variable" : actual)
    );
  }

  function isOtherFirstLine({ name, line_start: line = 0, line_end = line }: ExpectedEntity, actual: number): boolean {
    if (isPreamble(source(), Math.min(line, actual), Math.max(line, actual), syntax)) return true;
    // Ctags gives the line of the name, which in C may come after the return type, or after a `struct { … }`.
    const closing = /^\s*\}([^{]*)/.exec(source().textOfLine(actual))?.[1] ?? "";
    if (line < actual && actual <= line_end && indexOfName(closing, name) >= 0) return true;
    for (let at = line; at <= Math.min(actual, line_end); at++) {
      if (indexOfName(source().textOfLine(at), name) >= 0) return at === actual;
    }
    return false;
  }

  return {
    rename(found): FoundEntity {
      if (byName.has(found.name)) return found;
      const { name, qualifiers } = splitName(found.name, SEPARATOR);
      const owner = qualifiers.at(-1);
      const namesakes = byName.get(name) ?? [];
      // A method under the wrong receiver is a fault.
      if (!namesakes.some((entity) => owner === undefined || mayBelongTo(entity, owner))) return found;
      const isParent = namesakes.some(({ parent_class }) => parent_class === owner);
      return {
        ...found,
        name,
        parent_class: owner !== undefined && isParent ? (found.parent_class ?? owner) : found.parent_class,
      };
    },
    accepts(field, entity, actual): boolean {
      if (field === "line_start") return Number.isSafeInteger(actual) && isOtherFirstLine(entity, actual as number);
      if (typeof actual !== "string") return false;
      if (field === "entity_type") return isOtherTypeName(entity, actual);
      return (field === "qualified_name" || field === "parent_class") && plainPath(actual) === entity[field];
    },
  };
}

function mayBelongTo({ name, parent_class, qualified_name }: ExpectedEntity, owner: string): boolean {
  if (parent_class === undefined && qualified_name === undefined) return true;
  return parent_class === owner || `.${qualified_name}`.endsWith(`.${owner}.${name}`);
}

/** `kiln.(*Shelf).Load` and `kiln::Shelf<T>::Load(int)` are both `kiln.Shelf.Load`. */
function plainPath(shown: string): string {
  const receiverAt = shown.search(/(?<=\.)\(/);
  const outer = shown.slice(0, Math.max(0, receiverAt)).split(SEPARATOR).slice(0, -1);
  const { name, qualifiers } = splitName(shown.slice(Math.max(0, receiverAt)).replace(/^\*/, ""), SEPARATOR);
  // A tool may put the parent before a name that already holds it.
  if (outer.length > 0 && outer.at(-1) === qualifiers[0]) outer.pop();
  return [...outer, ...qualifiers, name].join(".");
}
