import { readdirSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import { firstOfEach } from "../../io/collections.ts";
import { GigamindError } from "../../io/errors.ts";
import { checkPath } from "../../io/option-schemas.ts";
import { isFolder, resolveRealPath } from "../../io/paths.ts";
import { readJsonIfAny } from "../../io/read.ts";
import { checkResult, RANKING_FILE, RESULT_FILE, readResult, resultFileOf } from "../read-result.ts";
import type { Result } from "../result.ts";
import { type Dropout, type Entrant, toDropout } from "./entrants.ts";

export const SYSTEMS_FOLDER = "systems";

const savedRankingSchema = z.object({
  ranking: z.array(z.object({ system: z.string(), error: z.string().optional() })),
});

interface SavedResults {
  entrants: Entrant[];
  dropouts: Dropout[];
  isRanking?: true;
}

/** Each result counts once, however its path is spelled. */
export function gatherResults(given: readonly (Result | string)[]): SavedResults & { notices: string[] } {
  const parts = given.map(
    (one): SavedResults =>
      typeof one === "string"
        ? readSavedResults(one)
        : { entrants: [{ name: checkResult(one).system, result: one }], dropouts: [] },
  );
  const all = firstOfEach(
    parts.flatMap((part) => part.entrants),
    ({ path, result }) => (path === undefined ? result : resolveRealPath(resultFileOf(path))),
  );
  const hasResult = (among: readonly Entrant[], name: string, onDatasetOf: Entrant | undefined): boolean =>
    among.some((other) => other.name === name && other.result.dataset_sha256 === onDatasetOf?.result.dataset_sha256);
  // A result that is named by itself is a rerun. One in another ranking may be older than the failure.
  const ranked = parts.flatMap((part) => (part.isRanking ? part.entrants : []));
  const reruns = all.filter((entrant) => !ranked.includes(entrant) && !toDropout(entrant));
  const replaced = ranked.filter((entrant) => toDropout(entrant) && hasResult(reruns, entrant.name, entrant));
  const entrants = all.filter((entrant) => !replaced.includes(entrant));
  const dropouts = firstOfEach(
    parts.flatMap((part) => part.dropouts.filter(({ name }) => !hasResult(all, name, part.entrants[0]))),
    ({ name }) => name,
  );
  const notices = replaced.map(({ name, path }) => `${name} failed in ${path}, and is ranked by its other result.`);
  // With only its other results, a system that failed on one dataset would take that dataset out of the ranking.
  return { entrants: entrants.filter(({ name }) => !dropouts.some((other) => other.name === name)), dropouts, notices };
}

/** The result at a path, or those of the systems of the ranking there. */
function readSavedResults(given: string): SavedResults {
  const place = path.basename(checkPath("A result", given)) === RANKING_FILE ? path.dirname(given) : given;
  const content = isFolder(place) && readJsonIfAny(path.join(place, RANKING_FILE));
  const standings = savedRankingSchema.safeParse(content).data?.ranking;
  if (!standings || readdirSync(place).includes(RESULT_FILE)) return { entrants: [readEntrant(given)], dropouts: [] };
  const folder = path.join(place, SYSTEMS_FOLDER);
  if (!isFolder(folder)) throw new GigamindError(`${place} ranks results that were saved elsewhere. Name those.`);
  const entrants = readdirSync(folder)
    .sort()
    .map((name) => path.join(folder, name))
    .filter((own) => isFolder(own) && readdirSync(own).includes(RESULT_FILE))
    .map(readEntrant)
    // An earlier ranking in the same folder may have had other systems.
    .filter(({ name }) => standings.some(({ system }) => system === name));
  const unscored = standings.filter(({ system }) => !entrants.some(({ name }) => name === system));
  return {
    entrants,
    isRanking: true,
    dropouts: unscored.map(({ system, error }) => ({ name: system, error: error ?? `${place} lacks its result` })),
  };
}

function readEntrant(place: string): Entrant {
  const result = readResult(place);
  return { name: result.system, result, path: place };
}
