import type { Command } from "commander";
import type { LinksSummary } from "../../generate/links/generate-links.ts";
import type { GenerateLinksOptions } from "../../generate/links/options.ts";
import { countOf, formatCount } from "../../text/counts.ts";
import { addVaultFlags } from "../corpus-flags.ts";
import { describeReading } from "../describe-reading.ts";
import { addJobsFlag, addSeedFlag, addWriteFlags, finishCommand, toList, toNumber } from "../flags.ts";
import { describeCounts, describeWriting } from "../output.ts";
import { tuneForParsing } from "../tune-parsing.ts";

const ALL_SKIPPED = "--skip left no link to remove, so the dataset is empty and can't be scored.";
const HOW_TO_GET_SOME =
  "The vault has no wikilink to remove. If it uses [text](note.md), add --link-types wiki,markdown.";

const IF_MOST_ARE = {
  navigation:
    "Most of these links stand in most notes, as a menu's do. To test only the others, add --skip navigation.",
  "still-linked":
    "Most targets are still linked or defined elsewhere in their note. A suggester that passes over linked notes will score too low.",
};

export function define(command: Command): void {
  command
    .requiredOption("--notes <dir>", "the vault; it is only read")
    .requiredOption("--out-notes <dir>", "where to put the copy without the removed links")
    .requiredOption("--dataset <path>", "the dataset to write, as JSON Lines")
    .option("--remove-ratio <number>", "the share of links to remove, from 0 to 1 (default: 0.3)", toNumber)
    .option("--at-least-one", "remove a link from every note that has one, even past the ratio")
    .option("--max-per-target <int>", "the most records for one target, even below the ratio", toNumber)
    .option(
      "--link-types <list>",
      "a list of wiki and markdown (default: both on a site or an export, else wiki)",
      toList,
    )
    .option("--skip <tags>", "don't draw links tagged dangling, anchor-is-name, ambiguous or navigation", toList);
  addWriteFlags(addVaultFlags(addJobsFlag(addSeedFlag(command))));

  finishCommand<GenerateLinksOptions>(
    command,
    "--notes ~/vault --out-notes eval/link-notes --dataset eval/links.jsonl",
    async (options) => {
      const { generateLinks } = await import("../../generate/links/generate-links.ts");
      tuneForParsing();
      const summary = await generateLinks(options);
      return {
        json: summary,
        text: () => [
          `${formatCount(summary.links_removed)} of ${countOf(summary.links_found, "link")} removed, in ${countOf(summary.notes_processed, "note")} (${summary.dialect})`,
          ...describeReading(summary),
          ...describeCounts("tags", summary.by_tag),
          ...describeCounts("links skipped", summary.skipped),
          ...describeWriting(summary.written, options, `${options.dataset} and ${options.outNotes}`),
          ...advise(options, summary),
        ],
      };
    },
  );
}

function advise({ linkTypes, skip, removeRatio }: GenerateLinksOptions, summary: LinksSummary): string[] {
  if (summary.links_found === 0) return linkTypes || summary.link_types.includes("markdown") ? [] : [HOW_TO_GET_SOME];
  if (summary.links_removed === 0) return skip?.length && removeRatio !== 0 ? [ALL_SKIPPED] : [];
  const isMost = (tag: string): boolean => (summary.by_tag[tag] ?? 0) * 2 > summary.links_removed;
  return Object.entries(IF_MOST_ARE).flatMap(([tag, advice]) => (isMost(tag) ? advice : []));
}
