import { GigamindError } from "../../io/errors.ts";
import { findSyntaxFault, readId } from "../../io/json-syntax.ts";
import { isObject, parseJson, splitJsonValues } from "../../io/json-values.ts";
import type { Lines } from "../../io/lines.ts";
import { detach, excerpt } from "../../text/fold.ts";
import { createTrecOrder, ResultTable } from "./result-table.ts";
import type { Run } from "./run.ts";

const STRING_OR_INFINITY = /"(?:[^"\\]|\\.)*"|\binf(?:inity)?\b/gi;

type PlainResult = string | { note: string; score?: number };
type Scores = Record<string, number>;

/** Reads `{id, results}` records, whose results keep the order that they have, or scores by query and document. */
export function readJsonRun(lines: Lines, ids: ReadonlySet<string>): Run {
  const { file } = lines;
  const named = new Set<string>();
  const table = new ResultTable();
  /** Replies that hold more than the table can, such as ranges or entities. They are smallest as text. */
  const sources = new Map<string, string>();
  const bestFirst = createTrecOrder();
  function addScores(id: string, scores: Scores): void {
    const rows = Object.entries(scores).map(([document, score]) => ({ document, score }));
    for (const { document, score } of rows.sort(bestFirst)) table.add(id, document, score, Number.NaN);
  }
  function name(id: string, line: number): void {
    if (named.has(id)) throw new GigamindError(`${file}:${line}: "${excerpt(id)}" is in the run twice.`);
    named.add(id);
  }
  for (const value of splitJsonValues(lines).values) {
    const { source, reply } = parseReply(value.source);
    if (reply === undefined) {
      const { line, message } = findSyntaxFault(source, value.line);
      throw new GigamindError(`${file}:${line}: not JSON (${message}).`);
    }
    const id = isObject(reply) ? readId(reply, source) : undefined;
    if (id === undefined && isScoresByQuery(reply)) {
      for (const [query, scores] of Object.entries(reply)) {
        name(query, value.line);
        if (ids.has(query)) addScores(query, scores);
      }
      continue;
    }
    if (id === undefined) {
      throw new GigamindError(
        `${file}:${value.line}: expected {"id": …, "results": […]}, or {"query": {"note": score}} with a number for each score; got ${excerpt(source)}`,
      );
    }
    name(id, value.line);
    if (!ids.has(id)) continue;
    const results = listPlainResults(reply as Record<string, unknown>);
    if (!results) sources.set(id, detach(source));
    for (const result of results ?? []) {
      const { note, score = Number.NaN } = typeof result === "string" ? { note: result } : result;
      table.add(id, note, score, Number.NaN);
    }
  }
  return {
    ids: named,
    replyTo(id): unknown {
      const source = sources.get(id);
      if (source !== undefined) return JSON.parse(source);
      return table.rowsOf(id).map(({ document: note, score }) => (Number.isNaN(score) ? note : { note, score }));
    },
  };
}

/** `{"query": {"document": score}}`, as BEIR, ranx and pytrec_eval keep a run. */
function isScoresByQuery(value: unknown): value is Record<string, Scores> {
  const areScores = (scores: unknown): boolean =>
    isObject(scores) && Object.values(scores).every((score) => typeof score === "number");
  return isObject(value) && Object.keys(value).length > 0 && Object.values(value).every(areScores);
}

/** JSON has no infinity, but Python writes one all the same. A number too large for a double says the same. */
function parseReply(written: string): { source: string; reply: unknown } {
  const reply = parseJson(written);
  if (reply !== undefined) return { source: written, reply };
  const source = written.replace(STRING_OR_INFINITY, (token) => (token.startsWith('"') ? token : "1e999"));
  return { source, reply: parseJson(source) };
}

/** The results of a reply that says nothing but which notes, with which scores. */
function listPlainResults({ id: _, results, ...others }: Record<string, unknown>): PlainResult[] | undefined {
  return Object.keys(others).length === 0 && Array.isArray(results) && results.every(isPlain) ? results : undefined;
}

function isPlain(result: unknown): result is PlainResult {
  if (!isObject(result)) return typeof result === "string";
  return typeof result.note === "string" && Object.keys(result).length === (typeof result.score === "number" ? 2 : 1);
}
