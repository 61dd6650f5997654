import { readdirSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import { checkPath } from "../../io/option-schemas.ts";
import { isFolder } from "../../io/paths.ts";
import { readJsonIfAny } from "../../io/read.ts";
import { RESULT_FILE, readResult } from "../read-result.ts";
import type { Entrant } from "./entrants.ts";

export const RANKING_FILE = "ranking.json";
export const SYSTEMS_FOLDER = "systems";

const savedRankingSchema = z.object({ ranking: z.array(z.object({ system: z.string() })) });

/** The result at a path, or those of the systems of the ranking there. */
export function readEntrants(place: string): Entrant[] {
  const folder = path.join(place, SYSTEMS_FOLDER);
  const hasSystems = isFolder(checkPath("A result", place)) && isFolder(folder);
  const saved = hasSystems && savedRankingSchema.safeParse(readJsonIfAny(path.join(place, RANKING_FILE))).data;
  if (!saved) return [readEntrant(place)];
  const results = readdirSync(folder)
    .sort()
    .map((name) => path.join(folder, name))
    .filter((own) => isFolder(own) && readdirSync(own).includes(RESULT_FILE));
  // An earlier ranking in the same folder may have had other systems.
  return results.map(readEntrant).filter(({ name }) => saved.ranking.some(({ system }) => system === name));
}

function readEntrant(place: string): Entrant {
  const result = readResult(place);
  return { name: result.system, result, path: place };
}
