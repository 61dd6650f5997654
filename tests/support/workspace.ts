import { appendFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { generateEntities, generateLinks, generateQueries } from "gigamind-eval";
import { cli, jsonLines } from "./cli.ts";
import { scratch, writeFiles } from "./scratch.ts";

const NOTES = ["Kiln", "Glaze", "Clay", "Wheel"];

/**
 * A folder with notes, source, and an output of every writing command, each older than its input. Every command of
 * `WRITING_COMMANDS` has something to replace there. What is named `edited` holds a person's work, marked `WORK-…`.
 */
export async function workspaceWithOutputs() {
  const cwd = scratch({
    ...Object.fromEntries(NOTES.map((name) => [`vault/${name}.md`, `All there is to say of ${name}, and [[Kiln]].\n`])),
    "src/a.py": "a = 1\n",
    "first.trec": "mine Q0 Kiln 1 1 x\n",
    "second.trec": "mine Q0 Clay 1 1 x\n",
    "mine.jsonl": jsonLines([{ id: "mine", query: "How hot?", expected_notes: ["Kiln.md"] }]),
  });
  const [at, notes] = [(name) => join(cwd, name), join(cwd, "vault")];
  for (const name of ["plain", "edited"]) {
    await generateQueries({ notes, out: at(`${name}/q.jsonl`) });
    await generateLinks({ notes, outNotes: at(`${name}/copy`), dataset: at(`${name}/l.jsonl`), removeRatio: 1 });
    await generateEntities({ source: at("src"), out: at(`${name}/e.jsonl`) });
    cli(`search --dataset mine.jsonl --notes vault --system run:first.trec --out ${name}/report`.split(" "), { cwd });
    cli(`export --dataset ${name}/q.jsonl --notes vault --format trec --out ${name}/trec`.split(" "), { cwd });
  }
  appendFileSync(
    at("edited/q.jsonl"),
    jsonLines([{ id: "mine", query: "WORK-queries", expected_notes: ["Glaze.md"] }]),
  );
  appendFileSync(at("edited/e.jsonl"), jsonLines([{ file: "WORK-entities", language: "python", entities: [] }]));
  for (const file of ["copy/Kiln.md", "report/summary.md", "trec/topics.tsv"])
    appendFileSync(at(`edited/${file}`), `WORK-${file.split("/")[0]}\n`);

  // Two notes swap names, which a repair that is done twice or by half would get wrong.
  for (const [from, to] of [
    ["Clay", "x"],
    ["Wheel", "Clay"],
    ["x", "Wheel"],
  ])
    renameSync(at(`vault/${from}.md`), at(`vault/${to}.md`));
  rmSync(at("vault/Glaze.md"));
  return writeFiles(cwd, { "src/b.py": "b = 1\n" });
}

export const WRITING_COMMANDS = [
  "generate-queries --notes vault --out plain/q.jsonl",
  "generate-queries --notes vault --out edited/q.jsonl --force",
  "generate-links --notes vault --out-notes plain/copy --dataset plain/l.jsonl",
  "generate-links --notes vault --out-notes edited/copy --dataset edited/l.jsonl --force",
  "generate-entities --source src --out plain/e.jsonl",
  "generate-entities --source src/a.py --out edited/e.jsonl --force",
  "validate --notes vault --dataset plain/q.jsonl --drop-stale",
  "validate --notes vault --dataset edited/q.jsonl --fix",
  "validate --notes vault --dataset edited/q.jsonl --drop-stale",
  "export --notes vault --dataset mine.jsonl --format trec --out edited/trec --force",
  "search --notes vault --dataset mine.jsonl --system run:second.trec --out edited/report --force",
  "compare edited/report plain/report --out plain/report",
];
