// The page's copy of the dataset. Changes wait in one line, so that keys can be pressed faster than they are saved.
import type { Change, Edit, Listing, Row, Saved } from "../protocol.ts";
import { api } from "./api.ts";

export class Records {
  listing: Listing = { revision: "", dataset: "", rows: [], faults: [] };
  /** Counts the times that the dataset or the notes were found changed by something else than this page. */
  loads = 0;
  /** The changes that are not saved yet, each as the id of its record if it has one. */
  readonly unsaved: (string | undefined)[] = [];
  private readonly steps: number[] = [];
  private last: Promise<unknown> = Promise.resolve();

  find(id: string | undefined): Row | undefined {
    return this.listing.rows.find((row) => row.id === id);
  }

  refresh(looksAtNotes: boolean): Promise<void> {
    return this.inTurn(() => this.load(looksAtNotes));
  }

  /** `makeEdit` gets the record as this page's earlier changes leave it. A change from elsewhere makes the edit fail. */
  edit(shown: Row, makeEdit: (row: Row) => Edit): Promise<Saved> {
    const { id } = shown;
    const followsOwnChange = this.unsaved.some((other) => other === id || other === undefined);
    return this.save(id, () => {
      const row = (followsOwnChange && this.find(id)) || shown;
      return { type: "edit", id, version: row.version, edit: makeEdit(row) };
    });
  }

  paste(text: string): Promise<Saved> {
    return this.save(undefined, () => ({ type: "paste", text }));
  }

  undo(): Promise<Saved> {
    return this.save(undefined, () => {
      const step = this.steps.pop();
      if (step === undefined) throw new Error("There is nothing to undo.");
      return { type: "undo", step };
    });
  }

  private save(id: string | undefined, makeChange: () => Change): Promise<Saved> {
    this.unsaved.push(id);
    return this.inTurn(async () => {
      try {
        const saved = await api.change(makeChange());
        if (saved.step !== undefined) this.steps.push(saved.step);
        if (saved.from === this.listing.revision) this.patch(saved);
        else await this.load(false);
        return saved;
      } catch (error) {
        // Whatever stood in the way should be on the screen with the error.
        await this.load(false).catch(() => undefined);
        throw error;
      } finally {
        this.unsaved.shift();
      }
    });
  }

  private patch({ revision, changed }: Saved): void {
    const ids = new Set(changed.map(({ id }) => id));
    const rows = this.listing.rows.filter(({ id }) => !ids.has(id));
    for (const { index, row } of changed.toSorted((a, b) => a.index - b.index)) if (row) rows.splice(index, 0, row);
    this.listing = { ...this.listing, revision, rows };
  }

  private async load(looksAtNotes: boolean): Promise<void> {
    const listing = await api.listing(this.listing.revision, looksAtNotes);
    if (!listing) return;
    this.listing = listing;
    this.loads++;
  }

  private inTurn<T>(job: () => Promise<T>): Promise<T> {
    const done = this.last.then(job);
    this.last = done.catch(() => undefined);
    return done;
  }
}
