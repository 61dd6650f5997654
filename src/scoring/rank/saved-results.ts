import { readdirSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import { GigamindError } from "../../io/errors.ts";
import { checkPath } from "../../io/option-schemas.ts";
import { isFolder } from "../../io/paths.ts";
import { readJsonIfAny } from "../../io/read.ts";
import { RESULT_FILE, readResult } from "../read-result.ts";
import type { Dropout, Entrant } from "./entrants.ts";

export const RANKING_FILE = "ranking.json";
export const SYSTEMS_FOLDER = "systems";

const savedRankingSchema = z.object({
  ranking: z.array(z.object({ system: z.string(), error: z.string().optional() })),
});

export interface SavedResults {
  entrants: Entrant[];
  dropouts: Dropout[];
}

/** The result at a path, or those of the systems of the ranking there. */
export function readSavedResults(place: string): SavedResults {
  const content = isFolder(checkPath("A result", place)) && readJsonIfAny(path.join(place, RANKING_FILE));
  const standings = savedRankingSchema.safeParse(content).data?.ranking;
  if (!standings || readdirSync(place).includes(RESULT_FILE)) return { entrants: [readEntrant(place)], dropouts: [] };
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
    dropouts: unscored.map(({ system, error }) => ({ name: system, error: error ?? `${place} lacks its result` })),
  };
}

function readEntrant(place: string): Entrant {
  const result = readResult(place);
  return { name: result.system, result, path: place };
}
