import type { Range } from "../../corpus/spans.ts";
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
  const scores = Float64Array.from(vectors, (vector) => dotProduct(vector, query));
  const order = [...chunks.keys()].sort((a, b) => (scores[b] as number) - (scores[a] as number));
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

function dotProduct(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] as number) * (b[index] as number);
  return sum;
}
