// A system that has indexed the originals in place of the masked copy may name them by their paths. Else it still finds each
// held-out query word for word, and so gets nearly all of those right that the copy makes hard.
import type { Corpus } from "../../corpus/corpus.ts";
import { MAX_NOTE_BYTES } from "../../io/limits.ts";
import { isRegularFile } from "../../io/paths.ts";
import { readInputFile } from "../../io/read.ts";
import { kindNamed } from "../../kinds/registry.ts";
import { buildBm25 } from "../../systems/baselines/bm25.ts";
import type { RankingFields, RankingItem } from "../ranking/results.ts";
import type { LeakSigns } from "../results.ts";
import type { Judged } from "../task.ts";
import { showsQuery } from "./held-out.ts";

/** A sound engine can get fewer than this right by luck. */
const MIN_FOUND = 10;
const MAX_QUERIES = 500;
const MAX_FILES_TO_READ = 5;

export async function findLeakSigns(
  { fields: { items }, outsideFiles }: Judged<RankingFields>,
  corpus: Corpus,
): Promise<LeakSigns | undefined> {
  const heldOut = items.filter(({ kind }) => kindNamed(kind)?.suspectShare);
  const step = Math.ceil(heldOut.length / MAX_QUERIES);
  const asked = heldOut.filter((_, index) => index % step === 0);
  const named_original = findNamedOriginal(asked, outsideFiles);
  // Most systems are cleared here, without the cost of an index.
  if (named_original === undefined && !isSuspect(asked)) return undefined;
  const engine = await buildBm25(corpus.searchDocuments([]), corpus.type.splitTerms);
  const hard = asked.filter(({ query, expected_notes }) => !expected_notes.includes(engine(query, 1)[0]?.note ?? ""));
  const counts = { hard_queries: hard.length, found: countFound(hard) };
  if (named_original !== undefined) return { ...counts, named_original };
  return isSuspect(hard) ? counts : undefined;
}

/** A path outside the copy may also lead to a copy of the copy, so its file is read. */
function findNamedOriginal(
  items: readonly RankingItem[],
  outsideFiles: Judged<RankingFields>["outsideFiles"],
): string | undefined {
  const fileOf = ({ expected_notes: [answer = ""] }: RankingItem): string | undefined => outsideFiles?.get(answer);
  const tried = items.filter(fileOf).slice(0, MAX_FILES_TO_READ);
  return tried.find((item) => showsQuery(readIfFile(fileOf(item) as string), item))?.expected_notes[0];
}

function readIfFile(file: string): string {
  const read = isRegularFile(file) ? readInputFile(file, MAX_NOTE_BYTES) : undefined;
  return read && "bytes" in read ? read.bytes.toString() : "";
}

function isSuspect(items: readonly RankingItem[]): boolean {
  const allowed = items.reduce((sum, { kind }) => sum + (kindNamed(kind)?.suspectShare ?? 0), 0);
  return countFound(items) >= Math.max(MIN_FOUND, allowed);
}

function countFound(items: readonly RankingItem[]): number {
  return items.filter(({ rank }) => rank === 1).length;
}
