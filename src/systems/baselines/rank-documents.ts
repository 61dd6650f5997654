import type { InvertedIndex } from "./inverted-index.ts";

export interface Hit {
  note: string;
  score: number;
}

/** Scores every document that holds a term, so the ranking is the same however much of it is asked for. */
export class DocumentRanker {
  private readonly index: InvertedIndex;
  private readonly paths: readonly string[];
  /** By document: its place among the query's matches, from 1. All are 0 between queries. */
  private readonly matchOf: Int32Array;
  /** By match, in the order in which they were met: the document, the sum of its terms' scores, and how many they are. */
  private readonly matches: Int32Array;
  private readonly sums: Float64Array;
  private readonly termCounts: Int32Array;
  /** The best matches so far, best first. */
  private readonly best: Int32Array;

  constructor(index: InvertedIndex, paths: readonly string[]) {
    this.index = index;
    this.paths = paths;
    this.matchOf = new Int32Array(paths.length);
    this.matches = new Int32Array(paths.length + 1);
    this.sums = new Float64Array(paths.length + 1);
    this.termCounts = new Int32Array(paths.length + 1);
    this.best = new Int32Array(paths.length);
  }

  rank(terms: readonly number[], k: number): Hit[] {
    let matchCount = 0;
    for (const term of terms) matchCount = this.addTerm(term, matchCount);
    const hits: Hit[] = [];
    const count = this.findBest(matchCount, k);
    for (let place = 0; place < count; place++) {
      const match = this.best[place] as number;
      hits.push({ note: this.paths[this.matches[match] as number] as string, score: this.sums[match] as number });
    }
    return hits;
  }

  private addTerm(term: number, matchesSoFar: number): number {
    const { index, matchOf, matches, sums, termCounts } = this;
    const { documents, scores } = index;
    const start = index.startOf(term);
    const end = start + index.countHolders(term);
    let matchCount = matchesSoFar;
    for (let place = start; place < end; place++) {
      const document = documents[place] as number;
      const match = matchOf[document] as number;
      if (match === 0) {
        matchOf[document] = ++matchCount;
        matches[matchCount] = document;
        sums[matchCount] = scores[place] as number;
        termCounts[matchCount] = 1;
      } else {
        (sums[match] as number) += scores[place] as number;
        (termCounts[match] as number)++;
      }
    }
    return matchCount;
  }

  /** Fills `best` without sorting all, and says how many it has. Of two with the same score, the earlier comes first. */
  private findBest(matchCount: number, k: number): number {
    const { matchOf, matches, sums, termCounts, best } = this;
    let count = 0;
    let scoreToBeat = 0;
    for (let match = 1; match <= matchCount; match++) {
      matchOf[matches[match] as number] = 0;
      const score = (sums[match] as number) * (termCounts[match] as number);
      if (score <= scoreToBeat) continue;
      sums[match] = score;
      let place = count < k ? count++ : k - 1;
      for (; place > 0 && (sums[best[place - 1] as number] as number) < score; place--)
        best[place] = best[place - 1] as number;
      best[place] = match;
      if (count === k) scoreToBeat = sums[best[k - 1] as number] as number;
    }
    return count;
  }
}
