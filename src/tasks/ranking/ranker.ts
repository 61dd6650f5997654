import { isAbsolute } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Corpus } from "../../corpus/corpus.ts";
import type { Range } from "../../corpus/spans.ts";
import { memoize, only } from "../../io/collections.ts";
import { GigamindError } from "../../io/errors.ts";
import { sha1 } from "../../io/hash.ts";
import { isObject } from "../../io/json-values.ts";
import { pathInside } from "../../io/paths.ts";
import type { Warning } from "../../io/warnings.ts";
import { malformed } from "../../systems/reply.ts";
import { countOf } from "../../text/counts.ts";
import { detach, excerpt, sliceWhole } from "../../text/fold.ts";
import type { StatedPassage } from "./passages.ts";
import { TwinNames } from "./twin-names.ts";

/** Of a name that fits no note, as it is stored. */
const MAX_UNKNOWN_LENGTH = 200;
/** No path or address is longer, and looking a name up takes time. */
const MAX_NAME_LENGTH = 8000;
/** Fewer empty replies than this may be chance. */
const TELLING_SILENCE = 5;
/** And so may fewer replies that are all the same. */
const TELLING_SAMENESS = 20;

export interface Ranking {
  /** The first `k` distinct notes. A path that names none stays as it came, or is cut short. */
  notes: string[];
  /** The first `k` results, however few notes they are from. */
  passages: StatedPassage[];
  /** The highest score. A result without one counts as certain. */
  confidence: number;
}

/** Turns what a system returns into rankings of the corpus's documents, and keeps count of the paths that name none. */
export class Ranker {
  readonly outsideFiles = new Map<string, string>();
  private readonly corpus: Corpus;
  private readonly unknown = new Set<string>();
  private readonly twins: TwinNames;
  private readonly overfetch: number;
  private hasNamedANote = false;
  /** Replies that were full, and whose chunks still left fewer than `k` notes. */
  private shortRankings = 0;
  /** The same for replies that had just the usual number of results, though they were asked for more. */
  private unextendedRankings = 0;
  private hasExtendedAReply = false;

  private readonly noteOf = memoize((written: string): string => {
    const name = written.trim();
    // A file's own name may have spaces around it.
    const note = (name === written ? undefined : this.corpus.find(written)) ?? this.corpus.identify(name);
    if (note !== undefined) {
      this.hasNamedANote = true;
      this.twins.add(note, name);
      if (isAbsolute(name) && pathInside(this.corpus.root, name) === undefined) this.outsideFiles.set(note, name);
      return note;
    }
    const stored = cutShort(name);
    this.unknown.add(stored);
    return stored;
  });

  /** Most results name no part of their note, and can share one passage. */
  private readonly wholeOf = memoize(
    (note: string): StatedPassage => ({ note, isKnown: !this.unknown.has(note), range: undefined, text: undefined }),
  );

  constructor(corpus: Corpus, overfetch: number) {
    this.corpus = corpus;
    this.overfetch = overfetch;
    this.twins = new TwinNames(corpus.root);
  }

  rank(results: readonly unknown[], ignored: ReadonlySet<string>, k: number): Ranking {
    const notes = new Set<string>();
    const passages: StatedPassage[] = [];
    let confidence = -Infinity;
    for (const result of results) {
      const { note: written, score, start, end, text } = readResult(result);
      const note = this.noteOf(written.length > MAX_NAME_LENGTH ? cutShort(written.trim()) : written);
      if (notes.size === k && !notes.has(note)) break;
      if (ignored.has(note)) continue;
      notes.add(note);
      confidence = Math.max(confidence, score ?? Infinity);
      if (passages.length === k) continue;
      const range = typeof start === "number" ? { start, end: end as number } : undefined;
      passages.push(...passagesOf(this.wholeOf(note), range, text).slice(0, k - passages.length));
    }
    const hasMoreNotes = notes.size < Math.min(k, this.corpus.paths().length - ignored.size);
    const usual = k + ignored.size;
    if (hasMoreNotes && results.length >= usual * this.overfetch) this.shortRankings++;
    else if (hasMoreNotes && results.length === usual) this.unextendedRankings++;
    this.hasExtendedAReply ||= results.length > usual;
    return { notes: [...notes], passages, confidence };
  }

  /** A warning about unknown paths; or an error if no path was known, since a score of 0 would then mislead. */
  checkPaths(): Warning[] {
    const [first] = this.unknown;
    if (first === undefined) return [];
    if (!this.hasNamedANote) {
      throw new GigamindError(
        `None of the system's results names a note: it returned "${excerpt(first, 200)}".\nExpected a path in --${this.corpus.type.option}, such as "${this.corpus.paths()[0]}".`,
      );
    }
    const others = this.unknown.size > 1 ? `, like ${this.unknown.size - 1} other path(s)` : "";
    const fitting = this.corpus.findNamed(first).length;
    const message =
      fitting > 1
        ? `fits ${fitting} notes and counts as a miss${others}; return each note's whole path`
        : `names no note and counts as a miss${others}`;
    return [{ code: "unknown-note", file: excerpt(first, 200), message }];
  }

  /** An empty index or a misspelt field makes an engine find nothing, and report no error. */
  checkSilence(answerable: number): Warning[] {
    if (this.hasNamedANote || answerable < TELLING_SILENCE) return [];
    const message =
      "returned nothing for any request; check that it has indexed these files, is sent the query, and doesn't need all its words";
    return [{ code: "no-results", file: "--system", message }];
  }

  /** Many engines list their first documents when the query is in a field that they don't know. */
  checkSameness(items: readonly { query: string; results: readonly string[] }[]): Warning[] {
    const first = items[0]?.results ?? [];
    if (first.length === 0 || !items.every(({ results }) => isDeepStrictEqual(results, first))) return [];
    if (new Set(items.map(({ query }) => query)).size < TELLING_SAMENESS) return [];
    const message =
      "returned the same notes for every request; check that it is sent the query, under the name that it expects";
    return [{ code: "same-results", file: "--system", message }];
  }

  /** Such a system is scored on fewer notes than its rivals, though it may have had more to give. */
  checkChunks(k: number): Warning[] {
    // A note and its copy look like two chunks.
    if (this.twins.warning) return [this.twins.warning];
    const ignoresOverfetch = this.unextendedRankings > 0 && !this.hasExtendedAReply;
    const count = ignoresOverfetch ? this.unextendedRankings : this.shortRankings;
    if (count === 0) return [];
    const advice = ignoresOverfetch
      ? "--overfetch brought no more, so check that the system is sent {k}"
      : `ask for more with --overfetch ${this.overfetch * 4}, or write more to a run file`;
    const message = `${countOf(count, "reply", "replies")} had several chunks of one note, which left fewer than ${k} notes to score; ${advice}`;
    return [{ code: "few-notes", file: "--k", message }];
  }
}

/** A list of texts, as an engine's highlights are, is a passage for each. */
function passagesOf(whole: StatedPassage, range: Range | undefined, text: unknown): StatedPassage[] {
  if (!range && typeof text !== "string" && !Array.isArray(text)) return [whole];
  const quotes = [text].flat().filter((quote): quote is string => typeof quote === "string" && quote.trim() !== "");
  if (range) return [{ ...whole, range, text: only(quotes) }];
  return quotes.length > 0 ? quotes.map((quote) => ({ ...whole, text: quote })) : [{ ...whole, isEmpty: true }];
}

/** Two long names that start alike stay two, so that each takes up its rank. */
function cutShort(name: string): string {
  if (name.length <= MAX_UNKNOWN_LENGTH) return name;
  const mark = `…${sha1(name).slice(0, 8)}`;
  return detach(sliceWhole(name, 0, MAX_UNKNOWN_LENGTH - mark.length) + mark);
}

function readResult(result: unknown): {
  note: string;
  score?: number | null;
  start?: number | null;
  end?: number | null;
  text?: unknown;
} {
  if (typeof result === "string") return { note: result };
  if (!isObject(result) || typeof result.note !== "string")
    throw malformed('a path or {"note": path} for each result', result);
  const { score, start, end } = result;
  if (score !== undefined && score !== null && (typeof score !== "number" || Number.isNaN(score)))
    throw malformed('a number for "score"', result);
  const hasRange = (start ?? end ?? undefined) !== undefined;
  if (hasRange && [start, end].some((place) => place === undefined || place === null))
    throw malformed(`both "start" and "end", or neither, in each result`, result);
  if (
    hasRange &&
    !(Number.isInteger(start) && Number.isInteger(end) && 0 <= Number(start) && Number(start) <= Number(end))
  ) {
    throw malformed('whole numbers with "start" ≤ "end"', result);
  }
  return result as { note: string };
}
