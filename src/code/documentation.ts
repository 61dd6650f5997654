// What code queries need of a language beyond its entities: where each doc comment stands, what its markup means, and
// how to take it out so that the code means what it did.

import type { Entity, ParseOptions } from "./entity.ts";
import type { Span } from "./syntax/source-text.ts";

/** Where an entity is written, from its first token after any decorators to its last. */
export interface Place extends Span {
  /** What its docstring was read from, in order. Only Go's has several parts, since directives may lie between. */
  comments: readonly Span[];
}

export interface PlacingOptions extends ParseOptions {
  /** Filled with each entity's place, in offsets of the source as it was passed in. */
  places?: Map<Entity, Place>;
}

/** A built-in handler, which can also say where it found each entity. */
export interface PlacingHandler {
  parse(source: string, options?: PlacingOptions): Entity[];
}

/** A range of a source to take out, and what the syntax needs in its place. */
export interface Cut extends Span {
  filler: string;
}

export interface DocStyle {
  /** Gives what takes one comment out of this source, or `undefined` for a comment that a compiler reads too. */
  cutterFor(source: string): (comment: Span) => Cut | undefined;
  /** A docstring with its inline markup as plain words. Lines stay as they are, and a blank one ends a paragraph. */
  plainText(docstring: string): string;
}

/** `cuts` are in order, and don't overlap. */
export function applyCuts(source: string, cuts: readonly Cut[]): string {
  let result = "";
  let copiedUpTo = 0;
  for (const { start, end, filler } of cuts) {
    result += source.slice(copiedUpTo, start) + filler;
    copiedUpTo = end;
  }
  return result + source.slice(copiedUpTo);
}
