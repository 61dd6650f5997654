// Finds the mapping from a system's first replies, by trying every field of every list on the corpus.
import { CHUNK_NUMBER } from "../../corpus/written-name.ts";
import { isObject } from "../../io/json-values.ts";
import { listAt, type Mapping, nameAt, valueAt, WHOLE } from "./mapping.ts";

/** Bounds on how much of a reply is looked at, since it may be huge. */
const MAX_DEPTH = 6;
const MAX_KEYS = 200;
const MAX_RESULTS = 20;
const MAX_ROW_LENGTH = 10;
const MAX_NAME_LENGTH = 2000;
/** A field that names notes less often than this does so by chance. */
const LEAST_SHARE = 0.5;
/** Two fields that name different notes this often don't mean the same thing. */
const DISAGREEMENT = 0.25;

const USUAL_LIST = /(?:^|\.)(?:hits|results?|matches|items|docs|documents|data|points|chunks|passages)$/i;
const USUAL_NAME = /(?:^|[._])(?:note|(?:file_?)?(?:path|name)|file|ur[li]|href|location|slug|source|id)$/i;
const USUAL_SCORE =
  /(?:^|\.)[_@]?(?:search\.)?(?:(?:ranking|relevance|similarity)_?)?score$|^(?:similarity|relevance)$/i;
const LIKE_A_PATH = /[/\\]|\.\w{1,8}(?:#.*)?$/;

export const NO_FIELD = "no field names notes";

export type Identify = (name: string) => string | undefined;
export type FoundMapping = Mapping & { list: string; note: string };
type Outcome = { mapping: FoundMapping } | { problem: string };

interface Candidate {
  list: string;
  note: string;
  /** For each reply, the note that each of its results names by this field. */
  named: (string | undefined)[][];
  share: number;
  /** How many of its values end in a note's path, and how many are that very path. */
  wholePaths: number;
  exactPaths: number;
  /** How much its keys and values look like what is sought. The list's key counts most. */
  likeness: number;
}

/** `given` is the part of the mapping that the user wrote. Says why, if there is no one answer. */
export function findMapping(replies: readonly unknown[], given: Mapping, identify: Identify): Outcome {
  // A chunk's id is often made from a file's name without its folder, so any other field is surer.
  const outcome = tryMappings(replies, given, (name) => (CHUNK_NUMBER.test(name) ? undefined : identify(name)));
  return "problem" in outcome && outcome.problem === NO_FIELD ? tryMappings(replies, given, identify) : outcome;
}

function tryMappings(replies: readonly unknown[], given: Mapping, identify: Identify): Outcome {
  const lists = given.list ? [given.list] : unique(replies.flatMap((reply) => listListPaths(reply)));
  const tryLists = (paths: string[]): Candidate[] => paths.flatMap((list) => tryFields(replies, list, given, identify));
  let tried = tryLists(lists);
  // A reply may be one bare result. It has to give a path, or an echo of the query would pass for a title.
  if (!given.list && !tried.some(namesNotes))
    tried = [...tried, ...tryLists([WHOLE]).filter(({ likeness }) => likeness >= 2)];
  const fitting = keepFullest(tried.filter(namesNotes)).sort((a, b) => b.likeness - a.likeness || b.share - a.share);
  const [best] = fitting;
  if (!best) return { problem: NO_FIELD };
  const rival = fitting.find((other) => other.likeness === best.likeness && disagree(best, other));
  if (rival) return { problem: `both ${describe(best)} and ${describe(rival)} name notes, and not the same ones` };
  // Of the fields that say the same, the surest: a title or an address may fit two notes where a path can't.
  const alike = fitting.filter((other) => other.list === best.list && !disagree(best, other));
  const { list, note } =
    alike.sort(
      (a, b) =>
        b.share - a.share ||
        b.wholePaths - a.wholePaths ||
        isCalledPath(b) - isCalledPath(a) ||
        b.exactPaths - a.exactPaths,
    )[0] ?? best;
  return { mapping: { list, note, ...findDetails(resultsOf(replies, list).flat()), ...given } };
}

/** The path of each list in a reply. A list that is another's only item counts too: some engines answer in batches. */
export function listListPaths(value: unknown, keys: readonly string[] = []): string[] {
  const own = Array.isArray(value) ? [keys.join(".") || WHOLE] : [];
  return [...own, ...childrenOf(value, keys).flatMap(([key, child]) => listListPaths(child, [...keys, key]))];
}

function listValuePaths(value: unknown, keys: readonly string[] = []): string[] {
  if (typeof value === "string" || typeof value === "number") return [keys.join(".") || WHOLE];
  return childrenOf(value, keys).flatMap(([key, child]) => listValuePaths(child, [...keys, key]));
}

function childrenOf(value: unknown, keys: readonly string[]): [string, unknown][] {
  const canEnter = keys.length < MAX_DEPTH && (isObject(value) || (Array.isArray(value) && value.length === 1));
  return canEnter ? Object.entries(value as object).slice(0, MAX_KEYS) : [];
}

/** A result may be a row such as `[path, score]`. A batch's list has items of one type. */
function listFields(result: unknown): string[] {
  const isRow =
    Array.isArray(result) && result.length <= MAX_ROW_LENGTH && new Set(result.map((item) => typeof item)).size > 1;
  return listValuePaths(isRow ? { ...result } : result);
}

function resultsOf(replies: readonly unknown[], list: string): unknown[][] {
  return replies.map((reply) => listAt(reply, list)?.slice(0, MAX_RESULTS) ?? []);
}

function tryFields(replies: readonly unknown[], list: string, given: Mapping, identify: Identify): Candidate[] {
  const results = resultsOf(replies, list);
  const all = results.flat();
  const fields = given.note ? [given.note] : unique(all.flatMap(listFields)).slice(0, MAX_KEYS);
  return fields.map((note) => {
    const noteOf = (result: unknown): string | undefined => {
      const name = nameAt(result, note)?.trim();
      return name && name.length <= MAX_NAME_LENGTH ? identify(name) : undefined;
    };
    const named = results.map((ofReply) => ofReply.map(noteOf));
    const share = named.flat().filter((path) => path !== undefined).length / all.length;
    const paths = all.filter((result) => LIKE_A_PATH.test(nameAt(result, note) ?? ""));
    const likeness = 4 * Number(USUAL_LIST.test(list)) + 2 * Number(paths.length * 2 > all.length);
    const count = (fits: (name: string, path: string) => boolean): number =>
      named.flat().filter((path, at) => path !== undefined && fits(nameAt(all[at], note) ?? "", path)).length;
    const [wholePaths, exactPaths] = [count((name, path) => name.endsWith(path)), count((name, path) => name === path)];
    return { list, note, named, share, wholePaths, exactPaths, likeness: likeness + Number(USUAL_NAME.test(note)) };
  });
}

/**
 * A list with one item may be a batch, or one result. So a field has two readings, such as `0.source` in the list
 * `metadatas` and `source` in `metadatas.0`. The right one names more notes in the other replies.
 */
function keepFullest(candidates: readonly Candidate[]): Candidate[] {
  const keysOf = ({ list, note }: Candidate): string =>
    `${list}.${note}`
      .split(".")
      .filter((key) => key && key !== "0")
      .join();
  const countOf = ({ named }: Candidate): number => named.flat().filter(Boolean).length;
  return candidates.filter(
    (one) => !candidates.some((other) => keysOf(other) === keysOf(one) && countOf(other) > countOf(one)),
  );
}

/** While the first results lie at the top, only its key tells a path from a file's name. */
function isCalledPath({ note }: Candidate): number {
  return Number(/path$/i.test(note));
}

function namesNotes({ share }: Candidate): boolean {
  return share >= LEAST_SHARE;
}

function disagree(a: Candidate, b: Candidate): boolean {
  const pairs = a.named.flatMap((notes, reply) => notes.map((note, rank) => [note, b.named[reply]?.[rank]]));
  const known = pairs.filter((pair) => !pair.includes(undefined));
  return known.filter(([one, other]) => one !== other).length > known.length * DISAGREEMENT;
}

/** A passage is taken only from fields with our own names for it: a `snippet` may be marked up, or a `line` no range. */
function findDetails(results: readonly unknown[]): Mapping {
  const allAre = (type: string, path: string): boolean =>
    results.every((result) => typeof valueAt(result, path) === type);
  const score = listValuePaths(results[0])
    .filter((path) => USUAL_SCORE.test(path) && allAre("number", path))
    .sort((a, b) => a.split(".").length - b.split(".").length)[0];
  return {
    ...(score !== undefined && { score }),
    ...(allAre("string", "text") && { text: "text" }),
    ...(allAre("number", "start") && allAre("number", "end") && { start: "start", end: "end" }),
  };
}

function describe({ list, note }: Candidate): string {
  return `"${note}" in the list "${list}"`;
}

function unique(values: readonly string[]): string[] {
  return [...new Set(values)];
}
