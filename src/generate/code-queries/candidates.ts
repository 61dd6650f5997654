// The queries that one file could give. Whether their text stands elsewhere too is decided later, for all files at once.

import { applyCuts, type Cut, type DocStyle, type Place, type PlacingHandler } from "../../code/documentation.ts";
import type { Entity, EntityType, ParseWarning } from "../../code/entity.ts";
import type { Range } from "../../corpus/spans.ts";
import { groupBy } from "../../io/collections.ts";
import type { Problem } from "../../io/warnings.ts";
import { detach } from "../../text/fold.ts";
import { findSentenceFault } from "./boilerplate.ts";
import { openingSentence } from "./opening-sentence.ts";

const QUERIED_TYPES: readonly EntityType[] = ["function", "method", "class"];
/** All that may stand above a comment that describes its file, and the blank line below one. */
const FILE_START = /^\ufeff?(?:#!.*)?\s*$/;
const BLANK_LINE = /[ \t]*(?:\r\n|\n|\r(?!\n))[ \t]*[\r\n]/y;

export interface Candidate {
  query: string;
  name: string;
  qualifiedName: string;
  type: EntityType;
  /** The entity in the original file. */
  range: Range;
  /** What takes its comment out. */
  cuts: Cut[];
}

export interface Proposal {
  candidates: Candidate[];
  /** A reason for each docstring that makes no query. */
  skipped: string[];
}

/** A file, and how to read its language. */
export interface Source {
  text: string;
  fileName: string;
  modulePath: string;
  handler: PlacingHandler;
  style: DocStyle;
}

export function proposeQueries(source: Source): Proposal | { problem: Problem } {
  const { entities, places, warning } = parse(source, source.text);
  // A comment can't be cut safely from a file that isn't understood.
  if (warning)
    return { problem: { code: warning.code, message: `no queries: line ${warning.line}: ${warning.message}` } };

  const cutter = source.style.cutterFor(source.text);
  const ownersOf = groupBy(places.values(), ({ comments }) => comments[0]?.start);
  const proposed = new Map<number, Candidate>();
  const skipped: string[] = [];
  for (const [index, entity] of entities.entries()) {
    if (entity.docstring === null || !QUERIED_TYPES.includes(entity.entity_type)) continue;
    const place = places.get(entity) as Place;
    const isShared = ownersOf.get(place.comments[0]?.start)?.length !== 1;
    const candidate = isShared ? "shared" : propose(source, entity, place, cutter);
    if (typeof candidate === "string") skipped.push(candidate);
    else proposed.set(index, candidate);
  }
  if (proposed.size === 0) return { candidates: [], skipped };

  const masked = parse(source, applyCuts(source.text, cutsOf(proposed.values())));
  if (masked.warning || outlineOf(masked.entities) !== outlineOf(entities)) {
    const message = "no queries: without its doc comments, it would not declare the same entities";
    return { problem: { code: "not-maskable", message } };
  }
  const candidates: Candidate[] = [];
  for (const [index, candidate] of proposed) {
    // A second doc comment above the first would take its place.
    if (masked.entities[index]?.docstring === null) candidates.push(candidate);
    else skipped.push("second-comment");
  }
  return { candidates, skipped };
}

/** In the order of the file. */
export function cutsOf(candidates: Iterable<{ cuts: readonly Cut[] }>): Cut[] {
  return [...candidates].flatMap(({ cuts }) => cuts).sort((a, b) => a.start - b.start);
}

/** Gives the reason if the entity's docstring makes no query. */
function propose(
  { text, style }: Source,
  entity: Entity,
  { start, end, comments }: Place,
  cutter: ReturnType<DocStyle["cutterFor"]>,
): Candidate | string {
  const query = openingSentence(entity.docstring as string, style);
  const fault = isFileHeader(text, comments) ? "boilerplate" : findSentenceFault(query);
  if (fault) return fault;
  const cuts = comments.map(cutter);
  if (!cuts.every((cut) => cut !== undefined)) return "read-by-compiler";
  return {
    query: detach(query),
    name: detach(entity.name),
    qualifiedName: detach(entity.qualified_name),
    type: entity.entity_type,
    range: { start, end },
    cuts,
  };
}

function isFileHeader(text: string, comments: readonly Range[]): boolean {
  BLANK_LINE.lastIndex = comments.at(-1)?.end ?? 0;
  return BLANK_LINE.test(text) && FILE_START.test(text.slice(0, comments[0]?.start));
}

interface Parsed {
  entities: Entity[];
  places: Map<Entity, Place>;
  warning: ParseWarning | undefined;
}

function parse({ handler, fileName, modulePath }: Source, text: string): Parsed {
  const places = new Map<Entity, Place>();
  const warnings: ParseWarning[] = [];
  const entities = handler.parse(text, { fileName, modulePath, places, onWarning: (found) => warnings.push(found) });
  return { entities, places, warning: warnings[0] };
}

/** All that a cut must leave as it was. */
function outlineOf(entities: readonly Entity[]): string {
  return JSON.stringify(entities.map((entity) => ({ ...entity, docstring: null, line_start: 0, line_end: 0 })));
}
