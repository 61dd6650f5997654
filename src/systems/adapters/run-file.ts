import * as z from "zod";
import { memoize } from "../../io/collections.ts";
import { GigamindError } from "../../io/errors.ts";
import { isObject, parseJson, splitJsonValues } from "../../io/json-values.ts";
import { readRequiredText } from "../../io/read.ts";
import { decodePercent } from "../../notes/names.ts";
import { excerpt } from "../../text/fold.ts";
import type { Adapter, SystemSpec } from "../adapter.ts";
import type { Connection, ConnectionContext } from "../system.ts";

const FIELD = String.raw`[^ \t\r\n]+`;
/** A row of six fields, a comment or a blank line. */
const TREC_LINE = new RegExp(
  String.raw`[ \t]*(?:#.*|(${FIELD})[ \t]+${FIELD}[ \t]+(${FIELD})[ \t]+${FIELD}[ \t]+(${FIELD})[ \t]+${FIELD}[ \t]*)?(?:\r\n?|\n|$)`,
  "y",
);

interface RunRow {
  note: string;
  score: number;
  /** As written, which is what ties are broken by. */
  document: string;
}

/** Results made elsewhere, as a TREC run or as JSON Lines. A query that the run lacks has no results. */
export const runFileAdapter: Adapter = {
  type: "run",
  usage: "run:<file>",
  settings: z.strictObject({}),
  connect: connectRunFile,
};

function connectRunFile({ target: file }: SystemSpec, { ids, warnings }: ConnectionContext): Connection {
  const { text } = readRequiredText("the run", file);
  const replies: Map<string, unknown> = /^\s*[[{]/.test(text) ? readJsonRun(file, text) : readTrecRun(file, text);
  const unknown = [...replies.keys()].filter((id) => !ids.has(id));
  if (unknown.length === replies.size) {
    const cause = unknown[0] === undefined ? "it is empty" : `its first is "${excerpt(unknown[0])}"`;
    throw new GigamindError(`The run ${file} has none of the dataset's ids: ${cause}.`);
  }
  if (unknown[0] !== undefined) {
    const message = `ignored ${unknown.length} id(s) that the dataset lacks, such as "${excerpt(unknown[0])}"`;
    warnings.push({ code: "unknown-query", file, message });
  }
  return { pace: "recorded", ask: ({ id }) => replies.get(id) ?? [] };
}

function readJsonRun(file: string, text: string): Map<string, unknown> {
  const replies = new Map<string, unknown>();
  for (const { line, source } of splitJsonValues(text).values) {
    const reply = parseJson(source);
    if (!isObject(reply) || !["string", "number"].includes(typeof reply.id)) {
      throw new GigamindError(`${file}:${line}: expected {"id": …, "results": […]}, got ${excerpt(source)}`);
    }
    if (replies.has(String(reply.id))) throw new GigamindError(`${file}:${line}: "${reply.id}" is in the run twice.`);
    replies.set(String(reply.id), reply);
  }
  return replies;
}

function readTrecRun(file: string, text: string): Map<string, RunRow[]> {
  const rows = new Map<string, RunRow[]>();
  const decode = memoize(decodePercent);
  let query = { written: "", ranking: [] as RunRow[] };
  for (let start = 0; start < text.length; start = TREC_LINE.lastIndex) {
    TREC_LINE.lastIndex = start;
    const fields = TREC_LINE.exec(text);
    const [, written, document = "", score = 0] = fields ?? [];
    if (!fields || Number.isNaN(Number(score))) throw badLine(file, text, start);
    if (written === undefined) continue;
    if (written !== query.written) {
      query = { written, ranking: rows.get(decodePercent(written)) ?? [] };
      rows.set(decodePercent(written), query.ranking);
    }
    query.ranking.push({ note: decode(document), score: Number(score), document });
  }
  for (const ranking of rows.values()) ranking.sort(inTrecOrder);
  return rows;
}

function badLine(file: string, text: string, start: number): GigamindError {
  const number = text.slice(0, start).split(/\r\n?|\n/).length;
  const line = /.*/.exec(text.slice(start))?.[0] ?? "";
  return new GigamindError(
    `${file}:${number}: expected "query Q0 note rank score tag", got "${excerpt(line)}".\nWrite a space in a path as %20, and the score with a decimal point.`,
  );
}

/** As trec_eval ranks: by score, then by id in descending UTF-8 bytes. The rank column doesn't count. */
function inTrecOrder(a: RunRow, b: RunRow): number {
  return b.score - a.score || Buffer.compare(Buffer.from(b.document), Buffer.from(a.document));
}
