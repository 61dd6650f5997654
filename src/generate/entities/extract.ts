import { decodeSource } from "../../code/decode-source.ts";
import type { Entity, LanguageHandler } from "../../code/entity.ts";
import { getHandler } from "../../code/registry.ts";
import { MAX_SOURCE_BYTES } from "../../io/limits.ts";
import { absolutePath } from "../../io/paths.ts";
import { type FileStamp, readInputFile } from "../../io/read.ts";
import type { Problem } from "../../io/warnings.ts";
import type { Batch } from "../../io/workers.ts";
import type { SourceFile } from "./sources.ts";

/** A file's document as JSON text, which crosses between threads far faster than objects do. */
export type Extracted = { file: string; json: string; stamp: FileStamp } | { file: string; problem: Problem };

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
  return { file, json: JSON.stringify({ file, language, module_path: modulePath, entities }), stamp };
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
