import { decodeSource } from "../../code/decode-source.ts";
import type { Entity, LanguageHandler } from "../../code/entity.ts";
import { getHandler } from "../../code/registry.ts";
import { MAX_SOURCE_BYTES } from "../../io/limits.ts";
import { absolutePath } from "../../io/paths.ts";
import { type FileStamp, readInputFile } from "../../io/read.ts";
import { findSchemaFault } from "../../io/schema-faults.ts";
import type { Problem } from "../../io/warnings.ts";
import type { Batch } from "../../io/workers.ts";
import { groundTruthSchema } from "../../tasks/entities/ground-truth.ts";
import type { SourceFile } from "./sources.ts";

/**
 * A file's document as JSON text, which crosses between threads far faster than objects do. It is checked and counted
 * where it is made, so that the thread which writes it need not read it again.
 */
interface Labelled {
  file: string;
  language: string;
  json: string;
  stamp: FileStamp;
  /** How many entities it has of each type. */
  types: Record<string, number>;
  fitsSchema: boolean;
}

export type Extracted = Labelled | { file: string; problem: Problem };

export function readSourceFile(
  root: string,
  { file, language }: SourceFile,
): { text: string; stamp: FileStamp } | { problem: Problem } {
  const read = readInputFile(absolutePath(root, file), MAX_SOURCE_BYTES);
  if ("problem" in read) return read;
  const decoded = decodeSource(read.bytes, language, file);
  return "problem" in decoded ? decoded : { text: decoded.text, stamp: read.stamp };
}

export function toDocument(
  { file, language, modulePath }: SourceFile,
  entities: readonly Partial<Entity>[],
  stamp: FileStamp,
): Extracted {
  const document = { file, language, module_path: modulePath, entities };
  const fitsSchema = findSchemaFault(groundTruthSchema, document) === undefined;
  const types: Record<string, number> = {};
  if (fitsSchema)
    for (const { entity_type } of entities as Entity[]) types[entity_type] = (types[entity_type] ?? 0) + 1;
  return { file, language, json: JSON.stringify(document), stamp, types, fitsSchema };
}

/** Runs in workers too. */
export default async function extractWithHandlers({
  items,
  settings,
}: Batch<SourceFile, { root: string }>): Promise<Extracted[]> {
  const extracted: Extracted[] = [];
  for (const source of items)
    extracted.push(extract(settings.root, source, (await getHandler(source.language)) as LanguageHandler));
  return extracted;
}

function extract(root: string, source: SourceFile, handler: LanguageHandler): Extracted {
  const { file, modulePath } = source;
  const read = readSourceFile(root, source);
  if ("problem" in read) return { file, problem: read.problem };
  let problem: Problem | undefined;
  const entities = handler.parse(read.text, {
    modulePath,
    fileName: file,
    onWarning({ code, line, message }): void {
      problem ??= { code, message: `skipped: line ${line}: ${message}` };
    },
  });
  // A document that may lack an entity would be a wrong label.
  return problem ? { file, problem } : toDocument(source, entities, read.stamp);
}
