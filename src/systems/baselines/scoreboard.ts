import type { ScoredPostings, Term } from "./inverted-index.ts";
import { Leaders } from "./leaders.ts";

export interface RankedDocument {
  document: number;
  score: number;
}

/** Adds up the terms of one query, and keeps the best documents. */
export class Scoreboard {
  terms: readonly Term[] = [];
  /** By document: the sum of the scores of the terms that were added, and how many they are. */
  readonly sums: Float64Array;
  readonly termCounts: Int32Array;
  /** For the `openCount` documents that have any, where in the index each was first met. */
  readonly firstPlaces: Int32Array;
  openCount = 0;
  private readonly index: ScoredPostings;
  /** They go by the place in the index of their first term. */
  private readonly best: Leaders;

  constructor(index: ScoredPostings) {
    this.index = index;
    this.best = new Leaders(index.documentCount, (place, other) => this.winsTie(place, other));
    this.sums = new Float64Array(index.documentCount);
    this.termCounts = new Int32Array(index.documentCount);
    // `add` writes one past the list.
    this.firstPlaces = new Int32Array(index.documentCount + 1);
  }

  /** A document with a lower score would not be kept. */
  get bar(): number {
    return this.best.bar;
  }

  restart(terms: readonly Term[], k: number): void {
    this.terms = terms;
    this.best.restart(k);
  }

  add({ start, end }: Term): void {
    const { sums, termCounts, firstPlaces } = this;
    const { documents, scores } = this.index;
    let { openCount } = this;
    for (let place = start; place < end; place++) {
      const document = documents[place] as number;
      (sums[document] as number) += scores[place] as number;
      firstPlaces[openCount] = place;
      // One at a document's first term. A branch would be guessed wrong half the time.
      openCount += ((termCounts[document] as number)++ - 1) >>> 31;
    }
    this.openCount = openCount;
  }

  /** Offers every document that holds a term. */
  scoreAll(): void {
    for (const term of this.terms) this.add(term);
    const { sums, termCounts, firstPlaces, openCount } = this;
    const { documents } = this.index;
    for (let open = 0; open < openCount; open++) {
      const place = firstPlaces[open] as number;
      const document = documents[place] as number;
      this.offer(place, (sums[document] as number) * (termCounts[document] as number));
      // A second pass in `clear` would take a fifth longer.
      sums[document] = 0;
      termCounts[document] = 0;
    }
    this.openCount = 0;
  }

  offer(firstPlace: number, score: number): void {
    if (score >= this.best.bar) this.best.offer(firstPlace, score);
  }

  /** Forgets what was added. The best documents stay. */
  clear(): void {
    const { sums, termCounts, firstPlaces, openCount } = this;
    const { documents } = this.index;
    for (let open = 0; open < openCount; open++) {
      const document = documents[firstPlaces[open] as number] as number;
      sums[document] = 0;
      termCounts[document] = 0;
    }
    this.openCount = 0;
  }

  /** Best first. */
  listBest(): RankedDocument[] {
    const { ids, scores, count } = this.best;
    const ranked: RankedDocument[] = [];
    for (let rank = 0; rank < count; rank++)
      ranked.push({ document: this.index.documents[ids[rank] as number] as number, score: scores[rank] as number });
    return ranked;
  }

  /** As in MiniSearch, a tie goes to the earlier term of the query, then the earlier field, then the earlier document. */
  private winsTie(place: number, other: number): boolean {
    const { firstFields } = this.index;
    const byTerm = this.termAt(place) - this.termAt(other);
    return (byTerm || (firstFields[place] as number) - (firstFields[other] as number) || place - other) < 0;
  }

  private termAt(place: number): number {
    return this.terms.findIndex(({ start, end }) => start <= place && place < end);
  }
}
