// Apart from `manifest.ts`, because the schema loads every task, and a generator only writes.
import { existsSync } from "node:fs";
import * as z from "zod";
import { explainUnreadJson, readJsonIfAny } from "../io/read.ts";
import { findSchemaFault } from "../io/schema-faults.ts";
import type { Warning } from "../io/warnings.ts";
import { DIALECT_NAMES } from "../notes/dialects/registry.ts";
import { layoutSchema } from "../notes/project/layout.ts";
import { TITLE_RULES } from "../notes/titles.ts";
import { TASK_NAMES } from "../tasks/registry.ts";
import { FORMAT_VERSION, MANIFEST_ENDING, manifestPathOf, refuseNewerFormat } from "./manifest.ts";

const linesSchema = z.array(z.number()).optional().describe("32-bit FNV-1a hashes of the note's eight longest lines.");

const fileEntrySchema = z.looseObject({
  sha256: z.string(),
  title: z.string().optional(),
  lines: linesSchema,
  unmasked: z
    .object({ sha256: z.string(), lines: linesSchema })
    .optional()
    .describe("The note itself, where the fields above describe it with sentences taken out."),
  origin: z
    .object({ path: z.string(), title: z.string().optional() })
    .optional()
    .describe("The path and title that its records' ids were made from, where it has others today."),
  queries: z
    .array(z.string())
    .optional()
    .describe("The id of each query that was generated for it, and a hash of that record."),
  unasked: z.boolean().optional().describe("True for a note that came after the queries were generated."),
  awaited_by: z
    .array(z.string())
    .optional()
    .describe("For a note that is gone, the ids of the questions that it answered."),
});

export const manifestSchema = z.looseObject({
  format_version: z.literal(FORMAT_VERSION),
  generator_version: z.string(),
  task: z.enum(TASK_NAMES),
  options: z
    .looseObject({
      dialect: z.enum(DIALECT_NAMES).optional(),
      titles: z.enum(TITLE_RULES).optional().describe("What names a note that states no title. Defaults to name."),
      layout: layoutSchema.optional().describe("What the settings of the notes' tool said."),
      exclude: z.array(z.string()).optional(),
      follow_symlinks: z.boolean().optional(),
    })
    .describe("The options that shaped the dataset."),
  server: z
    .object({ name: z.string(), version: z.string().nullable() })
    .optional()
    .describe("The language server that ground truth came from."),
  dataset_sha256: z.string(),
  copy_sha256: z.string().optional().describe("Identifies the masked copy that a link dataset belongs to."),
  edited: z.boolean().optional().describe("Marks a generated dataset that holds a person's work."),
  imported: z
    .record(z.string(), z.string())
    .optional()
    .describe("Marks a dataset that holds imported questions. It has each one's id, by a hash of what was imported."),
  imported_answers: z
    .record(z.string(), z.string())
    .optional()
    .describe("By the same hashes, a hash of the answers that each question's rows gave. It tells a mended row."),
  files: z.record(z.string(), fileEntrySchema).describe("Each note or source file, as it was when it was labelled."),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type FileEntry = z.infer<typeof fileEntrySchema>;

/** No command needs a manifest, so a damaged one is only a warning. */
export function readManifest(dataset: string, warnings: Warning[]): Manifest | undefined {
  const file = manifestPathOf(dataset);
  if (!existsSync(file)) return undefined;
  const content = readJsonIfAny(file);
  refuseNewerFormat(dataset + MANIFEST_ENDING, content);
  const fault = content === undefined ? explainUnreadJson(file) : findSchemaFault(manifestSchema, content);
  if (!fault) return content as Manifest;
  warnings.push({ code: "bad-manifest", file: dataset + MANIFEST_ENDING, message: `ignored: ${fault}` });
  return undefined;
}
