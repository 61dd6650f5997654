import { type Config, type ConfigOptions, type Configurable, loadConfig } from "../config/config.ts";
import type { Corpus, CorpusOptions } from "../corpus/corpus.ts";
import { GigamindError } from "../io/errors.ts";
import { checkPath, numberOption, readOption } from "../io/option-schemas.ts";
import type { Warning } from "../io/warnings.ts";
import { readPacing, type ScoreOptions } from "../scoring/options.ts";
import { readResult } from "../scoring/read-result.ts";
import type { RankingResult, Result } from "../scoring/result.ts";
import { chooseSystem } from "../systems/choose-system.ts";
import { numberNamesakes } from "../systems/namesakes.ts";
import type { SearchSystem } from "../systems/system.ts";
import { search } from "../tasks/search/index.ts";
import { Candidates } from "./candidates.ts";
import { DatasetFile } from "./dataset-file.ts";
import { LiveSystem } from "./live-system.ts";
import type { Listing } from "./protocol.ts";
import { serve } from "./server.ts";
import { Workspace } from "./workspace.ts";

type OneOrMore<T> = T | readonly T[];

export interface ReviewOptions
  extends CorpusOptions,
    ConfigOptions,
    Pick<ScoreOptions, "headers" | "timeoutMs" | "startupTimeoutMs"> {
  /** A search dataset. The page rewrites it. */
  dataset: string;
  /** Results of `search`, or their folders or files. They show which queries were missed, and give candidates. */
  result?: OneOrMore<Result | string>;
  /** Functions, or anything that `--system` takes. Each is asked for candidates, besides the built-in `bm25`. */
  system?: OneOrMore<SearchSystem | string>;
  /** Defaults to any that is free. */
  port?: number;
}

export interface Review {
  /** Holds the token, so whoever has it can read the notes and change the dataset. */
  url: string;
  /** Counts of the records at the start. */
  records: number;
  reviewed: number;
  unlabelled: number;
  warnings: Warning[];
  /** Stops the server and the systems. Every change has been saved by then. */
  close(): Promise<void>;
}

/** Serves a page on loopback in which a person checks and changes a search dataset's labels, until `close` is called. */
export async function startReview(given: Configurable<ReviewOptions>): Promise<Review> {
  const config = loadConfig(given.config);
  const options = (config?.withDefaults(given, search) ?? given) as ReviewOptions;
  const port = readOption("--port", numberOption({ min: 0, max: 65_535, whole: true }).default(0), options.port);
  const results = [options.result ?? []].flat().map(readSearchResult);
  const candidates = new Candidates(results, chooseSystems(options, config));
  const file = new DatasetFile(checkPath("--dataset", options.dataset));
  const workspace = new Workspace(file, candidates, options);
  const { rows, faults } = (await workspace.list(undefined, false)) as Listing;

  const warnings = [...file.dataset.warnings, ...workspace.notes.corpus.listing().warnings];
  warnings.push(
    ...faults.map((fault) => ({ code: "bad-record", file: options.dataset, message: `left as it is: ${fault}` })),
  );
  const ids = new Set(rows.map(({ id }) => id));
  for (const { system } of results.filter(({ items }) => !items.some(({ id }) => ids.has(id)))) {
    warnings.push({
      code: "unknown-query",
      file: "--result",
      message: `that of ${system} has none of the dataset's ids`,
    });
  }
  const server = await serve(workspace, port);
  return {
    url: server.url,
    records: rows.length,
    reviewed: rows.filter(({ isReviewed }) => isReviewed).length,
    unlabelled: rows.filter(({ isUnlabelled }) => isUnlabelled).length,
    warnings,
    async close(): Promise<void> {
      await server.close();
      await workspace.close();
    },
  };
}

function readSearchResult(given: Result | string): RankingResult {
  const result = typeof given === "string" ? readResult(given) : given;
  if (result.task === search.name) return result as RankingResult;
  throw new GigamindError(`--result is one of ${result.task}, and review needs one of ${search.name}.`);
}

/** None is started before the page needs it. */
function chooseSystems(options: ReviewOptions, config: Config | undefined): LiveSystem[] {
  const chosen = [options.system ?? []].flat().map((system) => {
    const own = config?.withSystemDefaults({ ...options, system }) ?? { ...options, system };
    return { ...chooseSystem<Corpus>(own, search.scoring.baselines, config), pacing: readPacing(own) };
  });
  return numberNamesakes(chosen).map(({ pacing, ...system }) => new LiveSystem(system, pacing));
}
