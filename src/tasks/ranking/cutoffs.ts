// A result keeps each ranking, so a metric can be taken at any cut-off later, without asking the system again.
import { GigamindError } from "../../io/errors.ts";
import { compareText } from "../../io/paths.ts";
import { judgeAnswers } from "../../metrics/ranking/judged-ranking.ts";
import { rankingMetricNamed } from "../../metrics/ranking/registry.ts";
import { toNfc } from "../../text/fold.ts";
import { fingerprintOf } from "../results.ts";
import type { RankingFields, RankingItem } from "./results.ts";

type Grades = ReadonlyMap<string, number>;

/** `origin` is the note that the question is asked from, if any. */
export function fingerprintQuestion(query: string, origin: string | undefined, grades: Grades): string {
  const answer = [...grades].sort(([a], [b]) => compareText(a, b)).map(([path, grade]) => [toNfc(path), grade]);
  return fingerprintOf([query, origin && toNfc(origin), answer]);
}

/** The run's items with a metric that they lack, if it has a cut-off. Says why, if another can't be had. */
export function measureAtCutoff(
  name: string,
  { k, items }: RankingFields,
  others: readonly RankingFields[],
): RankingItem[] | undefined {
  const metric = rankingMetricNamed(name);
  if (metric?.readsSpans) {
    throw new GigamindError(
      `A result has no ${name}.\nIt needs records with expected spans, and a system whose results have "text", or "start" and "end". A config's "results" can name other fields.`,
    );
  }
  if (metric?.cutoff === undefined) return undefined;
  if (metric.cutoff > k) {
    throw new GigamindError(
      `--metric ${name} looks at ${metric.cutoff} results, and --k is ${k}.\nScore with --k ${metric.cutoff}, or choose a cut-off up to ${k}.`,
    );
  }
  const graded = new Map(others.flatMap((run) => run.items.filter(({ grades }) => grades).map(byFingerprint)));

  return items.map((item) => {
    if (item.error !== undefined || item.expected_notes.length === 0) return item;
    // An item of the first release has no grades, but one with the same question and answer in a later result does.
    const twin = item.grades ? item : graded.get(item.fingerprint);
    const grades = gradesOf(twin ?? item);
    if (!twin && metric.readsGrades && !hasGrades(item, grades)) {
      throw new GigamindError(
        `${name} needs the grades of ${item.id}, which its result is too old to hold.\nScore the system again, or choose another --metric.`,
      );
    }
    const value = metric.valueFor({ answers: judgeAnswers(item.results.map(toNfc), grades) }) as number;
    return { ...item, metrics: { ...item.metrics, [name]: value } };
  });
}

function byFingerprint(item: RankingItem): [string, RankingItem] {
  return [item.fingerprint, item];
}

function gradesOf({ expected_notes, grades }: RankingItem): Grades {
  return new Map(expected_notes.map((note, index) => [toNfc(note), grades?.[index] ?? 1]));
}

/** The fingerprint tells whether these are the grades that the item was scored with. A link's origin is its group. */
function hasGrades({ fingerprint, query, group }: RankingItem, grades: Grades): boolean {
  return [undefined, group].some((origin) => fingerprintQuestion(query, origin, grades) === fingerprint);
}
