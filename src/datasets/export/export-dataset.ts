import { GigamindError } from "../../io/errors.ts";
import { checkChoice, checkPath, type WriteOptions } from "../../io/options.ts";
import { writeOutputFolder } from "../../io/output-folder.ts";
import type { Warning } from "../../io/warnings.ts";
import { readDocuments } from "../../notes/documents.ts";
import { refuseOutputInVault } from "../../notes/vault.ts";
import { type Judgment, type LabelledVaultOptions, loadLabelledVault } from "../judgments.ts";
import type { LinkRecord, QueryRecord } from "../records.ts";
import { beir } from "./beir.ts";
import { trec } from "./trec.ts";

const FORMATS = { beir, trec };

export interface ExportOptions extends LabelledVaultOptions, WriteOptions {
  format: "beir" | "trec";
  /** The folder to write to. */
  out: string;
}

export interface ExportSummary {
  format: ExportOptions["format"];
  queries: number;
  judgments: number;
  /** Relative to `out`. */
  files: string[];
  /** False after a dry run, or a warning under `strict`. */
  written: boolean;
  warnings: Warning[];
}

/** Writes a search or link dataset in a format that other evaluation tools read. */
export async function exportDataset(options: ExportOptions): Promise<ExportSummary> {
  const format = checkChoice("--format", options.format, Object.keys(FORMATS) as ExportOptions["format"][]);
  const out = checkPath("--out", options.out);
  const labelled = await loadLabelledVault(options, ["search", "links"]);
  const { vault } = labelled.store;
  refuseOutputInVault(out, vault);
  const answerable = labelled.judgments.filter(({ grades }) => grades.size > 0);
  if (answerable.length === 0) throw new GigamindError(`${options.dataset} has no record with an answer to export.`);

  const losses: [count: number, what: string][] = [
    [labelled.judgments.length - answerable.length, "unanswerable queries left out"],
    [labelled.danglingCount, "dangling links left out"],
    [labelled.staleCount, "stale records left out"],
    [
      answerable.filter(({ ignored }) => ignored.size > 0).length,
      "records whose ignore_notes or source note other tools won't drop from a ranking",
    ],
  ];
  const warnings = labelled.warnings.concat(
    losses
      .filter(([count]) => count > 0)
      .map(([count, what]) => ({ code: "not-exported", file: options.dataset, message: `${what}: ${count}` })),
  );
  const judgments = answerable.flatMap(({ id, grades }) => [...grades].map(([note, grade]) => ({ id, note, grade })));
  const topics = answerable.map((judgment) => ({ id: judgment.id, text: topicText(judgment) }));
  const files = FORMATS[format]({ topics, judgments, documents: () => readDocuments(vault, warnings) });
  const written = await writeOutputFolder(out, files, options, warnings);
  return { format, queries: topics.length, judgments: judgments.length, files: Object.keys(files), written, warnings };
}

/** A link is asked for with its anchor in its context. */
function topicText({ record, source }: Judgment): string {
  return source === undefined
    ? (record as QueryRecord).query
    : ((record as LinkRecord).context ?? (record as LinkRecord).anchor);
}
