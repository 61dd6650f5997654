// What a parser makes: a list of entities, and at most one warning.

import type { PlacingOptions } from "../documentation.ts";
import type { Entity, EntityType, ParseOptions, ParseWarning } from "../entity.ts";
import type { Cursor } from "./cursor.ts";
import { Fault, tooDeep } from "./fault.ts";
import { END } from "./lexicon.ts";
import type { Span } from "./source-text.ts";

/** What has been found in one file so far. */
interface Listing {
  readonly entities: Entity[];
  /** Only the first is reported, since later ones mostly follow from it. */
  firstFault: Fault | undefined;
  /** How many syntax errors the parser has gone on after. */
  recoveries: number;
  /** Recovery never goes back before this offset, or it would list an entity twice. */
  settledOffset: number;
}

/** A place in which declarations are entities: the file, a namespace or the body of a type. */
export interface Scope {
  /** The same for all scopes of a file. */
  listing: Listing;
  /** What qualified names start with here, such as `kiln.Shelf.` */
  prefix: string;
  parentClass: string | null;
}

export interface Reading {
  entities: Entity[];
  warning: ParseWarning | undefined;
}

interface Declaration {
  name: string;
  type: EntityType;
  /** The offset of its first token after any decorators. */
  start: number;
  signature: string;
}

/** Runs a grammar's top rule over a whole file. A fault ends the reading, and what was listed before it is kept. */
export function readEntities<LanguageCursor extends Cursor>(
  cursor: LanguageCursor,
  parseFile: (cursor: LanguageCursor, scope: Scope) => void,
  { modulePath, places }: PlacingOptions = {},
): Reading {
  if (places) cursor.places = new Map();
  const listing: Listing = { entities: [], firstFault: undefined, recoveries: 0, settledOffset: 0 };
  try {
    cursor.restartAt(0);
    parseFile(cursor, { listing, prefix: modulePath ? `${modulePath}.` : "", parentClass: null });
  } catch (thrown) {
    // The nesting limit fits the usual stack, but the caller may have used up most of it.
    const fault = thrown instanceof RangeError ? tooDeep(cursor.start, "nested too deeply for the stack") : thrown;
    if (!(fault instanceof Fault)) throw fault;
    listing.firstFault ??= fault;
  }
  const { source } = cursor;
  for (const [entity, place] of cursor.places ?? []) {
    places?.set(entity, { comments: place.comments.map((span) => source.asSaved(span)), ...source.asSaved(place) });
  }
  const { entities, firstFault } = listing;
  return { entities, warning: firstFault && warningOf(cursor, firstFault) };
}

function warningOf(cursor: Cursor, { code, offset, message }: Fault): ParseWarning {
  // A fault at the end of the file is on its last line, not after it.
  return { code, line: cursor.source.lineAt(Math.min(offset, cursor.text.length - 1)), message };
}

/** Hands a reading to the caller of a handler's `parse`. */
export function deliver({ entities, warning }: Reading, options: ParseOptions | undefined): Entity[] {
  if (warning) options?.onWarning?.(warning);
  return entities;
}

/** The scope inside the type `typeName`. */
export function memberScope(outer: Scope, typeName: string): Scope {
  return { listing: outer.listing, prefix: `${outer.prefix}${typeName}.`, parentClass: typeName };
}

/**
 * Lists an entity that ends at the previous token. The caller fills in the other fields.
 *
 * A declaration with a body is listed before the body is parsed, and gets its end afterwards. That puts a class
 * before its methods, and keeps the entity if its body has an error.
 */
export function addEntity(cursor: Cursor, scope: Scope, { name, type, start, signature }: Declaration): Entity {
  const entity: Entity = {
    name,
    entity_type: type,
    qualified_name: scope.prefix + name,
    line_start: cursor.source.lineAt(start),
    line_end: cursor.previousLine(),
    signature,
    docstring: null,
    parent_class: scope.parentClass,
    decorators: [],
    base_classes: [],
    parameters: [],
    is_async: false,
    is_static: false,
    enum_members: [],
  };
  scope.listing.entities.push(entity);
  scope.listing.settledOffset = cursor.previousEnd;
  cursor.places?.set(entity, { start, end: cursor.previousEnd, comments: [] });
  return entity;
}

/** Says where an entity ends, once its body has been parsed. */
export function endEntity(cursor: Cursor, entity: Entity, end = cursor.previousEnd): void {
  entity.line_end = cursor.source.lineAt(end - 1);
  const place = cursor.places?.get(entity);
  if (place) place.end = end;
}

/** Ends a class whose members have been parsed: at its `}`, or at the last token if that is lost. */
export function endClass(cursor: Cursor, entity: Entity): void {
  endEntity(cursor, entity, cursor.at(END) ? cursor.previousEnd : cursor.end);
}

/** An entity's docstring, and the comments that it was read from. */
export interface Documented {
  docstring: string | null;
  comments: readonly Span[];
}

export const UNDOCUMENTED: Documented = { docstring: null, comments: [] };

export function documentEntity(cursor: Cursor, entity: Entity, { docstring, comments }: Documented): void {
  entity.docstring = docstring;
  const place = cursor.places?.get(entity);
  if (place) place.comments = comments;
}
