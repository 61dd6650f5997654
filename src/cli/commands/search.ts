import type { Command } from "commander";
import type { ScoreSearchOptions } from "../../scoring/score.ts";
import { search } from "../../tasks/search/index.ts";
import { addCorpusFlags } from "../corpus-flags.ts";
import { addDatasetsFlag, addJobsFlag, finishCommand } from "../flags.ts";
import type { ScoringFlags } from "../run-scoring.ts";
import { addRankingFlags } from "../scoring-flags.ts";

const EXAMPLE = '--dataset eval/queries.jsonl --notes eval/notes --system "process:python serve.py" --out eval/report';

export function define(command: Command): void {
  addJobsFlag(addCorpusFlags(addDatasetsFlag(command, "a search dataset")));
  finishCommand<ScoreSearchOptions & ScoringFlags>(addRankingFlags(command, search), EXAMPLE, async (options) => {
    const { runScoring } = await import("../run-scoring.ts");
    const { scoreSearch } = await import("../../scoring/score.ts");
    return runScoring(options, scoreSearch);
  });
}
