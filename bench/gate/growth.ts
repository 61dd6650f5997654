// How often the CI job of the manual fails when many notes have been written since its baseline.
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { generateQueries } from "../../src/generate/queries/generate-queries.ts";
import { openVault } from "../../src/notes/vault.ts";
import { IncomparableError } from "../../src/scoring/compare.ts";
import { scoreSearch } from "../../src/scoring/score.ts";
import { seededDraws } from "./draws.ts";
import type { Outcomes } from "./rates.ts";

const NEW_SHARES = { "a tenth": 0.1, "a quarter": 0.25, half: 0.5 };

/** `system` is scored on all the notes, against `bm25` on the older ones. `work` is a folder to copy the vault to. */
export async function tryGrowth(vault: string, system: string, work: string, trials: number): Promise<Outcomes> {
  const [notes, dataset] = [join(work, "notes"), join(work, "queries.jsonl")];
  const paths = openVault({ notes: vault }).notes;
  const outcomes: Outcomes = new Map();
  for (const [name, share] of Object.entries(NEW_SHARES)) {
    const { some } = seededDraws(name);
    const failures: boolean[] = [];
    for (let trial = 0; trial < trials; trial++) {
      cpSync(vault, notes, { recursive: true });
      for (const path of some(paths, Math.round(paths.length * share))) rmSync(join(notes, path));
      await generateQueries({ out: dataset, notes, kinds: "all" });
      const baseline = await scoreSearch({ dataset, notes });
      cpSync(vault, notes, { recursive: true });
      await generateQueries({ out: dataset, notes, update: true, keepQueries: true });
      const { comparison } = await scoreSearch({ dataset, notes, baseline, system }).catch((error: unknown) => {
        if (error instanceof IncomparableError) return error.result;
        throw error;
      });
      failures.push(comparison?.regressed ?? true);
    }
    outcomes.set(`${name} of the notes are new`, failures);
  }
  return outcomes;
}
