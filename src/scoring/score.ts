import { type Config, type Configurable, loadConfig } from "../config/config.ts";
import { type LoadedCases, loadCases } from "../datasets/load-cases.ts";
import { FORMAT_VERSION } from "../datasets/manifest.ts";
import { readMarker } from "../datasets/masked-copy.ts";
import { VERSION } from "../io/package.ts";
import { chooseSystem } from "../systems/choose-system.ts";
import type { EntitySystem, LinkSystem, SearchSystem } from "../systems/system.ts";
import { entities } from "../tasks/entities/index.ts";
import type { EntityOptions } from "../tasks/entities/judge.ts";
import { links } from "../tasks/links/index.ts";
import type { RankingOptions } from "../tasks/ranking/judge.ts";
import type { TaskName } from "../tasks/registry.ts";
import { search } from "../tasks/search/index.ts";
import type { Task } from "../tasks/task.ts";
import { compareLoaded, IncomparableError, nameBaseline } from "./compare.ts";
import { UnpairedError } from "./gate/pairing.ts";
import { warnOfIdleGate } from "./idle-gate.ts";
import { resolveScoreSettings, type ScoreOptions } from "./options.ts";
import { hashPaths } from "./path-hashes.ts";
import { questionSystem } from "./question-system.ts";
import type { EntityResult, RankingResult, Result } from "./result.ts";
import { takeSample } from "./sample.ts";
import { summarize } from "./summarize.ts";

export interface ScoreSearchOptions extends ScoreOptions, RankingOptions {
  /** A function, or anything that `--system` takes. Defaults to `bm25`. */
  system?: SearchSystem | string;
}

export interface ScoreLinksOptions extends Omit<ScoreOptions, "source">, RankingOptions {
  /** The masked copy. */
  notes: string;
  /** A function, or anything that `--system` takes. Defaults to `mention`. */
  system?: LinkSystem | string;
}

export interface ScoreEntitiesOptions extends Omit<ScoreOptions, "notes" | "dialect" | "titles">, EntityOptions {
  /** The folder that the dataset's paths start from. Defaults to each document's own folder. */
  source?: string;
  /** A function, or anything that `--system` takes. Defaults to `handlers`, the registered ones. */
  system?: EntitySystem | string;
}

/** Scores a search engine. A system that fails gives a result with `errors`; bad input throws. */
export function scoreSearch(options: Configurable<ScoreSearchOptions>): Promise<RankingResult> {
  return score(search, options) as Promise<RankingResult>;
}

/** Scores a link suggester against the masked copy of a vault. */
export function scoreLinks(options: Configurable<ScoreLinksOptions>): Promise<RankingResult> {
  return score(links, options) as Promise<RankingResult>;
}

/** Scores an extractor against ground truth. */
export function scoreEntities(options: Configurable<ScoreEntitiesOptions>): Promise<EntityResult> {
  return score(entities, options) as Promise<EntityResult>;
}

async function score(task: Task<TaskName>, given: Configurable<ScoreOptions>): Promise<Result> {
  const config = loadConfig(given.config);
  const options = (config?.withSystemDefaults(config.withDefaults(given, task)) ?? given) as ScoreOptions;
  const result = await scoreSystem(task, options, config);
  return { ...result, warnings: [...result.warnings, ...warnOfIdleGate(task, options, config, result)] };
}

/** The one way in which any task is scored: load the dataset, question the system, judge its replies, add up. */
export async function scoreSystem(
  task: Task<TaskName>,
  options: ScoreOptions,
  config: Config | undefined,
  loaded?: LoadedCases<{ id: string }>,
): Promise<Result> {
  const k = task.scoring.checkOptions(options);
  const settings = resolveScoreSettings(options, { ...options, task: task.name, k });
  const system = chooseSystem(options, task.scoring.baselines, config);
  const { corpus, cases, ids, datasetOf, warnings, ...dataset } = loaded ?? (await loadCases([task], options));

  const judge = task.scoring.createJudge(takeSample(task, cases, settings), corpus, options);
  const interview = { corpus, questions: judge, isRanking: k !== null, ids, aliases: task.scoring.requestAliases };
  const answers = await questionSystem(system, interview, settings);
  const judged = judge.finish(answers.outcomes);
  const { fields, unanswerable, warnings: judgeWarnings } = judged;

  const leakSigns = answers.isFedCorpus ? undefined : await task.scoring.findLeakSigns?.(judged, corpus);

  const copyHash = task.results.findBias && readMarker(corpus.root)?.copy_sha256;
  const { k: _, items, ...ownFields } = fields;
  const errors = items.filter(({ error }) => error !== undefined).length;
  if (datasetOf.size > 0) for (const item of items) item.dataset = datasetOf.get(item.id);
  const { seed, sample, baseline } = settings;
  const result = {
    format_version: FORMAT_VERSION,
    generator_version: VERSION,
    task: task.name,
    system: system.name,
    system_version: answers.version,
    ...(answers.mapping && { mapping: answers.mapping }),
    ...(answers.foundSettings && { found_settings: answers.foundSettings }),
    k,
    dataset_sha256: dataset.sha256,
    ...(k !== null && hashPaths(corpus)),
    ...(copyHash && { copy_sha256: copyHash }),
    ...ownFields,
    seed,
    sample,
    counts: {
      scored: items.length - errors,
      errors,
      stale: dataset.stale,
      dangling: dataset.dangling,
      unlabelled: dataset.unlabelled,
      unanswerable,
    },
    ...summarize(task, fields),
    warnings: warnings.concat(answers.warnings, judgeWarnings),
    ...(leakSigns && { leak_signs: leakSigns }),
    items,
  } as Result;
  if (!baseline) return result;
  const name = nameBaseline(baseline, options.baseline);
  const skip = (reason: string): Result => ({ ...result, comparison_skipped: { baseline: name, reason } });
  if (errors > 0) return skip("the system failed, and a failure is no score");
  try {
    return { ...result, comparison: compareLoaded({ baseline, candidate: result }, name, options) };
  } catch (error) {
    // A forgotten `sample` is no reason to renew the baseline.
    if (!(error instanceof UnpairedError) || (baseline.sample !== undefined && sample === undefined)) throw error;
    throw new IncomparableError(error.message, skip("too few of the items are the same in both"));
  }
}
