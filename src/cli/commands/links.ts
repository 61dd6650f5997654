import type { Command } from "commander";
import type { ScoreLinksOptions } from "../../scoring/score.ts";
import { links } from "../../tasks/links/index.ts";
import { addDatasetsFlag, finishCommand } from "../flags.ts";
import type { ScoringFlags } from "../run-scoring.ts";
import { addRankingFlags } from "../scoring-flags.ts";

const EXAMPLE = "--dataset eval/links.jsonl --notes eval/link-notes --system module:./suggest.mjs";

export function define(command: Command): void {
  addDatasetsFlag(command, "a link dataset").requiredOption(
    "--notes <dir>",
    "the masked copy that generate-links wrote",
  );
  finishCommand<ScoreLinksOptions & ScoringFlags>(addRankingFlags(command, links), EXAMPLE, async (options) => {
    const { runScoring } = await import("../run-scoring.ts");
    const { scoreLinks } = await import("../../scoring/score.ts");
    return runScoring(options, scoreLinks);
  });
}
