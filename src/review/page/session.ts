// All that the page shows is drawn from one session. Keys and buttons change it, and it calls `draw`.
import type { Edit, Pool, Row, Saved } from "../protocol.ts";
import { api } from "./api.ts";
import { Choices } from "./choices.ts";
import { ALL, createTextFilter, type Filter, TO_REVIEW } from "./filters.ts";
import { Records } from "./records.ts";

/** A key that is held down passes questions faster than this, and no system should be asked for those. */
const SETTLING_MS = 80;

/** What the keys do. `anchor` and `focus` are the first and the last passage that were selected. */
export type Mode =
  | { name: "browse" | "search" | "help" }
  | { name: "reword" | "paste"; draft: string }
  | { name: "span"; anchor: number; focus: number };

const BROWSE: Mode = { name: "browse" };

export class Session {
  readonly records = new Records();
  mode: Mode = BROWSE;
  filter: Filter = ALL;
  filterText = "";
  /** The rows that pass the filters. */
  visible: Row[] = [];
  index = 0;
  choices: Choices | undefined;
  notice: { text: string; tone: "good" | "bad" } | undefined;

  private currentId: string | undefined;
  /** Rows that were changed stay until another filter is chosen, so that the list doesn't move while it is worked on. */
  private readonly touched = new Set<string>();
  private choicesKey = "";
  private ahead: { key: string; pool: Promise<Pool> } | undefined;
  private movedAt = 0;
  private readonly draw: () => void;

  constructor(draw: () => void) {
    this.draw = draw;
  }

  get current(): Row | undefined {
    return this.visible[this.index];
  }

  async start(): Promise<void> {
    await this.report(this.records.refresh(true), () => {
      this.currentId = this.records.listing.rows.find(TO_REVIEW.takes)?.id;
    });
  }

  /** Takes in changes from elsewhere, unless something is being typed or selected that they could pull away. */
  async refresh(looksAtNotes: boolean): Promise<void> {
    if (this.mode.name !== "browse") return;
    const { loads } = this.records;
    const failure: Error | undefined = await this.records.refresh(looksAtNotes).then(
      () => undefined,
      (error) => error,
    );
    if (failure) this.tell(failure.message, "bad");
    else if (loads !== this.records.loads) this.update();
  }

  open(id: string | undefined): void {
    this.currentId = id ?? this.currentId;
    this.enter(BROWSE);
  }

  move(step: number): void {
    this.open(this.visible[Math.max(0, Math.min(this.visible.length - 1, this.index + step))]?.id);
  }

  setFilter(filter: Filter, text: string): void {
    [this.filter, this.filterText, this.currentId, this.index] = [filter, text, undefined, 0];
    this.touched.clear();
    this.enter(BROWSE);
  }

  enter(mode: Mode = BROWSE): void {
    this.mode = mode;
    this.notice = undefined;
    this.update();
  }

  tell(text: string, tone: "good" | "bad" = "good"): void {
    this.notice = { text, tone };
    this.update();
  }

  /** Doesn't wait for the server. If the edit fails, its question comes back, in `modeOnFailure`. */
  edit(makeEdit: (row: Row) => Edit, modeOnFailure = BROWSE): void {
    const row = this.current;
    if (!row) return;
    this.touched.add(row.id);
    this.records.edit(row, makeEdit).then(
      () => this.update(),
      (error: Error) => {
        this.reveal(row.id);
        this.mode = modeOnFailure;
        this.tell(error.message, "bad");
      },
    );
    this.enter(BROWSE);
  }

  paste(text: string): void {
    const showAdded = ({ changed }: Saved): void => {
      this.reveal(...changed.map(({ id }) => id));
      this.enter(BROWSE);
      this.tell(changed.length > 0 ? `Saved ${changed.length}.` : "The dataset has all of these already.");
    };
    void this.report(this.records.paste(text), showAdded);
  }

  undo(): void {
    void this.report(this.records.undo(), ({ changed }) => {
      this.reveal(...changed.flatMap(({ row }) => row?.id ?? []));
      this.tell("Undone.");
    });
  }

  /** Brings the list and the open question up to date with the records, and draws. */
  update(): void {
    const hasText = createTextFilter(this.filterText);
    const isVisible = (row: Row): boolean => this.touched.has(row.id) || (this.filter.takes(row) && hasText(row));
    this.visible = this.records.listing.rows.filter(isVisible);
    const found = this.visible.findIndex(({ id }) => id === this.currentId);
    this.index = found >= 0 ? found : Math.max(0, Math.min(this.index, this.visible.length - 1));
    this.currentId = this.current?.id;
    this.updateChoices();
    this.draw();
  }

  private updateChoices(): void {
    const row = this.current;
    const key = row ? this.keyOf(row) : "";
    if (key !== this.choicesKey) {
      this.choices?.close();
      this.choicesKey = key;
      this.choices = row && new Choices(row, this.askPool(row, key), this.draw);
    }
    if (row) this.choices?.follow(row);
  }

  /** Also asks for the next question's, so that those are there when it comes up. */
  private async askPool({ id }: Row, key: string): Promise<Pool> {
    const isHurried = performance.now() - this.movedAt < SETTLING_MS;
    this.movedAt = performance.now();
    if (isHurried) await new Promise((resolve) => setTimeout(resolve, SETTLING_MS));
    if (key !== this.choicesKey) return { candidates: [], waiting: [], errors: [] };
    const pool = await (this.ahead?.key === key ? this.ahead.pool : api.pool(id));
    const next = this.visible[this.index + 1];
    if (next && key === this.choicesKey) {
      this.ahead = { key: this.keyOf(next), pool: api.pool(next.id) };
      // It is reported if that question is opened.
      this.ahead.pool.catch(() => undefined);
    }
    return pool;
  }

  private keyOf({ id, query }: Row): string {
    return JSON.stringify([id, query, this.records.loads]);
  }

  /** Opens the first of these rows, whatever the filters. */
  private reveal(...ids: string[]): void {
    for (const id of ids) this.touched.add(id);
    this.currentId = ids[0] ?? this.currentId;
  }

  private async report<T>(job: Promise<T>, onSuccess: (value: T) => void): Promise<void> {
    this.draw();
    await job.then(onSuccess, (error: Error) => this.tell(error.message, "bad"));
    this.update();
  }
}
