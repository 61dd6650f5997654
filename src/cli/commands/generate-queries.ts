import type { Command } from "commander";
import type { QueriesSummary } from "../../generate/queries/generate-queries.ts";
import type { GenerateQueriesOptions } from "../../generate/queries/options.ts";
import type { UpdateSummary } from "../../generate/queries/update/merge.ts";
import { KIND_NAMES } from "../../kinds/registry.ts";
import { countOf, formatCount } from "../../text/counts.ts";
import { addVaultFlags } from "../corpus-flags.ts";
import { describeReading } from "../describe-reading.ts";
import { describeRepeats } from "../describe-repeats.ts";
import { addJobsFlag, addSeedFlag, addWriteFlags, finishCommand, toList, toNumber } from "../flags.ts";
import { addModelFlags, describeModel } from "../model-flags.ts";
import { describeCounts, describeWriting } from "../output.ts";
import { tuneForParsing } from "../tune-parsing.ts";

type Flags = Omit<GenerateQueriesOptions, "kinds"> & { kinds?: string[] };

const HOW_TO_GET_MORE =
  "That is one title query a note. Add --include-headers or --kinds all for more, and harder, ones.";
const HOW_TO_RANK =
  "These queries find faults, but are a poor guide to which engine is best. For that, add the kind sentence with --out-notes.";
const TOO_LITTLE = "No note has what these kinds are made from, such as enough prose to spare a sentence.";
const SHOWN_MOVES = 5;
const EXAMPLE = "--notes ~/vault --kinds all --out-notes eval/notes --out eval/queries.jsonl";

export function define(command: Command): void {
  command
    .requiredOption("--notes <dir>", "the vault; it is only read")
    .requiredOption("--out <path>", "the dataset to write, as JSON Lines")
    .option("--out-notes <dir>", "where to put the copy without the sentences that are asked")
    .option("--update", "bring the dataset up to date, and keep its options and all edits, additions and deletions")
    .option("--keep-queries", "with --update, keep the drawn queries that still fit, so that a baseline pairs")
    .option(
      "--kinds <list>",
      `all, or some of ${KIND_NAMES.join(", ")} (default: title, and sentence with --out-notes)`,
      toList,
    )
    .option("--include-headers", "add queries for headings of levels 1 to 3")
    .option("--max-per-note <int>", "the most queries for one note (default: 3, or the number of kinds)", toNumber)
    .option("--min-heading-length <int>", "skip headings with fewer characters (default: 3)", toNumber)
    .option("--span <extent>", "a heading query's span: heading or section (default: heading)")
    .option("--wording <style>", "ask titles and headings as a question, bare, or mixed (default: question)")
    .option("--shared-topics <mode>", "qualify topics that several notes have, or keep them (default: qualify)")
    .option("--skip <tags>", "leave out records tagged qualified, empty-note, date-title or id-title", toList)
    .option("--locale <code>", "auto, en, ko, ja, zh, de, es, fr, pt or ru (default: auto, note by note)")
    .option("--locale-file <path>", "add a locale from a JSON file");
  addWriteFlags(addVaultFlags(addJobsFlag(addSeedFlag(addModelFlags(command)))));

  finishCommand<Flags>(command, EXAMPLE, async (options) => {
    const { generateQueries } = await import("../../generate/queries/generate-queries.ts");
    const kinds = options.kinds as GenerateQueriesOptions["kinds"];
    tuneForParsing();
    const summary = await generateQueries({ ...options, kinds });
    return {
      json: summary,
      text: () => [
        `${countOf(summary.queries, "query", "queries")} from ${countOf(summary.notes_processed, "note")} (${summary.dialect})`,
        ...describeReading(summary),
        ...describeUnasked(summary),
        ...describeCounts("kinds", summary.by_kind),
        ...describeCounts("languages", summary.by_language),
        ...describeCounts("tags", summary.by_tag),
        ...describeCounts("headings skipped", summary.skipped),
        ...describeModel(summary.model, options),
        ...(summary.update ? describeUpdate(summary.update) : []),
        ...describeWriting(summary.written, options, [options.out, options.outNotes].filter(Boolean).join(" and ")),
        ...advise(options, summary),
      ],
    };
  });
}

function describeUnasked({ notes_processed, notes_with_queries }: QueriesSummary): string[] {
  const count = notes_processed - notes_with_queries;
  return count > 0 ? [`  notes without a query: ${formatCount(count)}`] : [];
}

function describeUpdate({ kept, moved, no_longer_excluded: lifted, ...generated }: UpdateSummary): string[] {
  const { edited, own, accepted, deleted } = kept;
  const work = { edited, "of your own": own, accepted, deleted };
  return [
    `Added ${formatCount(generated.added)}, refreshed ${formatCount(generated.refreshed)} and dropped ${formatCount(generated.dropped)} of the generated queries; ${formatCount(generated.unchanged)} stayed the same`,
    ...describeCounts("your work, kept", Object.fromEntries(Object.entries(work).filter(([, count]) => count > 0))),
    ...(generated.no_longer_accepted
      ? [`  accepted, but now dropped or reworded: ${formatCount(generated.no_longer_accepted)}`]
      : []),
    ...moved.slice(0, SHOWN_MOVES).map(({ from, to }) => `  ${from} is now ${to}`),
    ...(moved.length > SHOWN_MOVES
      ? [`  and ${formatCount(moved.length - SHOWN_MOVES)} more notes have moved; --json lists them all`]
      : []),
    ...(lifted
      ? [`No longer excluded: ${lifted.join(", ")}. --exclude replaces the dataset's patterns, so give them all.`]
      : []),
  ];
}

function advise(flags: Flags, { queries, repeated_notes, update, model }: QueriesSummary): string[] {
  const repeats = describeRepeats(repeated_notes, "leave them out with --exclude");
  if (model && model.cached + model.sent < model.passages)
    return [...repeats, "The counts lack the questions that are still to be written."];
  if (update) return repeats;
  if (queries === 0 && flags.kinds !== undefined) return repeats.length > 0 ? repeats : [TOO_LITTLE];
  return [...repeats, ...adviseOnKinds(flags)];
}

function adviseOnKinds({ kinds, includeHeaders, outNotes }: Flags): string[] {
  if (outNotes !== undefined)
    return [`Let your system search ${outNotes}, and pass that folder as --notes when you score it.`];
  if (kinds === undefined && !includeHeaders) return [HOW_TO_GET_MORE];
  return kinds?.join() === "all" ? [HOW_TO_RANK] : [];
}
