import { GigamindError } from "../../io/errors.ts";
import type { Item, Pair } from "../../tasks/results.ts";
import type { Task } from "../../tasks/task.ts";
import { haveOtherPaths } from "../path-hashes.ts";
import type { Result } from "../result.ts";

export interface Pairing {
  pairs: Pair[];
  /** The items that have one id in both runs, but another question or answer. */
  changed: Pair[];
  notices: string[];
}

export class UnpairedError extends GigamindError {}

/** Pairs the items that have the same id, question and answer. Refuses results of which most don't pair. */
export function pairItems(task: Task, runs: Pair<Result>, metric: string): Pairing {
  const { baseline, candidate } = runs;
  const byId = new Map(baseline.items.map((item) => [item.id, item]));
  const [pairs, changed]: [Pair[], Pair[]] = [[], []];
  for (const item of candidate.items) {
    const old = byId.get(item.id);
    if (old) (asksTheSame(old, item) ? pairs : changed).push({ baseline: old, candidate: item });
  }
  // A sample is not meant to hold all of the baseline, and files that have come since bring items of their own.
  const isSample = candidate.sample !== undefined;
  const mayHaveGrown = haveOtherPaths(runs) && !isSample && baseline.sample === undefined;
  const most = Math.max(isSample ? 0 : baseline.items.length, mayHaveGrown ? 0 : candidate.items.length);
  if (pairs.length * 2 < most) {
    const advice =
      baseline.sample === undefined
        ? "Score both on the same dataset."
        : "To score a baseline's sample, pass --sample with --baseline.";
    throw new UnpairedError(
      `Only ${pairs.length} of ${most} items could be paired: the results come from different datasets or samples.\n${advice}`,
    );
  }
  return { changed, ...dropRelabelled(task, runs, task.results.followMoves?.(pairs) ?? pairs, metric) };
}

/** An answer that has been moved is still the same answer. */
function asksTheSame(a: Item, b: Item): boolean {
  const first = ({ fingerprint, first_fingerprint }: Item): string => first_fingerprint ?? fingerprint;
  return a.fingerprint === b.fingerprint || first(a) === first(b);
}

export function hasSameLabels(labels: { fingerprintOf(item: Item): string | undefined }, pair: Pair): boolean {
  return labels.fingerprintOf(pair.baseline) === labels.fingerprintOf(pair.candidate);
}

/** Leaves out the pairs that differ in labels which only some metrics read, if this one does. */
function dropRelabelled(
  { results }: Task,
  runs: Pair<Result>,
  pairs: Pair[],
  metric: string,
): Omit<Pairing, "changed"> {
  const labels = results.extraLabelsOf?.(metric);
  if (!labels) return { pairs, notices: [] };
  const records = ({ items }: Result): boolean => items.some((item) => labels.fingerprintOf(item) !== undefined);
  if (!records(runs.baseline) || !records(runs.candidate)) {
    const isSameDataset = runs.baseline.dataset_sha256 === runs.candidate.dataset_sha256;
    const notice = `The datasets differ, and an older result doesn't record its ${labels.name}, so ${metric} may be measured against different ones.`;
    return { pairs, notices: isSameDataset ? [] : [notice] };
  }

  const isSame = (pair: Pair): boolean => hasSameLabels(labels, pair);
  const labelled = pairs.filter((pair) => labels.fingerprintOf(pair.baseline) ?? labels.fingerprintOf(pair.candidate));
  const differing = labelled.filter((pair) => !isSame(pair)).length;
  const finding = `The ${labels.name} of ${differing} of ${labelled.length} items differ between the results`;
  if (differing * 2 > labelled.length) {
    throw new UnpairedError(
      `${finding}, so ${metric} can't be compared.\nScore both systems on the same dataset, or choose another --metric.`,
    );
  }
  return { pairs: pairs.filter(isSame), notices: differing > 0 ? [`${finding}, so those were left out.`] : [] };
}
