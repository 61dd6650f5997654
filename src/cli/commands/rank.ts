import path from "node:path";
import type { Command } from "commander";
import { findConfigFile } from "../../config/config.ts";
import { GigamindError } from "../../io/errors.ts";
import type { WriteOptions } from "../../io/options.ts";
import type { RankSystemsOptions } from "../../scoring/rank/rank-systems.ts";
import type { SystemRanking } from "../../scoring/rank/ranking.ts";
import { addConfigChoiceFlags } from "../config-flags.ts";
import { addCorpusFlags, addVaultFlags } from "../corpus-flags.ts";
import {
  addJobsFlag,
  addSeedFlag,
  addSkipStaleFlag,
  addWriteFlags,
  finishCommand,
  toNumber,
  toRepeated,
} from "../flags.ts";
import { describeWriting, type Outcome } from "../output.ts";
import { addPacingFlags, addReplyFlags } from "../scoring-flags.ts";

const EXAMPLE =
  "--dataset eval/queries.jsonl --notes eval/notes --out eval/ranking\n  gigamind eval rank eval/a eval/b";

type Flags = Omit<RankSystemsOptions, "config"> &
  WriteOptions & { system?: string[]; out?: string; config?: string | false };

export function define(command: Command): void {
  command
    .argument("[results...]", "folders that --out wrote, or their result.json; without any, systems are scored")
    .option("--metric <name>", "the metric to rank by (default: ndcg@10, or f1 for entities)")
    .option("--alpha <number>", "how often luck alone may be taken for a gap (default: 0.05)", toNumber)
    .option("--out <dir>", "write ranking.json, report.html, summary.md and each system's reports here");

  const forResults = command.options.length;
  command
    .optionsGroup("Scoring, in place of results:")
    .option("--dataset <path>", "a dataset of any task; can be repeated", toRepeated)
    .option("--system <system>", "as search takes it; can be repeated (default: all in the config)", toRepeated)
    .option("--sample <int>", "score only so many records, always the same ones", toNumber)
    .option("--lenient", "for entities: accept differences of convention");
  addVaultFlags(addPacingFlags(addJobsFlag(addSeedFlag(addSkipStaleFlag(addReplyFlags(addCorpusFlags(command)))))));
  const scoringFlags = command.options.slice(forResults);

  finishCommand<Flags>(addWriteFlags(addConfigChoiceFlags(command)), EXAMPLE, async (flags, ...results) => {
    if (results.length === 0) return report(await scoreAndRank(flags), flags);
    const unused = scoringFlags.find((flag) => flag.attributeName() in flags);
    if (unused)
      throw new GigamindError(`${unused.long} is for scoring systems, and ${results[0]} is a result already.`);
    const { rankResults } = await import("../../scoring/rank/rank-results.ts");
    return report(rankResults(results, flags), flags);
  });
}

async function scoreAndRank({ system, config, ...flags }: Flags): Promise<SystemRanking> {
  const { carryOut, planRanking } = await import("../../scoring/rank/rank-systems.ts");
  const { checkRankingFolder } = await import("../../reports/rank/write-ranking.ts");
  const { refuseOutputInNamedCorpus } = await import("../run-scoring.ts");
  const plan = planRanking({ ...flags, systems: system, config: (config ?? findConfigFile()) || undefined });
  const { out } = flags;
  if (out !== undefined) {
    refuseOutputInNamedCorpus(out, plan.options);
    const names = plan.systems.map(({ name }) => name);
    await checkRankingFolder({ ...flags, out }, names);
  }
  return carryOut(plan);
}

async function report(ranking: SystemRanking, flags: Flags): Promise<Outcome> {
  const { rankingAsJson, writeRanking } = await import("../../reports/rank/write-ranking.ts");
  const { rankingAsText } = await import("../../reports/rank/text.ts");
  const { describeFailures } = await import("../../reports/rank/words.ts");
  const { paragraphs } = await import("../../reports/terminal-table.ts");
  const { HTML_FILE } = await import("../../reports/write-reports.ts");
  const { out } = flags;
  const publication = out === undefined ? undefined : await writeRanking(ranking, { ...flags, out });
  const writing = publication ? describeWriting(publication.written, flags, path.join(out ?? "", HTML_FILE)) : [];
  return {
    json: { ...rankingAsJson(ranking), ...publication },
    text: () => paragraphs(rankingAsText(ranking), writing),
    failure: describeFailures(ranking).join("\n") || undefined,
  };
}
