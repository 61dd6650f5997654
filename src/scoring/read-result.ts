import path from "node:path";
import { refuseNewerFormat } from "../datasets/manifest.ts";
import { GigamindError } from "../io/errors.ts";
import { parseJsonWithRows } from "../io/json-rows.ts";
import { explainBadJson, MERGE_CONFLICT } from "../io/json-syntax.ts";
import { openLines } from "../io/lines.ts";
import { checkPath } from "../io/option-schemas.ts";
import { isFolder, resolveRealPath } from "../io/paths.ts";
import { findSchemaFault } from "../io/schema-faults.ts";
import { type Result, resultSchema } from "./result.ts";

export const RESULT_FILE = "result.json";
export const RANKING_FILE = "ranking.json";

export function resultFileOf(place: string): string {
  return isFolder(checkPath("A result", place)) ? path.join(place, RESULT_FILE) : place;
}

/** Reads a saved result, from its file or from the folder that holds it. */
export function readResult(place: string): Result {
  const file = resultFileOf(place);
  const { value: content, rest } = parseJsonWithRows(openLines("the result", file), "items");
  refuseNewerFormat(file, content);
  const fault = content === undefined ? explainBadJson(rest) : findSchemaFault(resultSchema, content);
  if (!fault) return content as Result;
  const wayOut = fault.includes(MERGE_CONFLICT)
    ? "Take the whole file from one branch, as with `git checkout --ours`."
    : "Pass a folder that a scoring command wrote with --out.";
  throw new GigamindError(`${file} is no result: ${fault}.\n${wayOut}`);
}

/** A caller without types may pass anything for a result. */
export function checkResult(given: Result): Result {
  if (Array.isArray(given?.items) && Array.isArray(given.errors)) return given;
  throw new GigamindError(
    given instanceof Promise
      ? "Expected a result, and got a promise. Await it first."
      : "Expected a result as a scoring function returns it, with its items. What --json prints lacks them.",
  );
}

export function refuseOverwritingBaseline(baseline: string, out: string): void {
  if (resolveRealPath(resultFileOf(baseline)) === resolveRealPath(path.join(out, RESULT_FILE))) {
    throw new GigamindError(`--out ${out} would overwrite the baseline. Name another folder.`);
  }
}
