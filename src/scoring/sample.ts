import { groupBy } from "../io/collections.ts";
import { GigamindError } from "../io/errors.ts";
import { sha1 } from "../io/hash.ts";
import { compareText } from "../io/paths.ts";
import { seededRandom } from "../io/random.ts";
import type { Task } from "../tasks/task.ts";
import type { ScoreSettings } from "./options.ts";

export const RENEW_BY_SCORING =
  "score with --out and without --baseline, and copy that result.json over the baseline's";

/** The cases that `--sample` scores, in their order. Beside a baseline, only its items count, so that they can pair. */
export function takeSample<Case extends { id: string }>(
  { scoring }: Task,
  cases: readonly Case[],
  { sample, seed, baseline }: ScoreSettings,
): readonly Case[] {
  if (sample === undefined) return cases;
  const baselineIds = baseline && new Set(baseline.items.map(({ id }) => id));
  const pool = cases.filter(({ id }) => baselineIds?.has(id) ?? true);
  if (pool.length * 2 < Math.min(cases.length, baselineIds?.size ?? 0)) {
    throw new GigamindError(
      `Only ${pool.length} of the baseline's ${baselineIds?.size} items are in the dataset.\nScore both on the same dataset. If it is your files that have changed, renew the baseline: ${RENEW_BY_SCORING}.`,
    );
  }

  // Each stratum is shuffled and spread evenly from 0 to 1, so the lowest places hold each in proportion. Ids are
  // hashed although generated ones are hashes already: the generator kept the lowest, and more so of some kinds.
  const places = [...groupBy(pool, (scored) => scoring.stratumOf?.(scored))].flatMap(([stratum, members]) => {
    const start = seededRandom(`sample|${stratum}|${seed}`)() / 2 ** 32;
    return members
      .map((member) => ({ member, key: sha1(`${member.id}|${seed}`) }))
      .sort((a, b) => compareText(a.key, b.key))
      .map(({ member }, rank) => ({ member, place: (rank + start) / members.length }));
  });
  const chosen = new Set(
    places
      .sort((a, b) => a.place - b.place)
      .slice(0, sample)
      .map(({ member }) => member),
  );
  return pool.filter((scored) => chosen.has(scored));
}
