import type { Command } from "commander";
import type { CompareOptions } from "../../scoring/compare.ts";
import { addGateFlags, addWriteFlags, finishCommand, toNumber } from "../flags.ts";
import type { ScoringFlags } from "../run-scoring.ts";

export function define(command: Command): void {
  command
    .argument("<baseline>", "the earlier result: a folder that --out wrote, or its result.json")
    .argument("<candidate>", "the result to judge")
    .option("--out <dir>", "write the candidate's reports here, with the comparison in them");
  addGateFlags(command).option("--seed <int>", "has no effect, since a comparison draws nothing", toNumber);
  addWriteFlags(command);

  finishCommand<CompareOptions & ScoringFlags>(
    command,
    "eval/main eval/branch --max-drop 0.01",
    async (options, baseline, candidate) => {
      const { compareResults, loadComparable } = await import("../../scoring/compare.ts");
      const { refuseOverwritingBaseline } = await import("../../scoring/read-result.ts");
      const { comparisonAsText } = await import("../../reports/terminal.ts");
      const { failsBuild } = await import("../../reports/comparison.ts");
      const { allowUpdatingCandidate, saveReports } = await import("../run-scoring.ts");
      if (options.out !== undefined) refuseOverwritingBaseline(baseline, options.out);
      const result = loadComparable(candidate, "candidate");
      const comparison = compareResults(baseline, result, options);
      if (options.out !== undefined) allowUpdatingCandidate(result, options.out);
      const { writing, ...saving } = await saveReports(
        { ...result, comparison, comparison_skipped: undefined },
        { ...options, strict: false },
      );
      return {
        json: { ...comparison, ...saving },
        text: () => [...comparisonAsText(comparison), ...writing],
        hasFindings: failsBuild(comparison),
      };
    },
  );
}
