import type { Corpus } from "../../corpus/corpus.ts";
import { memoize } from "../../io/collections.ts";
import { GigamindError } from "../../io/errors.ts";
import { isObject } from "../../io/json-values.ts";
import type { Warning } from "../../io/warnings.ts";
import type { NoteRange } from "../../metrics/ranking/judged-ranking.ts";
import { malformed } from "../../systems/reply.ts";
import { excerpt } from "../../text/fold.ts";

export interface Ranking {
  /** The first `k` distinct notes. A path that names none stays as it came. */
  notes: string[];
  ranges: NoteRange[];
  /** The highest score. A result without one counts as certain. */
  confidence: number;
}

/** Turns what a system returns into rankings of the corpus's documents, and keeps count of the paths that name none. */
export class Ranker {
  private readonly corpus: Corpus;
  private readonly unknown = new Set<string>();
  private hasNamedANote = false;

  private readonly noteOf = memoize((written: string): string => {
    const note = this.corpus.identify(written);
    if (note === undefined) this.unknown.add(written);
    else this.hasNamedANote = true;
    return note ?? written;
  });

  constructor(corpus: Corpus) {
    this.corpus = corpus;
  }

  rank(results: readonly unknown[], ignored: ReadonlySet<string>, k: number): Ranking {
    const notes = new Set<string>();
    const ranges: NoteRange[] = [];
    let confidence = -Infinity;
    for (const result of results) {
      const { note: written, score, start, end } = readResult(result);
      const note = this.noteOf(written);
      if (notes.size === k && !notes.has(note)) break;
      if (ignored.has(note)) continue;
      notes.add(note);
      confidence = Math.max(confidence, score ?? Infinity);
      if (typeof start === "number") ranges.push({ note, start, end: end as number });
    }
    return { notes: [...notes], ranges, confidence };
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
    return [
      { code: "unknown-note", file: excerpt(first, 200), message: `names no note and counts as a miss${others}` },
    ];
  }
}

function readResult(result: unknown): {
  note: string;
  score?: number | null;
  start?: number | null;
  end?: number | null;
} {
  if (typeof result === "string") return { note: result };
  if (!isObject(result) || typeof result.note !== "string")
    throw malformed('a path or {"note": path} for each result', result);
  const { score, start, end } = result;
  if (score !== undefined && score !== null && (typeof score !== "number" || Number.isNaN(score)))
    throw malformed('a number for "score"', result);
  const hasRange = (start ?? end ?? undefined) !== undefined;
  if (
    hasRange &&
    !(Number.isInteger(start) && Number.isInteger(end) && 0 <= Number(start) && Number(start) <= Number(end))
  ) {
    throw malformed('whole numbers with "start" ≤ "end"', result);
  }
  return result as { note: string };
}
