// Go has no enums, but by custom a type and a group of its constants that count with `iota` make one:
//
//   type Color int
//   const ( Red Color = iota; Green )
//
// The constants may come before the type, so they are collected during the parse and matched to types after it.

import type { Entity } from "../entity.ts";
import { NO_TOKEN } from "../syntax/lexicon.ts";
import type { Scope } from "../syntax/listing.ts";
import type { GoCursor } from "./cursor.ts";
import { BLANK } from "./entities.ts";
import { parseSpecs, parseValueSpec, type ValueSpec } from "./specs.ts";

/** The names of the constants that may be enum members, by the name of their type. */
export type EnumMembers = Map<string, string[]>;

/** A `const` declaration. If it uses `iota`, its constants are added to `members`. */
export function parseConstants(cursor: GoCursor, scope: Scope, members: EnumMembers): void {
  const { start } = cursor;
  const specs: ValueSpec[] = [];
  parseSpecs(cursor, (head) => specs.push(parseValueSpec(cursor, scope, head)));
  if (!usesIota(cursor, start)) return;
  let typeName = "";
  for (const spec of specs) {
    typeName = spec.typeName ?? typeName;
    for (const name of spec.names) {
      if (name === BLANK) continue;
      const known = members.get(typeName);
      if (known) known.push(name);
      else members.set(typeName, [name]);
    }
  }
}

/** Whether `iota` is a token between `start` and the cursor. It may lie in a skimmed group, so this scans again. */
function usesIota(cursor: GoCursor, start: number): boolean {
  // Finding the letters is not enough, as they may be in a comment or a longer name. Not finding them is.
  if (!cursor.text.slice(start, cursor.previousEnd).includes("iota")) return false;
  const afterDeclaration = cursor.mark();
  cursor.setToken(NO_TOKEN, start, start);
  while (cursor.end < afterDeclaration.previousEnd && !cursor.at("iota")) cursor.next();
  const isFound = cursor.at("iota");
  cursor.reset(afterDeclaration);
  return isFound;
}

/** Turns each type alias that has members into an enum. */
export function markEnums(entities: Entity[], members: EnumMembers): void {
  for (const entity of entities) {
    const names = entity.entity_type === "type_alias" ? members.get(entity.name) : undefined;
    if (!names) continue;
    entity.entity_type = "enum";
    entity.enum_members = names;
  }
}
