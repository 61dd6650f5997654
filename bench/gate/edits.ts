// How often the CI job of the manual fails although only a note has changed, and the engine has not.
import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { manifestPathOf } from "../../src/datasets/manifest.ts";
import { generateQueries } from "../../src/generate/queries/generate-queries.ts";
import { scoreSearch } from "../../src/scoring/score.ts";
import { seededDraws } from "./draws.ts";
import type { Outcomes } from "./rates.ts";

const HEADING = /^(#+ ).*/m;
const TITLE = /^(title::? |# ).*/m;

/** `other` is the text of another note. */
type Edit = (file: string, text: string, other: string) => void;

const lastParagraphOf = (text: string): string =>
  text
    .trim()
    .split(/\n\s*\n/)
    .at(-1) ?? "";
const besideOf = (file: string): string => join(file, "../Another name.md");

const EDITS: Record<string, Edit> = {
  "a paragraph is added": (file, text, other) =>
    writeFileSync(
      file,
      text.replace(/\n\n|$/, () => `\n\n${lastParagraphOf(other)}\n\n`),
    ),
  "the second half is cut": (file, text) => writeFileSync(file, text.slice(0, text.indexOf("\n", text.length / 2) + 1)),
  "a heading is reworded": (file, text) => writeFileSync(file, text.replace(HEADING, "$1Quite other words")),
  "the title is changed": (file, text) => writeFileSync(file, text.replace(TITLE, "$1Quite other words")),
  "the file is renamed": (file) => renameSync(file, besideOf(file)),
  "the note is copied": (file, text) => writeFileSync(besideOf(file), text),
  "the note is deleted": (file) => rmSync(file),
};

/** `work` is a folder to copy the vault and its dataset to. */
export async function tryEdits(vault: string, original: string, work: string, trials: number): Promise<Outcomes> {
  const [notes, dataset] = [join(work, "notes"), join(work, "queries.jsonl")];
  cpSync(vault, notes, { recursive: true });
  const baseline = await scoreSearch({ dataset: original, notes });
  const files = [...new Set(baseline.items.map(({ group }) => join(notes, group)))];
  const outcomes: Outcomes = new Map();
  for (const [name, edit] of Object.entries(EDITS)) {
    const { some } = seededDraws(name);
    const failures: boolean[] = [];
    for (let trial = 0; trial < trials; trial++) {
      const [file, other] = some(files, 2) as [string, string];
      const text = readFileSync(file, "utf8");
      edit(file, text, readFileSync(other, "utf8"));
      cpSync(original, dataset);
      cpSync(manifestPathOf(original), manifestPathOf(dataset));
      await generateQueries({ out: dataset, notes, update: true, keepQueries: true, jobs: 1 });
      const { comparison } = await scoreSearch({ dataset, notes, baseline });
      failures.push(comparison?.regressed ?? true);
      rmSync(besideOf(file), { force: true });
      writeFileSync(file, text);
    }
    outcomes.set(name, failures);
  }
  return outcomes;
}
