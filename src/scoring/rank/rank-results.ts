import { groupBy } from "../../io/collections.ts";
import { GigamindError } from "../../io/errors.ts";
import { VERSION } from "../../io/package.ts";
import type { Warning } from "../../io/warnings.ts";
import { type TaskName, taskNamed } from "../../tasks/registry.ts";
import { ITEM_SOURCES, type Item, type ItemSource, type Observation } from "../../tasks/results.ts";
import type { Task } from "../../tasks/task.ts";
import { checkCompareOptions, chooseMetric, refuseUnlike } from "../compare.ts";
import { nestSlices, observeItem, SliceTable } from "../grouping.ts";
import type { Result } from "../result.ts";
import { sumOf } from "../statistics/mean.ts";
import { type Dropout, type Entrant, findSharedItems, joinAndName, measureEntrants, toDropout } from "./entrants.ts";
import { type Contender, measureAgreement, orderBy, type TestedOrder } from "./order.ts";
import type { Standing, SystemRanking } from "./ranking.ts";
import { gatherResults } from "./saved-results.ts";

export interface RankOptions {
  /** Defaults to `ndcg@10`, and to `f1` for entities. */
  metric?: string;
  /** How often luck alone may be taken for a gap between two systems. Defaults to 0.05. */
  alpha?: number;
}

/** The systems that were put forward, all for one task. */
interface Field {
  task: Task<TaskName>;
  k: number | null;
  entrants: readonly Entrant[];
  dropouts?: readonly Dropout[];
}

/** Orders systems by their results on one dataset. Each is a result, its folder or file, or a ranking's folder. */
export function rankResults(results: readonly (Result | string)[], options: RankOptions = {}): SystemRanking {
  checkCompareOptions(options);
  if (!Array.isArray(results))
    throw new GigamindError("rankResults takes a list of results, as in rankResults([a, b]).");
  const { entrants, dropouts, notices } = gatherResults(results);
  const [first] = entrants;
  if (!first || entrants.length + dropouts.length < 2)
    throw new GigamindError("Ranking needs at least two different results.");
  for (const { name, path, result } of entrants)
    refuseUnlike(`The result ${path ?? `of ${name}`}`, result, first.result);
  const ranking = rankField({ task: taskNamed(first.result.task), k: first.result.k, entrants, dropouts }, options);
  return { ...ranking, notices: [...notices, ...ranking.notices] };
}

export function rankField({ task, k, dropouts = [], ...field }: Field, options: RankOptions): SystemRanking {
  const { alpha } = checkCompareOptions(options);
  const entrants = joinAndName(task, field.entrants);
  if (entrants.length + dropouts.length < 2)
    throw new GigamindError("The results are of one system on different datasets. Ranking needs at least two systems.");
  const { sound, unmeasured } = measureEntrants(
    entrants.filter((entrant) => !toDropout(entrant)),
    options.metric,
  );
  const results = sound.map(({ result }) => result);
  const metric =
    results.length > 0
      ? chooseMetric(task, results, options.metric)
      : (options.metric ?? (task.results.defaultMetrics[0] as string));
  const { items, notices } = findSharedItems(task, sound, metric);
  const contenders = sound.map(({ name, result }, index): Contender => {
    const observed = (items[index] as Item[]).map((item) => observeItem(task, item));
    return { system: name, latency_ms: result.latency_ms, observed };
  });

  const sources = items[0]?.map((item) => task.results.sourceOf?.(item)) ?? [];
  const orderBySome = (...wanted: (ItemSource | undefined)[]): TestedOrder | undefined => {
    const some = contenders.map((all) => ({
      ...all,
      observed: all.observed.filter((_, index) => wanted.includes(sources[index])),
    }));
    return orderBy(some, { metric, alpha });
  };
  const [people, generated, lookup] = ITEM_SOURCES.map((source) => orderBySome(source));
  const natural = people && generated ? orderBySome("people", "generated") : (people ?? generated);
  const main = natural ?? lookup ?? orderBySome(undefined);
  if (!main && sound.length > 0)
    throw new GigamindError(`No item that the results share has the metric ${metric}. Choose another with --metric.`);

  const { count = 0, ranking = [], to_separate = null } = main?.order ?? {};
  const runs = new Map(sound.map(({ name }, index) => [name, items[index] as Item[]]));
  const failed = [...entrants.flatMap((entrant) => toDropout(entrant) ?? []), ...unmeasured, ...dropouts];
  return {
    generator_version: VERSION,
    task: task.name,
    metric,
    k,
    alpha,
    basis: natural ? "natural" : lookup ? "lookup" : null,
    count,
    ranking: [...ranking, ...failed.map(toFailedStanding)],
    to_separate,
    orders: {
      ...(people && { people: people.order }),
      ...(generated && { generated: generated.order }),
      ...(lookup && { lookup: lookup.order }),
    },
    agreement: (people && generated && measureAgreement(people, generated)) ?? null,
    slices: measureSlices(contenders, metric),
    suspected_leaks: ranking
      .map(({ system }) => system)
      .filter((system) => sound.some(({ name, result }) => name === system && result.leak_signs)),
    notices: [
      ...notices,
      ...findBiases(task, field.entrants),
      ...findHandicaps(task, sound),
      ...(task.results.qualifyOrder?.(runs, metric) ?? []),
    ],
    warnings: gatherWarnings(entrants, metric),
    items: ranking.map(({ system }) => items[sound.findIndex(({ name }) => name === system)] as Item[]),
    results: [],
  };
}

/** Runs on one masked copy are looked at together. */
function findBiases({ results }: Task<TaskName>, entrants: readonly Entrant[]): Set<string> {
  const runs = [...groupBy(entrants, ({ result }) => result.copy_sha256 ?? result).values()];
  return new Set(runs.flatMap((run) => results.findBias?.(run.flatMap(({ result }): Item[] => result.items)) ?? []));
}

function findHandicaps({ results }: Task<TaskName>, entrants: readonly Entrant[]): string[] {
  return entrants.flatMap(({ name, result }) => {
    const handicap = results.findHandicap?.(result.items);
    return handicap === undefined ? [] : `${name} ${handicap}`;
  });
}

function toFailedStanding({ name, error }: Dropout): Standing {
  const noFigures = { mean: null, low: null, high: null, tied_with_best: false, difference: null, p: null };
  return { system: name, ...noFigures, latency_ms: null, failed: true, error };
}

function measureSlices(contenders: readonly Contender[], metric: string): SystemRanking["slices"] {
  const table = new SliceTable<{ system: string; part: Observation }>();
  for (const { system, observed } of contenders) {
    for (const whole of observed) {
      for (const { dimension, value, part = whole } of whole.slices) {
        if (part.measure(metric)?.[1]) table.add(dimension, value, { system, part });
      }
    }
  }
  const slices = table.entries().map((slice) => {
    const bySystem = [...groupBy(slice.members, ({ system }) => system)];
    const count = Math.max(...bySystem.map(([, members]) => sumOf(members, ({ part }) => part.count)));
    const means = bySystem.map(([system, members]) => {
      const total = (column: 0 | 1): number => sumOf(members, ({ part }) => part.measure(metric)?.[column] ?? 0);
      return [system, total(0) / total(1)];
    });
    return [slice, { count, means: Object.fromEntries(means) }] as const;
  });
  return nestSlices(slices);
}

/**
 * A warning that all have is about the dataset or its files, and stands once. Any other names its system. Only the first
 * few are shown, and those of the lowest scores come first, since they may be the reason.
 */
function gatherWarnings(entrants: readonly Entrant[], metric: string): Warning[] {
  const scoreOf = ({ result }: Entrant): number => result.metrics[metric]?.mean ?? 0;
  const all = entrants
    .toSorted((a, b) => scoreOf(a) - scoreOf(b))
    .flatMap(({ name, result }) => result.warnings.map((warning) => ({ name, warning })));
  return [...groupBy(all, ({ warning }) => JSON.stringify(warning)).values()].flatMap((alike) => {
    const { warning } = alike[0] as (typeof all)[number];
    const names = [...new Set(alike.map(({ name }) => name))];
    const isPlain = names.length === entrants.length || names.includes(warning.file);
    return isPlain ? warning : { ...warning, message: `${warning.message} (with ${names.join(", ")})` };
  });
}
