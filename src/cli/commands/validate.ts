import type { Command } from "commander";
import type { ValidateOptions, Validation } from "../../datasets/validate.ts";
import { describeFinding, type Finding } from "../../io/findings.ts";
import { taskNamed } from "../../tasks/registry.ts";
import { countOf, formatCount } from "../../text/counts.ts";
import { addCorpusFlags, addVaultFlags } from "../corpus-flags.ts";
import { addJobsFlag, finishCommand } from "../flags.ts";
import { describeWriting, type OutputFlags } from "../output.ts";

const SHOWN_NOTICES = 10;

export function define(command: Command): void {
  addCorpusFlags(
    command.requiredOption("--dataset <path>", "a dataset of any task, or a folder of ground truth fixtures"),
  )
    .option("--fix", "follow moved notes and shifted text, and rewrite the dataset")
    .option("--drop-stale", "fix, then remove the records that could not be repaired");
  addVaultFlags(addJobsFlag(command))
    .optionsGroup("Output:")
    .option("--dry-run", "with --fix, do everything but write")
    .option("--force", "repair even if most records don't fit, which is usually the wrong folder");

  finishCommand<ValidateOptions>(command, "--dataset eval/queries.jsonl --notes eval/notes --fix", async (options) => {
    const { validateDataset } = await import("../../datasets/validate.ts");
    const validation = await validateDataset(options);
    return { json: validation, text: () => describe(validation, options), hasFindings: !validation.valid };
  });
}

function describe(validation: Validation, options: ValidateOptions & OutputFlags): string[] {
  const { task, records, faults, notices, dropped, repaired, written } = validation;
  const list = (label: string, findings: Finding[]): string[] =>
    findings.map((finding) => `${label}${describeFinding(finding)}`);
  const isFixing = options.fix || options.dropStale;
  const counts = [
    ...(isFixing ? [`${formatCount(repaired)} repaired`] : []),
    ...(options.dropStale ? [`${formatCount(dropped.length)} dropped`] : []),
    faults.length === 0 ? "no faults" : countOf(faults.length, "fault"),
  ];
  const isWrongFolder = notices.some(({ code }) => code === "unmasked-vault");
  const canRepair = !isWrongFolder && taskNamed(task).records.repair && faults.some(({ id }) => id !== undefined);
  return [
    ...list("", faults),
    ...list("dropped: ", dropped),
    ...list("notice: ", notices.slice(0, SHOWN_NOTICES)),
    ...(notices.length > SHOWN_NOTICES
      ? [`notice: and ${formatCount(notices.length - SHOWN_NOTICES)} more; --json lists them all`]
      : []),
    `${countOf(records, `${task} record`)}: ${counts.join(", ")}`,
    ...(isFixing ? describeWriting(written, options, options.dataset) : []),
    ...(canRepair
      ? [
          isFixing
            ? "Mend these by hand, or remove them with --drop-stale."
            : "--fix repairs the labels that still have one answer.",
        ]
      : []),
  ];
}
