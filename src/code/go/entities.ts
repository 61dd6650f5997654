import type { Entity, EntityType } from "../entity.ts";
import { addEntity, type Documented, documentEntity, type Scope } from "../syntax/listing.ts";
import type { GoCursor } from "./cursor.ts";
import { documentationBetween } from "./doc-comment.ts";

/** The blank identifier, which declares nothing. */
export const BLANK = "_";

/** What is known of a declaration before its name is read. */
export interface Head {
  /** Where its first line is. */
  start: number;
  documented: Documented;
}

/** The head of a declaration that starts at the current token. */
export function headAt(cursor: GoCursor): Head {
  return { start: cursor.start, documented: documentationBetween(cursor.source, cursor.previousEnd, cursor.start) };
}

/** Lists the declaration that ends at the previous token. */
export function addDeclaration(
  cursor: GoCursor,
  scope: Scope,
  head: Head,
  { name, type, signature }: { name: string; type: EntityType; signature: string },
): Entity {
  const entity = addEntity(cursor, scope, { name, type, start: head.start, signature });
  documentEntity(cursor, entity, head.documented);
  // Nothing named `_` is an entity, nor are its methods. The caller may fill it in all the same.
  if (name === BLANK || scope.parentClass === BLANK) scope.listing.entities.pop();
  return entity;
}
