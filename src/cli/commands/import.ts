import type { Command } from "commander";
import { FORMAT_NAMES } from "../../datasets/import/formats/registry.ts";
import type { ImportOptions, ImportSummary } from "../../datasets/import/options.ts";
import type { UnlabelledQuestion } from "../../datasets/import/unlabelled.ts";
import { countOf, formatCount } from "../../text/counts.ts";
import { excerpt } from "../../text/fold.ts";
import { addVaultFlags } from "../corpus-flags.ts";
import { addJobsFlag, finishCommand, toRepeated } from "../flags.ts";
import { describeWriting, type OutputFlags } from "../output.ts";

const SHOWN_QUESTIONS = 50;

export function define(command: Command): void {
  command
    .argument("<file>", "questions as CSV, TSV, xlsx, JSON Lines or text; or the folder of a BEIR or MTEB collection")
    .requiredOption("--out <path>", "the dataset to write, or to add to")
    .option("--notes <dir>", "the notes that answer the questions; they are only read")
    .option("--source <dir>", "the source folder that answers them, in place of --notes");
  addJobsFlag(command)
    .optionsGroup("A file of questions:")
    .option("--question-column <name>", "its header, or its number if there is none (default: question or query)")
    .option("--answer-column <name>", "can be repeated (default: answer, note, expected note, page or URL)", toRepeated)
    .option("--id-column <name>", "the questions' ids (default: id, or else they are made)")
    .option("--no-id-column", "pass over a column of ids, as when it only numbers the rows")
    .option("--grade-column <name>", "how relevant the row's answers are (default: grade)")
    .option("--tags-column <name>", "tags to slice the results by (default: tags)")
    .option("--sheet <name>", "the workbook's sheet (default: the one with those columns)")
    .option("--format <name>", `${FORMAT_NAMES.join(", ")} (default: by the extension)`)
    .option("--encoding <name>", "such as windows-1251 or shift_jis (default: Unicode, or else windows-1252)")
    .optionsGroup("A collection:")
    .option("--out-notes <dir>", "the folder to write its documents to, as notes")
    .option("--split <name>", "the judgments to read from qrels/ (default: test)");
  addVaultFlags(command)
    .optionsGroup("Output:")
    .option("--dry-run", "do everything but write")
    .option("--force", "start the dataset anew instead of adding to it; the old one is saved first");

  type Flags = Omit<ImportOptions, "file">;
  finishCommand<Flags>(command, "questions.xlsx --notes ~/vault --out eval/questions.jsonl", async (options, file) => {
    const { importQueries } = await import("../../datasets/import/import-queries.ts");
    const summary = await importQueries({ ...options, file });
    return { json: summary, text: () => describe(summary, options), hasFindings: summary.unlabelled.length > 0 };
  });
}

function describe(summary: ImportSummary, options: Omit<ImportOptions, "file"> & OutputFlags): string[] {
  const { questions, unlabelled, columns = {}, encoding, notes, deleted } = summary;
  const changes = (["added", "labelled", "kept"] as const).filter((change) => summary[change] > 0);
  const read = Object.entries(columns).map(([role, names]) => `${role} from "${names.join('" and "')}"`);
  const more = unlabelled.length - SHOWN_QUESTIONS;
  const outputs = [options.out, options.outNotes].filter(Boolean).join(" and ");
  return [
    ...unlabelled.slice(0, SHOWN_QUESTIONS).flatMap(describeUnlabelled),
    ...(more > 0 ? [`and ${formatCount(more)} more; --json lists them all`] : []),
    `${countOf(questions, "question")}${notes === undefined ? "" : ` over ${countOf(notes, "note")}`}: ${changes.map((change) => `${formatCount(summary[change])} ${change}`).join(", ")}`,
    ...(deleted ? [`  of those kept, deleted from the dataset earlier and left out: ${formatCount(deleted)}`] : []),
    ...(read.length > 1 ? [`  columns: ${read.join(", ")}`] : []),
    ...(encoding ? [`  read as ${encoding}; if letters look wrong, pass --encoding`] : []),
    ...describeWriting(summary.written, options, outputs),
    ...(unlabelled.length > 0
      ? [
          `${formatCount(unlabelled.length)} unlabelled, which scoring leaves out. Label them with \`gigamind eval review\`, or mend their rows and import again.`,
        ]
      : []),
  ];
}

function describeUnlabelled({ row, query, reason, answer = "", near_matches }: UnlabelledQuestion): string[] {
  const cause = {
    unknown: `"${excerpt(answer)}" is unknown`,
    ambiguous: `"${excerpt(answer)}" is ambiguous`,
    missing: "the answer is missing",
  }[reason];
  const near =
    near_matches.length > 0 ? `; ${reason === "ambiguous" ? "it fits" : "near:"} ${near_matches.join(", ")}` : "";
  return [`row ${row}: ${excerpt(query)}`, `  ${cause}${near}`];
}
