import { appendFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { generateCodeQueries, generateEntities, generateLinks, generateQueries, importQueries } from "gigamind-eval";
import { cli, jsonLines } from "./cli.ts";
import { scratch, writeFiles } from "./scratch.ts";

const NOTES = ["Kiln", "Glaze", "Clay", "Wheel"];
const PROSE =
  "A slow first firing drives the last water out of the pots. The second one melts the glaze onto the clay body, " +
  "and takes most of a day. Nobody opens the door before everything inside has cooled to the warmth of a hand.";

const documented = (sentence) =>
  `def count(shelf):\n    """${sentence}"""\n    pots = list(shelf)\n    return len(pots)\n`;

/**
 * A folder with notes, source, and an output of every writing command, each older than its input. Every command of
 * `WRITING_COMMANDS` has something to replace there. What is named `edited` holds a person's work, marked `WORK-…`.
 */
export async function workspaceWithOutputs() {
  const cwd = scratch({
    ...Object.fromEntries(NOTES.map((name) => [`vault/${name}.md`, `All there is to say of ${name}, and [[Kiln]].\n`])),
    "src/a.py": "a = 1\n",
    "vault/Firing.md": `${PROSE}\n`,
    "code/a.py": documented("Counts the pots that wait on the drying shelf."),
    "first.csv": "question,answer\nHow hot is it?,Kiln\n",
    "second.csv": "question,answer\nHow long does it take?,Firing\n",
    "beir/corpus.jsonl": jsonLines([{ _id: "kiln", text: "A hot oven." }]),
    "beir/queries.jsonl": jsonLines([{ _id: "1", text: "oven" }]),
    "beir/qrels/test.tsv": "query-id\tcorpus-id\tscore\n1\tkiln\t1\n",
    "first.trec": "mine Q0 Kiln 1 1 x\n",
    "second.trec": "mine Q0 Clay 1 1 x\n",
    "mine.jsonl": jsonLines([{ id: "mine", query: "How hot?", expected_notes: ["Kiln.md"] }]),
  });
  const [at, notes] = [(name) => join(cwd, name), join(cwd, "vault")];
  for (const name of ["plain", "edited"]) {
    await generateQueries({ notes, out: at(`${name}/q.jsonl`) });
    await generateLinks({ notes, outNotes: at(`${name}/copy`), dataset: at(`${name}/l.jsonl`), removeRatio: 1 });
    await generateEntities({ source: at("src"), out: at(`${name}/e.jsonl`) });
    await generateQueries({ notes, outNotes: at(`${name}/cut`), out: at(`${name}/s.jsonl`) });
    await generateCodeQueries({ source: at("code"), outSource: at(`${name}/code`), out: at(`${name}/c.jsonl`) });
    await importQueries({ file: at("first.csv"), notes, out: at(`${name}/i.jsonl`) });
    await importQueries({ file: at("beir"), outNotes: at(`${name}/beir`), out: at(`${name}/b.jsonl`) });
    cli(`search --dataset mine.jsonl --notes vault --system run:first.trec --out ${name}/report`.split(" "), { cwd });
    cli(`export --dataset ${name}/q.jsonl --notes vault --format trec --out ${name}/trec`.split(" "), { cwd });
  }
  for (const [name, note] of Object.entries({ q: "Glaze.md", s: "Kiln.md", c: "a.py", i: "Kiln.md", b: "kiln.md" }))
    appendFileSync(
      at(`edited/${name}.jsonl`),
      jsonLines([{ id: "mine", query: `WORK-${name}`, expected_notes: [note] }]),
    );
  appendFileSync(at("edited/e.jsonl"), jsonLines([{ file: "WORK-entities", language: "python", entities: [] }]));
  for (const file of ["copy/Kiln.md", "cut/Kiln.md", "code/a.py", "report/summary.md", "trec/topics.tsv"])
    appendFileSync(at(`edited/${file}`), `WORK-${file.split("/")[0]}\n`);

  // Two notes swap names, which a repair that is done twice or by half would get wrong.
  for (const [from, to] of [
    ["Clay", "x"],
    ["Wheel", "Clay"],
    ["x", "Wheel"],
  ])
    renameSync(at(`vault/${from}.md`), at(`vault/${to}.md`));
  rmSync(at("vault/Glaze.md"));
  appendFileSync(at("beir/queries.jsonl"), jsonLines([{ _id: "2", text: "heat" }]));
  appendFileSync(at("beir/qrels/test.tsv"), "2\tkiln\t1\n");
  return writeFiles(cwd, {
    "src/b.py": "b = 1\n",
    "code/b.py": documented("Adds up the bowls that are ready for glazing."),
  });
}

export const WRITING_COMMANDS = [
  "generate-queries --notes vault --out plain/q.jsonl",
  "generate-queries --notes vault --out edited/q.jsonl --force",
  "generate-queries --notes vault --out edited/q.jsonl --update",
  "generate-queries --notes vault --out-notes edited/cut --out edited/s.jsonl --update --force",
  "generate-queries --notes vault --out-notes plain/cut --out plain/s.jsonl",
  "generate-queries --notes vault --out-notes edited/cut --out edited/s.jsonl --force",
  "generate-code-queries --source code --out-source edited/code --out edited/c.jsonl --force",
  "import second.csv --notes vault --out edited/i.jsonl",
  "import second.csv --notes vault --out edited/i.jsonl --force",
  "import beir --out-notes edited/beir --out edited/b.jsonl",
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
