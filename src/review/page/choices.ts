// The notes that could answer the open question, and the one of them that is shown.
import type { Candidate, NoteView, Pool, Row } from "../protocol.ts";
import { api } from "./api.ts";

export class Choices {
  /** It only grows, so a note keeps its number while answers change and slow systems reply. */
  readonly list: Candidate[] = [];
  /** Absent until the first candidates are there. */
  pool: Pool | undefined;
  shownPath: string | undefined;
  /** The shown note, or why it can't be read. Absent while it loads. */
  view: NoteView | { error: string } | undefined;
  /** Which of the shown note's matches is in view. */
  private match = 0;
  private row: Row;
  private isClosed = false;
  private readonly onChange: () => void;

  /** `firstPool` may have been asked for ahead of time. */
  constructor(row: Row, firstPool: Promise<Pool>, onChange: () => void) {
    this.row = row;
    this.onChange = onChange;
    this.follow(row);
    void this.gather(firstPool);
  }

  /** Takes in the record after a change. */
  follow(row: Row): void {
    this.row = row;
    for (const path of row.answers) this.include({ path, title: path, snippet: [], ranks: [] });
    if (this.shownPath === undefined) this.show(row.spans[0]?.note_path ?? this.list[0]?.path);
  }

  include(candidate: Candidate): void {
    if (!this.list.some(({ path }) => path === candidate.path)) this.list.push(candidate);
  }

  show(path: string | undefined): void {
    if (path === undefined || path === this.shownPath) return;
    this.shownPath = path;
    this.view = undefined;
    this.match = 0;
    const near = this.row.spans.find(({ note_path }) => note_path === path)?.start ?? 0;
    void api
      .note(path, this.row.query, near)
      .catch((error: Error) => ({ error: error.message }))
      .then((view) => {
        if (this.shownPath !== path) return;
        this.view = view;
        this.onChange();
      });
  }

  showNext(step: number): void {
    const index = this.list.findIndex(({ path }) => path === this.shownPath);
    this.show(this.list.at((index + step) % this.list.length)?.path);
  }

  note(): NoteView | undefined {
    return this.view && "nodes" in this.view ? this.view : undefined;
  }

  showNextMatch(step: number): void {
    this.match += step;
  }

  /** The index of the passage that is pointed out in the shown note. */
  passage(): number {
    const matches = this.note()?.matches ?? [];
    return matches.at(this.match % matches.length) ?? 0;
  }

  close(): void {
    this.isClosed = true;
  }

  private async gather(coming: Promise<Pool>): Promise<void> {
    const pool = await coming.catch((error: Error): Pool => ({ candidates: [], waiting: [], errors: [error.message] }));
    if (this.isClosed) return;
    for (const candidate of pool.candidates) {
      const index = this.list.findIndex(({ path }) => path === candidate.path);
      this.list[index < 0 ? this.list.length : index] = candidate;
    }
    this.pool = pool;
    this.follow(this.row);
    this.onChange();
    if (pool.waiting.length > 0) void this.gather(api.pool(this.row.id));
  }
}
