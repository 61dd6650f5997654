import { CONFIG_FILE, type Config, type Configurable, loadConfig } from "../../config/config.ts";
import { loadCases } from "../../datasets/load-cases.ts";
import { listDatasetFiles, readDataset } from "../../datasets/read-dataset.ts";
import { describeError, GigamindError } from "../../io/errors.ts";
import { choiceOption, readOption } from "../../io/option-schemas.ts";
import { chooseSystem, noteSystemFiles } from "../../systems/choose-system.ts";
import { numberNamesakes } from "../../systems/namesakes.ts";
import type { EntitySystem, LinkSystem, SearchSystem } from "../../systems/system.ts";
import type { EntityOptions } from "../../tasks/entities/judge.ts";
import type { RankingOptions } from "../../tasks/ranking/judge.ts";
import { TASKS, type TaskName } from "../../tasks/registry.ts";
import type { Task } from "../../tasks/task.ts";
import type { CompareOptions } from "../compare.ts";
import { resolveScoreSettings, type ScoreOptions } from "../options.ts";
import { scoreSystem } from "../score.ts";
import type { Dropout, Entrant } from "./entrants.ts";
import { type RankOptions, rankField } from "./rank-results.ts";
import type { SystemRanking } from "./ranking.ts";

type GivenSystem = string | SearchSystem | LinkSystem | EntitySystem;
/** What belongs to one system, or to the gate. */
type Unshared = "system" | "headers" | "baseline" | Exclude<keyof CompareOptions, "seed">;

export interface RankSystemsOptions
  extends Omit<ScoreOptions, Unshared>,
    RankingOptions,
    Pick<EntityOptions, "lenient">,
    RankOptions {
  /** A list of what `--system` takes, or names with a function or such a text each. Defaults to the config's. */
  systems?: readonly string[] | Readonly<Record<string, GivenSystem>>;
}

/** Only for one sort of system can TypeScript tell the types of a function that is written in place. */
interface RankSearchSystemsOptions extends RankSystemsOptions {
  systems: Readonly<Record<string, string | SearchSystem>>;
}

/** All that is known before a system is started. */
export interface RankingPlan {
  task: Task<TaskName>;
  k: number | null;
  config: Config | undefined;
  /** With the config's defaults. */
  options: RankSystemsOptions;
  systems: { name: string; system: GivenSystem }[];
}

/** Scores several systems on one dataset and orders them. One that fails is listed as failed; bad input throws. */
export function rankSystems(options: Configurable<RankSearchSystemsOptions>): Promise<SystemRanking>;
export function rankSystems(options: Configurable<RankSystemsOptions>): Promise<SystemRanking>;
export async function rankSystems(options: Configurable<RankSystemsOptions>): Promise<SystemRanking> {
  return carryOut(planRanking(options));
}

/** Finds every mistake in the options, so that none shows only after a long run. */
export function planRanking(asked: Partial<RankSystemsOptions>): RankingPlan {
  const config = loadConfig(asked.config);
  const given = config?.withRankDefaults(asked, findTask(undefined)) ?? asked;
  // A dataset at the config's top level may be of any task.
  const task = findTask(given.dataset === undefined ? config?.firstDatasets(TASKS) : given.dataset);
  // The config's gate is for one system against its past, and has no say here.
  const noGate = { baseline: undefined, metric: given.metric, alpha: given.alpha };
  const options = { ...(config?.withDefaults(given, task) ?? given), ...noGate } as RankSystemsOptions;
  if (options.dataset === undefined)
    throw new GigamindError(`Name the results to rank, or a dataset: with --dataset, or in ${CONFIG_FILE}.`);
  const k = task.scoring.checkOptions(options);
  resolveScoreSettings(options, { task: task.name, k });
  const metrics = task.results.metrics(k, [options.metric ?? []].flat()).map(({ name }) => name);
  readOption("--metric", choiceOption(metrics).optional(), options.metric);

  const systems = listSystems(task, options.systems, config);
  if (systems.length < 2) {
    const found = systems[0] ? `there is only ${systems[0].name}` : "there is none";
    throw new GigamindError(
      `Ranking needs at least two systems, and ${found}.\nList them under "systems" in ${config?.name ?? CONFIG_FILE}, or repeat --system. ${Object.keys(task.scoring.baselines)[0]} is built in.`,
    );
  }
  const plan = { task, k, config, options, systems };
  refuseMixedModes(plan);
  return plan;
}

/** A system's entry in the config may have it judged in another way than the rest. */
function refuseMixedModes({ task, k, config, options, systems }: RankingPlan): void {
  const modes = systems.map(({ name, system }) => {
    const flags = typeof system === "string" ? config?.plainFlagsOf(system) : undefined;
    return { name, mode: task.results.modeOf?.({ ...flags, ...options, k }) };
  });
  const [first] = modes;
  const other = modes.find(({ mode }) => mode !== first?.mode);
  if (first && other) {
    throw new GigamindError(
      `${first.name} would be scored ${first.mode}, and ${other.name} ${other.mode}.\nPass the flag, or set it at the top of the config, so that it holds for all.`,
    );
  }
}

/** The systems take turns, so that none is slowed by another. */
export async function carryOut({ task, k, config, options, systems }: RankingPlan): Promise<SystemRanking> {
  const loaded = await loadCases([task], options);
  const [entrants, dropouts]: [Entrant[], Dropout[]] = [[], []];
  for (const [index, { name, system }] of systems.entries()) {
    const onProgress: ScoreOptions["onProgress"] = (progress) =>
      options.onProgress?.({ ...progress, stage: `${name} (${index + 1} of ${systems.length}): ${progress.stage}` });
    try {
      noteSystemFiles(system, config);
      const own = { ...options, system: failingAlone(system), onProgress };
      const result = await scoreSystem(task, config?.withSystemDefaults(own) ?? own, config, loaded);
      entrants.push({ name, result: { ...result, system: name } });
    } catch (error) {
      if (!(error instanceof GigamindError)) throw error;
      dropouts.push({ name, error: error.message.replaceAll("\n", " ") });
    }
  }
  return { ...rankField({ task, k, entrants, dropouts }, options), results: entrants.map(({ result }) => result) };
}

/** What a function throws as it starts is that system's failure, and must not cost the others their results. */
function failingAlone(system: GivenSystem): GivenSystem {
  if (typeof system === "string") return system;
  const start = async (setting: Parameters<typeof system>[0]): Promise<unknown> => {
    try {
      return await system(setting);
    } catch (error) {
      throw new GigamindError(describeError(error));
    }
  };
  return start as GivenSystem;
}

/** That of the dataset, or the first task if there is none. */
function findTask(datasets: RankSystemsOptions["dataset"] | undefined): Task<TaskName> {
  const [dataset] = [datasets ?? []].flat();
  const [first] = dataset === undefined ? [] : listDatasetFiles(dataset, TASKS);
  return first ? (first.task ?? readDataset(first.file).task) : (TASKS[0] as Task<TaskName>);
}

function listSystems(task: Task, given: RankSystemsOptions["systems"], config?: Config): RankingPlan["systems"] {
  // A system of the config may need a variable that isn't set, which fails that one alone.
  const nameOf = (system: GivenSystem): string =>
    typeof system === "string" && config?.systemNames.includes(system)
      ? system
      : chooseSystem({ system }, task.scoring.baselines, config).name;
  const listed = given ?? config?.systemNames ?? [];
  if (Array.isArray(listed))
    return numberNamesakes([...new Set(listed)].map((system) => ({ name: nameOf(system), system })));
  return Object.entries(listed).map(([name, system]) => {
    nameOf(system);
    return { name, system };
  });
}
