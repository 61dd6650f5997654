import type { Corpus, DocumentIdentity } from "../../corpus/corpus.ts";
import { createNearFinder } from "../../corpus/find-near.ts";
import { lazy } from "../../io/collections.ts";
import { buildBm25 } from "../../systems/baselines/bm25.ts";
import { isUnlabelled } from "../../tasks/search/records.ts";
import type { Placement } from "./merge.ts";
import type { Question } from "./questions.ts";

const NEAR_MATCHES = 3;
const MAX_AMBIGUOUS = 10;

/** A question that is kept without a label. */
export interface UnlabelledQuestion {
  /** In the imported file, as a spreadsheet counts. In a format without rows it is the line. */
  row: number;
  id: string;
  query: string;
  /** Its answer fits no note, fits several, or was not given. */
  reason: "unknown" | "ambiguous" | "missing";
  /** The first answer that doesn't name one note, as it was written. */
  answer?: string;
  /** The notes that fit an ambiguous answer, or have names like an unknown one, or else the words of the question. */
  near_matches: string[];
}

export function explainUnlabelled({ row, query, answers }: Question, id: string): UnlabelledQuestion {
  const { written: answer, fits = [], near = fits } = answers.find((given) => given.fits.length !== 1) ?? {};
  const reason = answer === undefined ? "missing" : fits.length > 1 ? "ambiguous" : "unknown";
  return { row, id, query, reason, answer, near_matches: near.slice(0, MAX_AMBIGUOUS) };
}

export async function listUnlabelled(
  placements: readonly Placement[],
  corpus: Corpus,
  documents: readonly DocumentIdentity[],
): Promise<UnlabelledQuestion[]> {
  const findNear = createNearFinder(documents);
  const engine = lazy(() => buildBm25(corpus.searchDocuments([]), corpus.type.splitTerms));
  const unlabelled = placements.flatMap(({ question, record }) =>
    record && isUnlabelled(record) ? [explainUnlabelled(question, record.id)] : [],
  );
  for (const entry of unlabelled.filter(({ near_matches }) => near_matches.length === 0)) {
    const alike = entry.answer === undefined ? [] : findNear(entry.answer).slice(0, NEAR_MATCHES);
    entry.near_matches = alike.length > 0 ? alike : (await engine())(entry.query, NEAR_MATCHES).map(({ note }) => note);
  }
  return unlabelled;
}
