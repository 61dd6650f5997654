import type { ScoredPostings, Term } from "./inverted-index.ts";
import { Leaders } from "./leaders.ts";

export interface RankedDocument {
  document: number;
  score: number;
}

/** Adds up one query's scores, for all documents at once or for some at a time, and keeps the best. */
export class Scoreboard {
  private readonly index: ScoredPostings;
  /** They go by the place in the index where they were first met. */
  private readonly best: Leaders;
  private terms: readonly Term[] = [];
  /** By document: the sum of its terms' scores, and how many they are. All are 0 after `settle` or `sweep`. */
  private readonly sums: Float64Array;
  private readonly termCounts: Int32Array;
  /** Where in the index each document that is being added up was first met: as a list, or in a sweep by document. */
  private readonly firstPlaces: Int32Array;
  private openCount = 0;

  constructor(index: ScoredPostings) {
    this.index = index;
    this.best = new Leaders(index.documentCount, (place, other) => this.winsTie(place, other));
    this.sums = new Float64Array(index.documentCount);
    this.termCounts = new Int32Array(index.documentCount);
    this.firstPlaces = new Int32Array(index.documentCount);
  }

  /** A document with a lower score would not be kept. */
  get bar(): number {
    return this.best.bar;
  }

  restart(terms: readonly Term[], k: number): void {
    this.terms = terms;
    this.best.restart(k);
  }

  /** Adds a term's range of the index, or a part of it. A document must get its terms in the query's order. */
  add(start: number, end: number): void {
    const { sums, termCounts, firstPlaces } = this;
    const { documents, scores } = this.index;
    let { openCount } = this;
    for (let place = start; place < end; place++) {
      const document = documents[place] as number;
      (sums[document] as number) += scores[place] as number;
      if ((termCounts[document] as number)++ === 0) firstPlaces[openCount++] = place;
    }
    this.openCount = openCount;
  }

  /** The documents that were added to have had all their terms. */
  settle(): void {
    const { sums, termCounts, firstPlaces, openCount, best } = this;
    const { documents } = this.index;
    for (let open = 0; open < openCount; open++) {
      const place = firstPlaces[open] as number;
      const document = documents[place] as number;
      const score = (sums[document] as number) * (termCounts[document] as number);
      if (score >= best.bar) best.offer(place, score);
      sums[document] = 0;
      termCounts[document] = 0;
    }
    this.openCount = 0;
  }

  /** Scores the whole query. It looks at every document, but keeps no list, so each match costs far less than in `add`. */
  sweep(): void {
    const { sums, termCounts, firstPlaces, terms, best } = this;
    for (const term of terms) this.addUnlisted(term);
    for (let document = this.nextContender(0); document < sums.length; document = this.nextContender(document + 1))
      best.offer(firstPlaces[document] as number, (sums[document] as number) * (termCounts[document] as number));
    sums.fill(0);
    termCounts.fill(0);
  }

  /** Best first. */
  listBest(): RankedDocument[] {
    const { ids, scores, count } = this.best;
    const ranked: RankedDocument[] = [];
    for (let rank = 0; rank < count; rank++)
      ranked.push({ document: this.index.documents[ids[rank] as number] as number, score: scores[rank] as number });
    return ranked;
  }

  private addUnlisted({ start, end }: Term): void {
    const { sums, termCounts, firstPlaces } = this;
    const { documents, scores } = this.index;
    for (let place = start; place < end; place++) {
      const document = documents[place] as number;
      (sums[document] as number) += scores[place] as number;
      // All ones at a document's first term. A branch would be guessed wrong half the time.
      const isFirst = ((termCounts[document] as number)++ - 1) >> 31;
      firstPlaces[document] = (place & isFirst) | ((firstPlaces[document] as number) & ~isFirst);
    }
  }

  /** The next document that reaches the bar, or one past the last. */
  private nextContender(from: number): number {
    const { sums, termCounts, bar } = this;
    let document = from;
    while (document < sums.length && (sums[document] as number) * (termCounts[document] as number) < bar) document++;
    return document;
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
