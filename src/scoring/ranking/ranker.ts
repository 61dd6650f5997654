import path from "node:path";
import type { NoteStore } from "../../datasets/note-store.ts";
import { groupBy, lazy, memoize } from "../../io/collections.ts";
import { GigamindError } from "../../io/errors.ts";
import { isObject } from "../../io/json-values.ts";
import { normalizeWrittenPath, pathInside, resolveRealPath } from "../../io/paths.ts";
import type { Warning } from "../../io/warnings.ts";
import { stripNoteExtension } from "../../notes/names.ts";
import { excerpt, fold } from "../../text/fold.ts";
import { malformed } from "../run-system.ts";
import type { NoteRange } from "./metrics.ts";

export interface Ranking {
  /** The first `k` distinct notes. A path that names none stays as it came. */
  notes: string[];
  ranges: NoteRange[];
  /** The highest score. A result without one counts as certain. */
  confidence: number;
}

/** Turns what a system returns into rankings of the vault's notes, and keeps count of the paths that name none. */
export class Ranker {
  private readonly store: NoteStore;
  private readonly byStem: () => Map<string, string[]>;
  private readonly byFoldedName: () => Map<string, string[]>;
  private readonly unknown = new Set<string>();
  private hasNamedANote = false;

  private readonly noteOf = memoize((written: string): string => {
    const note = this.findRelative(written) ?? this.findFromAnywhere(written);
    if (note === undefined) this.unknown.add(written);
    else this.hasNamedANote = true;
    return note ?? written;
  });

  constructor(store: NoteStore) {
    const { notes } = store.vault;
    this.store = store;
    this.byStem = lazy(() => groupBy(notes, stripNoteExtension));
    this.byFoldedName = lazy(
      () => new Map([...groupBy(notes, (note) => fold(stripNoteExtension(note))), ...groupBy(notes, fold)]),
    );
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
        `None of the system's results names a note: it returned "${excerpt(first, 200)}".\nExpected a path in --notes, such as "${this.store.vault.notes[0]}".`,
      );
    }
    const others = this.unknown.size > 1 ? `, like ${this.unknown.size - 1} other path(s)` : "";
    return [
      { code: "unknown-note", file: excerpt(first, 200), message: `names no note and counts as a miss${others}` },
    ];
  }

  private findRelative(written: string): string | undefined {
    const exact = this.store.find(written);
    if (exact !== undefined) return exact;
    const relative = normalizeWrittenPath(written);
    return (this.byStem().get(relative) ?? this.byFoldedName().get(fold(relative)))?.[0];
  }

  /** An absolute path, or one from the working directory. */
  private findFromAnywhere(written: string): string | undefined {
    if (written.includes("\0")) return undefined;
    const { root } = this.store.vault;
    const inside = pathInside(root, path.resolve(written)) ?? pathInside(root, resolveRealPath(written));
    return inside ? this.findRelative(inside) : undefined;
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
