import type { Range } from "../../corpus/spans.ts";
import { Leaders } from "../baselines/leaders.ts";
import type { Chunk } from "./chunks.ts";

/** How many notes of each ranking are fused, at least. */
export const FUSION_DEPTH = 100;
/** The usual constant of reciprocal rank fusion. It keeps one first place from outweighing two good ones. */
const RANK_DAMPING = 60;

interface Hit extends Partial<Range> {
  note: string;
  score: number;
}

/**
 * The `k` chunks with the highest cosines, and then the best chunk of each further note until `k` notes are named. So
 * the first `k` passages and the first `k` notes are both exact, however many chunks one note has.
 */
export function rankChunks(
  chunks: readonly Chunk[],
  vectors: readonly Float32Array[],
  query: Float32Array,
  k: number,
): Hit[] {
  const scores = new Float64Array(vectors.length);
  for (let index = 0; index < scores.length; index++) scores[index] = dotProduct(vectors[index] as Float32Array, query);
  const order = findContenders(chunks, scores, k).sort((a, b) => (scores[b] as number) - (scores[a] as number));
  const hits: Hit[] = [];
  const notes = new Set<string>();
  for (const index of order) {
    if (notes.size === k) break;
    const { note, range } = chunks[index] as Chunk;
    if (hits.length < k || !notes.has(note)) hits.push({ note, score: scores[index] as number, ...range });
    notes.add(note);
  }
  return hits;
}

/** The indexes of the chunks that score no less than the `k`th note does, so that the others need no sorting. */
function findContenders(chunks: readonly Chunk[], scores: Float64Array, k: number): number[] {
  const room = Math.min(k, chunks.length);
  const leaders = new Leaders(room, () => false);
  leaders.restart(room);
  // A note's chunks follow one another.
  for (let index = 0, best = -Infinity; index < scores.length; index++) {
    best = Math.max(best, scores[index] as number);
    if (chunks[index]?.note === chunks[index + 1]?.note) continue;
    leaders.offer(index, best);
    best = -Infinity;
  }
  const bar = leaders.count === k ? leaders.bar : -Infinity;
  const contenders: number[] = [];
  for (let index = 0; index < scores.length; index++) if ((scores[index] as number) >= bar) contenders.push(index);
  return contenders;
}

/** Of some indexes, that of the vector with the highest cosine; -1 if there is none. */
export function findNearest(indexes: readonly number[], vectors: readonly Float32Array[], query: Float32Array): number {
  let best = { index: -1, score: -Infinity };
  for (const index of indexes) {
    const score = dotProduct(vectors[index] as Float32Array, query);
    if (score > best.score) best = { index, score };
  }
  return best.index;
}

/**
 * Reciprocal rank fusion of notes: each ranking gives a note 1 / (60 + its rank). Ranks serve because a cosine and a
 * BM25 score can't be added. A note keeps the range of its first hit.
 */
export function fuseRankings(rankings: readonly (readonly Hit[])[], k: number): Hit[] {
  const fused = new Map<string, Hit>();
  for (const hits of rankings) {
    const ranked = new Set<string>();
    for (const hit of hits) {
      if (ranked.has(hit.note)) continue;
      ranked.add(hit.note);
      const earlier = fused.get(hit.note) ?? { ...hit, score: 0 };
      fused.set(hit.note, { ...earlier, score: earlier.score + 1 / (RANK_DAMPING + ranked.size) });
    }
  }
  return [...fused.values()].sort((a, b) => b.score - a.score).slice(0, k);
}

/** Nearly all of a query's time goes here. With four sums, an addition needn't wait for the one before it. */
function dotProduct(a: Float32Array, b: Float32Array): number {
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let at = 0;
  for (; at + 3 < a.length; at += 4) {
    first += (a[at] as number) * (b[at] as number);
    second += (a[at + 1] as number) * (b[at + 1] as number);
    third += (a[at + 2] as number) * (b[at + 2] as number);
    fourth += (a[at + 3] as number) * (b[at + 3] as number);
  }
  for (; at < a.length; at++) first += (a[at] as number) * (b[at] as number);
  return first + second + third + fourth;
}
