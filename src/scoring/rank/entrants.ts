// Gets results ready to be ranked: one entrant for each system, under a name of its own, with the items that all have.
import { groupBy, Tally } from "../../io/collections.ts";
import { GigamindError } from "../../io/errors.ts";
import { isNumberedAddress } from "../../systems/namesakes.ts";
import type { Item } from "../../tasks/results.ts";
import type { Task } from "../../tasks/task.ts";
import { formatCount } from "../../text/counts.ts";
import { pairItems } from "../gate/pairing.ts";
import type { Result } from "../result.ts";
import { summarize } from "../summarize.ts";
import { withMetric } from "../with-metric.ts";

export interface Entrant {
  name: string;
  result: Result;
  /** Where the result was read from. */
  path?: string;
}

/** A system that gave no result at all. */
export interface Dropout {
  name: string;
  error: string;
}

/** A result with errors is no score, however few they are. */
export function toDropout({ name, result: { errors, counts, items } }: Entrant): Dropout | undefined {
  const [first] = errors;
  const extent = `on ${formatCount(counts.errors)} of ${formatCount(items.length)} items`;
  return first && { name, error: `${extent}: ${first.message}` };
}

/** Gives each the metric that is asked for. One that can't have it, as a system without passages, costs the others nothing. */
export function measureEntrants(
  entrants: readonly Entrant[],
  metric: string | undefined,
): { sound: Entrant[]; unmeasured: Dropout[] } {
  const results = entrants.map(({ result }) => result);
  const [sound, unmeasured]: [Entrant[], Dropout[]] = [[], []];
  for (const entrant of entrants) {
    try {
      sound.push({ ...entrant, result: withMetric(entrant.result, metric, results) });
    } catch (error) {
      if (!(error instanceof GigamindError) || unmeasured.length === entrants.length - 1) throw error;
      unmeasured.push({ name: entrant.name, error: error.message.replaceAll("\n", " ") });
    }
  }
  return { sound, unmeasured };
}

/** Results of one system on different datasets count as one. Others of one name are told apart by their paths. */
export function joinAndName(task: Task, entrants: readonly Entrant[]): Entrant[] {
  const seen = new Tally();
  return [...groupBy(entrants, ({ name }) => name).values()].flatMap((namesakes) => {
    if (namesakes.length === 1) return namesakes;
    const items = namesakes.flatMap(({ result }): Item[] => result.items);
    const { name } = namesakes[0] as Entrant;
    const areApart = new Set(items.map(({ id }) => id)).size === items.length;
    if (areApart && !isNumberedAddress(name)) return [join(task, namesakes, items)];
    if (!shareItems(namesakes)) {
      throw new GigamindError(
        `The results of ${name} are on several datasets and may be of several systems, so it isn't known which belong together.\nRank one dataset at a time, or name each system in a config and score them again.`,
      );
    }
    return namesakes.map((entrant) => ({
      ...entrant,
      name: `${entrant.name} (${entrant.path ?? seen.add(entrant.name) + 1})`,
    }));
  });
}

function shareItems([first, ...others]: readonly Entrant[]): boolean {
  const ids = new Set(first?.result.items.map(({ id }) => id));
  return others.every(({ result }) => result.items.some(({ id }) => ids.has(id)));
}

function join(task: Task, parts: readonly Entrant[], items: Item[]): Entrant {
  const { name, result: first } = parts[0] as Entrant;
  const joined = {
    ...first,
    ...summarize(task, { k: first.k, items }),
    counts: { ...first.counts, errors: items.filter(({ error }) => error !== undefined).length },
    warnings: parts.flatMap(({ result }) => result.warnings),
    leak_signs: parts.find(({ result }) => result.leak_signs)?.result.leak_signs,
    items,
  };
  return { name, result: joined as Result };
}

/** For each entrant, the items that all of them have, in one order. Refuses results that have few in common. */
export function findSharedItems(
  task: Task,
  entrants: readonly Entrant[],
  metric: string,
): { items: Item[][]; notices: string[] } {
  const [smallest] = entrants.toSorted((a, b) => a.result.items.length - b.result.items.length);
  if (!smallest) return { items: [], notices: [] };
  const pairings = entrants.map((entrant) => pairWith(task, entrant, smallest, metric));
  const byId = pairings.map(({ pairs }) => new Map(pairs.map(({ baseline }) => [baseline.id, baseline])));
  const ids = smallest.result.items.map(({ id }) => id).filter((id) => byId.every((items) => items.has(id)));

  const most = Math.max(...entrants.map(({ result }) => result.items.length));
  const partial = `The results don't all have the same items, so they are ranked by the ${formatCount(ids.length)} that they share. ${smallest.name} has the fewest.`;
  return {
    items: byId.map((items) => ids.map((id) => items.get(id) as Item)),
    notices: [...new Set(pairings.flatMap(({ notices }) => notices)), ...(ids.length < most ? [partial] : [])],
  };
}

function pairWith(task: Task, entrant: Entrant, other: Entrant, metric: string): ReturnType<typeof pairItems> {
  try {
    return pairItems(task, { baseline: entrant.result, candidate: other.result }, metric);
  } catch (error) {
    if (!(error instanceof GigamindError)) throw error;
    throw new GigamindError(`${entrant.path ?? entrant.name} and ${other.path ?? other.name}: ${error.message}`);
  }
}
