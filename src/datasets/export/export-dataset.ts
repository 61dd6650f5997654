import { refuseOutputInCorpus } from "../../corpus/registry.ts";
import { GigamindError } from "../../io/errors.ts";
import { protectingInputs } from "../../io/inputs.ts";
import { checkPath, choiceOption, readOption } from "../../io/option-schemas.ts";
import type { Publication, WriteOptions } from "../../io/options.ts";
import { writeOutputFolder } from "../../io/output-folder.ts";
import type { Warning } from "../../io/warnings.ts";
import { TASKS } from "../../tasks/registry.ts";
import { type DatasetOptions, loadCases } from "../load-cases.ts";
import { beir } from "./beir.ts";
import { trec } from "./trec.ts";

const FORMATS = { beir, trec };

export interface ExportOptions extends DatasetOptions, WriteOptions {
  format: "beir" | "trec";
  /** The folder to write to. */
  out: string;
}

export interface ExportSummary extends Publication {
  format: ExportOptions["format"];
  queries: number;
  judgments: number;
  /** Relative to `out`. */
  files: string[];
  warnings: Warning[];
}

/** Writes a search or link dataset in a format that other evaluation tools read. */
export function exportDataset(options: ExportOptions): Promise<ExportSummary> {
  return protectingInputs(() => writeExport(options));
}

async function writeExport(options: ExportOptions): Promise<ExportSummary> {
  const format = readOption(
    "--format",
    choiceOption(Object.keys(FORMATS) as ExportOptions["format"][]),
    options.format,
  );
  const out = checkPath("--out", options.out);
  const exportable = TASKS.filter(({ toTopic }) => toTopic);
  const { task, corpus, cases, ...labelled } = await loadCases(exportable, options);
  refuseOutputInCorpus(out, corpus);
  const topics = cases.flatMap((scored) => task.toTopic?.(scored) ?? []).filter(({ grades }) => grades.size > 0);
  if (topics.length === 0) throw new GigamindError(`${options.dataset} has no record with an answer to export.`);

  const losses: [count: number, what: string][] = [
    [cases.length - topics.length, "unanswerable queries left out"],
    [labelled.unlabelled ?? 0, "unlabelled questions left out"],
    [labelled.dangling, "dangling links left out"],
    [labelled.stale, "stale records left out"],
    [
      topics.filter(({ ignored }) => ignored.size > 0).length,
      "records whose ignore_notes or source note other tools won't drop from a ranking",
    ],
  ];
  const warnings = labelled.warnings.concat(
    losses
      .filter(([count]) => count > 0)
      .map(([count, what]) => ({ code: "not-exported", file: options.dataset, message: `${what}: ${count}` })),
  );
  const judgments = topics.flatMap(({ id, grades }) => [...grades].map(([note, grade]) => ({ id, note, grade })));
  const files = FORMATS[format]({ topics, judgments, documents: () => corpus.searchDocuments(warnings) });
  const publication = await writeOutputFolder(out, files, options, warnings);
  return {
    format,
    queries: topics.length,
    judgments: judgments.length,
    files: Object.keys(files),
    ...publication,
    warnings,
  };
}
