// Turning what the grammar has read into entities. The grammar notes only spans, and their text is cut out here, since
// most of what it reads is local to a function and gives no entity.

import type { Entity, EntityType } from "../entity.ts";
import { readDocComment } from "../syntax/docstring.ts";
import { addEntity, documentEntity, memberScope, type Scope } from "../syntax/listing.ts";
import type { Span } from "../syntax/source-text.ts";
import type { ScriptCursor } from "./cursor.ts";

/** Where a declaration stands, and what stands before its keyword or name. */
export interface Head {
  /** Absent in a function, a block or an expression, where nothing is an entity. */
  scope: Scope | undefined;
  /** The first token that is no decorator. */
  start: number;
  docComment: Span | undefined;
  decorators: Span[];
}

/** What an entity takes from a function, a method or an arrow function. */
export interface Callable {
  parameters: Span[];
  isAsync: boolean;
  /** Where the last token before the body ends. */
  signatureEnd: number;
  isArrow: boolean;
}

/**
 * Lists the declaration that runs from its head to the previous token, unless it is local.
 * Only a default export has no `name`.
 */
export function addDeclaration(
  cursor: ScriptCursor,
  head: Head,
  name: Span | undefined,
  type: EntityType,
  callable?: Callable,
): Entity | undefined {
  const { source } = cursor;
  const { scope, start } = head;
  if (!scope) return undefined;
  const signature = source.signatureOf(start, callable?.signatureEnd ?? cursor.previousEnd);
  const entity = addEntity(cursor, scope, { name: name ? source.textOfSpan(name) : "default", type, start, signature });
  documentEntity(cursor, entity, readDocComment(source, head.docComment));
  for (const decorator of head.decorators) entity.decorators.push(source.textOfSpan(decorator));
  if (callable) describeCallable(cursor, entity, callable);
  return entity;
}

export function describeCallable(cursor: ScriptCursor, entity: Entity, { parameters, isAsync }: Callable): void {
  for (const parameter of parameters) entity.parameters.push(cursor.source.textOfSpan(parameter));
  entity.is_async = isAsync;
}

/** A class or interface that is an entity, with the scope of its members. */
export interface ListedType {
  entity: Entity;
  members: Scope;
}

/** Lists the class or interface whose body starts at the current token, unless it is local. */
export function addType(
  cursor: ScriptCursor,
  head: Head,
  name: Span | undefined,
  type: "class" | "interface",
  bases: Span[],
): ListedType | undefined {
  const entity = addDeclaration(cursor, head, name, type);
  if (!entity || !head.scope) return undefined;
  entity.base_classes = bases.map((base) => cursor.source.textOfSpan(base));
  return { entity, members: memberScope(head.scope, entity.name) };
}
