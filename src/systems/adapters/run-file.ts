import * as z from "zod";
import { GigamindError } from "../../io/errors.ts";
import { openLines } from "../../io/lines.ts";
import { warningAbout } from "../../io/warnings.ts";
import { countOf, formatCount } from "../../text/counts.ts";
import { excerpt } from "../../text/fold.ts";
import type { Adapter, SystemSpec } from "../adapter.ts";
import { readJsonRun } from "../runs/json-run.ts";
import { isRowFor, readTrecRun } from "../runs/trec-run.ts";
import type { Connection, ConnectionContext } from "../system.ts";

/** Results made elsewhere, as a TREC run or as JSON Lines. A query that the run lacks has no results. */
export const runFileAdapter: Adapter = {
  type: "run",
  usage: "run:<file>",
  settings: z.strictObject({}),
  isTargetFile: true,
  connect: connectRunFile,
};

function connectRunFile({ target: file }: SystemSpec, { ids, warnings }: ConnectionContext): Connection {
  const lines = openLines("the run", file);
  const isJson = /^[[{]/.test(lines.first) && !isRowFor(ids, lines.first);
  const run = isJson ? readJsonRun(lines, ids) : readTrecRun(lines, ids);
  const unknown = [...run.ids].filter((id) => !ids.has(id));
  if (unknown.length === run.ids.size) {
    const cause = unknown[0] === undefined ? "it is empty" : `its first is "${excerpt(unknown[0])}"`;
    throw new GigamindError(`The run ${file} has none of the dataset's ids: ${cause}.`);
  }
  if (unknown[0] !== undefined) {
    const message = `ignored ${unknown.length} id(s) that the dataset lacks, such as "${excerpt(unknown[0])}"`;
    warnings.push({ code: "unknown-query", file, message });
  }

  // Counted as they are asked for, since a run need not have the queries that a sample leaves out.
  const lacking: string[] = [];
  let asked = 0;
  return {
    pace: "recorded",
    ask({ id }): unknown {
      asked++;
      if (run.ids.has(id)) return run.replyTo(id);
      lacking.push(id);
      return [];
    },
    async close(): Promise<void> {
      for (const problem of run.findProblems?.() ?? []) warnings.push(warningAbout(file, problem));
      if (lacking[0] === undefined) return;
      const share = `${formatCount(lacking.length)} of ${countOf(asked, "query", "queries")}`;
      const message = `lacks ${share}, such as "${excerpt(lacking[0])}"; they are scored as having no results, which is a miss, or right where a query has no answer`;
      warnings.push({ code: "missing-query", file, message });
    },
  };
}
