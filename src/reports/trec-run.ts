import { encodeTrecId } from "../datasets/export/trec.ts";
import { memoize } from "../io/collections.ts";

/** The rankings as they were scored. The scores only count down, so that no other tool can order them differently. */
export function* rankingsAsTrecRun(rankings: Iterable<{ id: string; results: readonly string[] }>): Generator<string> {
  const encodeNote = memoize((note: string) => encodeTrecId(note) || "%00");
  for (const { id, results } of rankings) {
    const query = encodeTrecId(id);
    yield results
      .map((note, index) => `${query} Q0 ${encodeNote(note)} ${index + 1} ${results.length - index} gigamind\n`)
      .join("");
  }
}
