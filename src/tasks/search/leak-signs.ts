// Nothing shows what a system has indexed. But one that has the originals in place of the masked copy finds each held-out
// query word for word, and so gets nearly all of those right that the copy makes hard.
import type { Corpus } from "../../corpus/corpus.ts";
import { kindNamed } from "../../kinds/registry.ts";
import { buildBm25 } from "../../systems/baselines/bm25.ts";
import type { RankingFields, RankingItem } from "../ranking/results.ts";
import type { LeakSigns } from "../results.ts";

/** A sound engine can get fewer than this right by luck. */
const MIN_FOUND = 10;
const MAX_QUERIES = 500;

export async function findLeakSigns({ items }: RankingFields, corpus: Corpus): Promise<LeakSigns | undefined> {
  const heldOut = items.filter(({ kind }) => kindNamed(kind)?.suspectShare);
  const step = Math.ceil(heldOut.length / MAX_QUERIES);
  const asked = heldOut.filter((_, index) => index % step === 0);
  // Most systems are cleared here, without the cost of an index.
  if (!isSuspect(asked)) return undefined;
  const engine = await buildBm25(corpus.searchDocuments([]), corpus.type.splitTerms);
  const hard = asked.filter(({ query, expected_notes }) => !expected_notes.includes(engine(query, 1)[0]?.note ?? ""));
  return isSuspect(hard) ? { hard_queries: hard.length, found: countFound(hard) } : undefined;
}

function isSuspect(items: readonly RankingItem[]): boolean {
  const allowed = items.reduce((sum, { kind }) => sum + (kindNamed(kind)?.suspectShare ?? 0), 0);
  return countFound(items) >= Math.max(MIN_FOUND, allowed);
}

function countFound(items: readonly RankingItem[]): number {
  return items.filter(({ rank }) => rank === 1).length;
}
