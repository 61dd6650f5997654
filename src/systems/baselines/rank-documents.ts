import type { InvertedIndex } from "./inverted-index.ts";

export interface Hit {
  note: string;
  score: number;
}

/** Scores every document that holds a term, so the ranking is the same however much of it is asked for. */
export class DocumentRanker {
  private readonly index: InvertedIndex;
  private readonly paths: readonly string[];
  /** By document: the sum of its terms' scores, and how many they are. Both are 0 between queries. */
  private readonly sums: Float64Array;
  private readonly termCounts: Int32Array;
  /** The documents that hold a term of the query, in the order in which they were met. One place is spare. */
  private readonly matches: Int32Array;

  constructor(index: InvertedIndex, paths: readonly string[]) {
    this.index = index;
    this.paths = paths;
    this.sums = new Float64Array(paths.length);
    this.termCounts = new Int32Array(paths.length);
    this.matches = new Int32Array(paths.length + 1);
  }

  rank(terms: readonly number[], k: number): Hit[] {
    let matchCount = 0;
    for (const term of terms) matchCount = this.addTerm(term, matchCount);
    return this.takeBest(matchCount, k);
  }

  private addTerm(term: number, matchesSoFar: number): number {
    const { index, sums, termCounts, matches } = this;
    const { documents, scores } = index;
    const start = index.startOf(term);
    const end = start + index.countHolders(term);
    let matchCount = matchesSoFar;
    for (let place = start; place < end; place++) {
      const document = documents[place] as number;
      // Written at once and kept if it is new, since a branch here can't be predicted.
      matches[matchCount] = document;
      matchCount += +((termCounts[document] as number)++ === 0);
      (sums[document] as number) += scores[place] as number;
    }
    return matchCount;
  }

  /** The `k` with the highest scores, without sorting all. Of two with the same score, the earlier comes first. */
  private takeBest(matchCount: number, k: number): Hit[] {
    const { sums, termCounts, matches, paths } = this;
    const best: Hit[] = [];
    let scoreToBeat = 0;
    for (let match = 0; match < matchCount; match++) {
      const document = matches[match] as number;
      const score = (sums[document] as number) * (termCounts[document] as number);
      sums[document] = 0;
      termCounts[document] = 0;
      if (score <= scoreToBeat) continue;
      insert(best, { note: paths[document] as string, score }, k);
      if (best.length === k) scoreToBeat = (best[k - 1] as Hit).score;
    }
    return best;
  }
}

/** Keeps `best` in order, and no longer than `k`. */
function insert(best: Hit[], hit: Hit, k: number): void {
  let place = Math.min(best.length, k - 1);
  for (; place > 0 && (best[place - 1] as Hit).score < hit.score; place--) best[place] = best[place - 1] as Hit;
  best[place] = hit;
}
