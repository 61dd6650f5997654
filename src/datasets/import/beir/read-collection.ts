// Reads the files of a retrieval collection in BEIR's layout, or in MTEB's, which has its judgments as JSON Lines.
import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { parse } from "csv-parse/sync";
import * as z from "zod";
import { GigamindError } from "../../../io/errors.ts";
import { findSyntaxFault } from "../../../io/json-syntax.ts";
import { parseJson, splitJsonValues } from "../../../io/json-values.ts";
import { openLines } from "../../../io/lines.ts";
import { isFolder } from "../../../io/paths.ts";
import { findSchemaFault } from "../../../io/schema-faults.ts";
import { excerpt } from "../../../text/fold.ts";
import { EXTRAS_FILE, type Extra, extraSchema } from "../../export/beir-extras.ts";

const WHAT = "the collection's";
const idSchema = z.union([z.string().min(1), z.int().transform(String)]);
const entrySchema = z
  .object({
    _id: idSchema.optional(),
    id: idSchema.optional(),
    title: z.string().nullish(),
    text: z.string().nullish(),
  })
  .refine(({ _id, id }) => (_id ?? id) !== undefined, 'it has no "_id"')
  .refine(({ title, text }) => title !== undefined || text !== undefined, 'it has no "text"');
const judgmentSchema = z.object({
  "query-id": idSchema,
  "corpus-id": idSchema,
  score: z.union(
    [
      z.int(),
      z
        .string()
        .regex(/^-?\d+(?:\.0+)?$/)
        .transform(Number),
    ],
    "expected a whole number",
  ),
});

export interface CollectionFiles {
  corpus: string;
  queries: string;
  qrels: string;
  extras: string;
}

/** A document or a query. */
export interface CollectionEntry {
  line: number;
  id: string;
  title: string;
  text: string;
}

export function findCollectionFiles(folder: string, split: string | undefined): CollectionFiles {
  const [corpus, queries, qrels] = ["corpus.jsonl", "queries.jsonl", "qrels"].map((name) =>
    path.join(folder, name),
  ) as [string, string, string];
  const missing = [corpus, queries, qrels].find((file) => !existsSync(file));
  if (missing !== undefined || !isFolder(qrels)) {
    throw new GigamindError(
      `${folder} is no BEIR or MTEB collection: it has no ${path.basename(missing ?? qrels)}.\nExpected corpus.jsonl, queries.jsonl and qrels/test.tsv. Convert Parquet files to JSON Lines first.`,
    );
  }
  const files = readdirSync(qrels)
    .filter((name) => /^[^.].*\.(?:tsv|jsonl)$/.test(name))
    .sort();
  const splits = [...new Set(files.map((name) => path.parse(name).name))];
  const wanted = split ?? (splits.length === 1 ? splits[0] : "test");
  const file = files.findLast((name) => path.parse(name).name === wanted);
  if (file === undefined) {
    throw new GigamindError(
      `${qrels} has no ${wanted}.tsv or ${wanted}.jsonl. --split takes ${splits.join(", ") || "the name of such a file"}.`,
    );
  }
  return { corpus, queries, qrels: path.join(qrels, file), extras: path.join(folder, EXTRAS_FILE) };
}

/** One at a time, since a corpus may be larger than memory. */
export function* readEntries(file: string): Generator<CollectionEntry> {
  const lineOfId = new Map<string, number>();
  for (const { line, value } of readJsonLines(file, entrySchema)) {
    const id = (value._id ?? value.id) as string;
    if (lineOfId.has(id))
      throw new GigamindError(`${file}:${line}: "${excerpt(id)}" is a duplicate of line ${lineOfId.get(id)}.`);
    lineOfId.set(id, line);
    yield { line, id, title: value.title ?? "", text: value.text ?? "" };
  }
}

/** The grade of each document, by the id of its query. */
export function readJudgments(file: string): Map<string, Map<string, number>> {
  const judgments = new Map<string, Map<string, number>>();
  for (const { value } of file.endsWith(".tsv") ? readQrels(file) : readJsonLines(file, judgmentSchema)) {
    const grades = judgments.get(value["query-id"]) ?? new Map<string, number>();
    judgments.set(value["query-id"], grades.set(value["corpus-id"], value.score));
  }
  return judgments;
}

export function readExtras(file: string): Extra[] {
  return existsSync(file) ? [...readJsonLines(file, extraSchema)].map(({ value }) => value) : [];
}

function* readQrels(file: string): Generator<{ value: z.output<typeof judgmentSchema> }> {
  let [line, isFirst] = [0, true];
  for (const text of openLines(WHAT, file).all) {
    line++;
    if (text.trim() === "") continue;
    const cells = splitRow(text).map((cell) => cell.trim());
    // TREC's own qrels have an unused second column.
    const [query, document, score] =
      cells.length === 4 && /^Q?0$/.test(cells[1] as string) ? cells.toSpliced(1, 1) : cells;
    const { data } = judgmentSchema.safeParse({ "query-id": query, "corpus-id": document, score });
    if (data) yield { value: data };
    else if (!isFirst || !/^query/i.test(query ?? "") || !/^corpus|^doc/i.test(document ?? "")) {
      throw new GigamindError(
        `${file}:${line}: expected a query's id, a document's id and a whole number with tabs between, got "${excerpt(text)}".`,
      );
    }
    isFirst = false;
  }
}

function splitRow(text: string): string[] {
  try {
    return text.includes('"') ? (parse(text, { delimiter: "\t", relax_quotes: true })[0] ?? []) : text.split("\t");
  } catch {
    return [];
  }
}

function* readJsonLines<T>(file: string, schema: z.ZodType<T>): Generator<{ line: number; value: T }> {
  for (const { line, source } of splitJsonValues(openLines(WHAT, file)).values) {
    const written = parseJson(source);
    const { data } = schema.safeParse(written);
    if (data === undefined) {
      const fault =
        written === undefined
          ? `not JSON (${findSyntaxFault(source, line).message})`
          : findSchemaFault(schema, written);
      throw new GigamindError(`${file}:${line}: ${fault}.`);
    }
    yield { line, value: data };
  }
}
