import { addTo, memoize } from "../io/collections.ts";
import { GigamindError } from "../io/errors.ts";
import { isObject, parseJson, splitJsonValues } from "../io/json-values.ts";
import { readRequiredText } from "../io/read.ts";
import { decodePercent } from "../notes/names.ts";
import { excerpt } from "../text/fold.ts";
import type { Connection, ConnectionContext } from "./system.ts";

const TREC_LINE = /^[ \t]*([^ \t]+)[ \t]+[^ \t]+[ \t]+([^ \t]+)[ \t]+[^ \t]+[ \t]+([^ \t]+)[ \t]+[^ \t]+[ \t]*$/;

interface RunRow {
  note: string;
  score: number;
  /** As written, which is what ties are broken by. */
  document: string;
}

/** `run:`: results made elsewhere, as a TREC run or as JSON Lines. A query that the run lacks has no results. */
export function connectRunFile(file: string, { ids, warnings }: ConnectionContext): Connection {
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
  const lineEnd = text.includes("\n") ? "\n" : "\r";
  for (let start = 0, number = 1; start < text.length; number++) {
    const found = text.indexOf(lineEnd, start);
    const end = found < 0 ? text.length : found;
    const line = text.slice(start, end).trimEnd();
    start = end + 1;
    const fields = TREC_LINE.exec(line);
    const score = Number(fields?.[3]);
    if (fields && !Number.isNaN(score)) {
      const document = fields[2] as string;
      addTo(rows, decode(fields[1] as string), { note: decode(document), score, document });
    } else if (line !== "" && !line.startsWith("#")) {
      throw new GigamindError(
        `${file}:${number}: expected "query Q0 note rank score tag", got "${excerpt(line)}".\nWrite a space in a path as %20, and the score with a decimal point.`,
      );
    }
  }
  for (const ranking of rows.values()) ranking.sort(inTrecOrder);
  return rows;
}

/** As trec_eval ranks: by score, then by id in descending UTF-8 bytes. The rank column doesn't count. */
function inTrecOrder(a: RunRow, b: RunRow): number {
  return b.score - a.score || Buffer.compare(Buffer.from(b.document), Buffer.from(a.document));
}
