import type { Command } from "commander";
import type { ScoreEntitiesOptions } from "../../scoring/score.ts";
import { entities } from "../../tasks/entities/index.ts";
import { addDatasetsFlag, addWriteFlags, finishCommand } from "../flags.ts";
import type { ScoringFlags } from "../run-scoring.ts";
import { addScoringFlags } from "../scoring-flags.ts";

const EXAMPLE = "--dataset eval/entities.jsonl --source src --system ctags";

export function define(command: Command): void {
  addDatasetsFlag(command, "an entities.jsonl, an expected_entities.json, or a folder of fixtures")
    .option("--source <dir>", "the folder that its paths start from (default: the dataset's own)")
    .option("--exact", "fail on an extra entity too")
    .option("--lenient", "accept differences of convention, such as a method that is called a function")
    .option("--no-lenient", "compare exactly, whatever the config says");
  addWriteFlags(addScoringFlags(command, entities));
  finishCommand<ScoreEntitiesOptions & ScoringFlags>(command, EXAMPLE, async (options) => {
    const { runScoring } = await import("../run-scoring.ts");
    const { scoreEntities } = await import("../../scoring/score.ts");
    return runScoring(options, scoreEntities);
  });
}
