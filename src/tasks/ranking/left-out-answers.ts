import type { Corpus } from "../../corpus/corpus.ts";
import type { Warning } from "../../io/warnings.ts";
import type { RankingItem } from "./results.ts";

/** A person may label a draft or a sync conflict's copy. An engine that is right to skip it then scores as if it had missed. */
export function findLeftOutAnswers(items: readonly RankingItem[], corpus: Corpus): Warning[] {
  const answers = new Set(items.flatMap(({ expected_notes }) => expected_notes));
  const leftOut = new Set([...answers].filter((path) => corpus.whyLeftOut?.(path)));
  if (leftOut.size === 0) return [];
  for (const { results } of items) for (const path of results) leftOut.delete(path);
  return Array.from(leftOut, (file) => ({
    code: "left-out-answer",
    file,
    message: `is a right answer, but is left out of the notes (${corpus.whyLeftOut?.(file)}) and never came back; check its label`,
  }));
}
