import type { Command } from "commander";
import type { ScoreSearchOptions } from "../../scoring/ranking/score-ranking.ts";
import { finishCommand } from "../flags.ts";
import type { ScoringFlags } from "../run-scoring.ts";
import { addRankingFlags } from "../scoring-flags.ts";

const EXAMPLE = '--dataset eval/queries.jsonl --notes ~/vault --system "process:python serve.py" --out eval/report';

export function define(command: Command): void {
  command
    .requiredOption("--dataset <path>", "a search dataset")
    .requiredOption("--notes <dir>", "the vault that it was made from");
  finishCommand<ScoreSearchOptions & ScoringFlags>(
    addRankingFlags(command, "bm25 (default)"),
    EXAMPLE,
    async (options) => {
      const { runScoring } = await import("../run-scoring.ts");
      const { scoreSearch } = await import("../../scoring/ranking/score-ranking.ts");
      return runScoring(options, scoreSearch);
    },
  );
}
