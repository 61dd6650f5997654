import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { copyTimes, countNotes, listNotes } from "../inputs.ts";
import { gigamind, isInstalled, type Job, measure, node, printRow, runOnce } from "../measure.ts";
import { type Bench, printScaled, type Suite } from "../suite.ts";

const CTAGS_FLAGS = "--options=NONE -R --output-format=json --languages=Python,Java,Go,TypeScript,JavaScript -o -";

const NAMES = ["titles", "headings", "links", "kinds", "sentences"] as const;
const CHANGED_SHARE = 0.01;
/** The most memory that a generator may take on ten times the notes. */
const MAX_MEGABYTES = 600;
/** The most memory that a note may take, as a multiple of its size. */
const TIMES_ITS_SIZE = 20;
const PROSE = "The kiln then cooled overnight, and the pots came out one by one onto the long shelf by the door.";

function generators(bench: Bench, notes: string): Record<(typeof NAMES)[number], Job> {
  const queries = ["generate-queries", "--notes", notes, "--out", join(bench.out, "q.jsonl")];
  const copy = ["--out-notes", join(bench.out, "notes")];
  return {
    titles: bench.writing(...queries),
    headings: bench.writing(...queries, "--include-headers"),
    kinds: bench.writing(...queries, "--kinds", "all"),
    sentences: bench.writing(...queries, "--kinds", "sentence", ...copy),
    links: bench.writing("generate-links", "--notes", notes, ...copy, "--dataset", join(bench.out, "l.jsonl")),
  };
}

/** A dry run chooses the passages, and needs no model. */
function questions(bench: Bench, notes: string): Job {
  const kind = ["--kinds", "question", "--model", "none", "--dry-run"];
  return bench.writing("generate-queries", "--notes", notes, "--out", join(bench.out, "q.jsonl"), ...kind);
}

function floor(notes: string): Job {
  return node(join(import.meta.dirname, "../read-notes.mjs"), notes);
}

export const notes: Suite = (bench) => {
  const times = measure({ read: floor(bench.notes()), ...generators(bench, bench.notes()) }, bench.runs);
  const baseline = `read, hash and decode ${countNotes(bench.notes())} notes`;
  printRow("title queries", times.titles, [baseline, times.read, 3]);
  printRow("`--include-headers`", times.headings, ["the same", times.read, 6]);
  printRow("`generate-links`", times.links, ["the same", times.read, 8]);
  printRow("`--kinds all`", times.kinds, ["`--include-headers`", times.headings, 3]);
  printRow("`--kinds sentence`", times.sentences, ["`generate-links`", times.links, 1.5]);
};

/** It edits a copy of the notes, and stops if the update's output is not that of a full run. */
export const update: Suite = (bench) => {
  const notes = copyTimes(bench.notes(), bench.scratch("edited"), 1);
  const paths = listNotes(notes).sort();
  const [updated, full] = [bench.scratch("updated.jsonl"), bench.scratch("full.jsonl")];
  const generate = (out: string, ...flags: string[]): Job =>
    gigamind("generate-queries", "--notes", notes, "--out", out, ...flags);
  let round = 0;
  function editSome(): void {
    for (let index = round++; index < paths.length; index += 1 / CHANGED_SHARE)
      appendFileSync(join(notes, paths[index] as string), `\n\nA line that was added in round ${round}.\n`);
  }

  runOnce(generate(updated));
  const times = measure(
    { read: floor(notes), update: { ...generate(updated, "--update"), prepare: editSome } },
    bench.runs,
  );
  runOnce(generate(full));
  for (const ending of ["", ".manifest.json"]) {
    if (!readFileSync(updated + ending).equals(readFileSync(full + ending)))
      throw new Error(`--update and a full run wrote different bytes to q.jsonl${ending}.`);
  }
  printRow("`--update`, 1% of the notes edited", times.update, ["read, hash and decode them all", times.read, 2]);
};

/** Makes title and heading queries, and gives the job that updates them. */
function updating(notes: string, out: string): Job {
  const job = gigamind("generate-queries", "--notes", notes, "--out", out, "--include-headers", "--update");
  runOnce(job);
  return job;
}

export const scale: Suite = (bench) => {
  const [small, large] = [generators(bench, bench.notes()), generators(bench, bench.tenTimesTheNotes())];
  for (const name of NAMES) printScaled(bench, name, { small: small[name], large: large[name] }, MAX_MEGABYTES);
  const withCopy = ({ args, ...job }: Job): Job => ({
    ...job,
    args: [...args, "--out-notes", join(bench.out, "notes")],
  });
  printScaled(
    bench,
    "kinds, with a copy",
    { small: withCopy(small.kinds), large: withCopy(large.kinds) },
    MAX_MEGABYTES,
  );
  const asked = { small: questions(bench, bench.notes()), large: questions(bench, bench.tenTimesTheNotes()) };
  printScaled(bench, "questions", asked, MAX_MEGABYTES);
  const updates = {
    small: updating(bench.notes(), bench.scratch("small.jsonl")),
    large: updating(bench.tenTimesTheNotes(), bench.scratch("large.jsonl")),
  };
  printScaled(bench, "`--update`", updates, MAX_MEGABYTES);
};

/** Empty lines are the most lines that a note of its size can have. */
const LARGE_NOTES: readonly [shape: string, megabytes: number, pieceAt: (index: number) => string][] = [
  ["empty lines", 10, () => "\n".repeat(1000)],
  ["empty lines", 60, () => "\n".repeat(1000)],
  ["sections of prose", 40, (index) => `\n\n## Firing ${index}\n\nLoad ${index} reached its heat by noon. ${PROSE}`],
  ["prose in three scripts", 40, (index) => `\n\nFırın ${index} 窑很热 🔥 cafe\u0301. ${PROSE}`],
  ["a list of words", 40, (index) => `\n- w${index % 1000}`],
  ["inline HTML", 40, (index) => `<b>${index % 10}</b> `],
  ["a quote's empty lines", 40, () => "\n>".repeat(1000)],
  ["a table", 40, (index) => (index === 0 ? "\n\n| load | cone |\n| - | - |" : `\n| load ${index} | ${index % 12} |`)],
  ["a list of links", 40, (index) => `\n- [[Firing ${index % 1000}|load ${index}]]`],
  ["one heading, full of emphasis", 40, (index) => (index === 0 ? "\n\n## " : "*a* ")],
];

export const largeNotes: Suite = (bench) => {
  for (const [shape, megabytes, pieceAt] of LARGE_NOTES) {
    const name = `a note of ${megabytes} MB of ${shape}`;
    let text = "## A heading\n\nA link to [[Large]].";
    for (let index = 0, bytes = 0; bytes < megabytes * 2 ** 20; index++) {
      const piece = pieceAt(index);
      text += piece;
      bytes += Buffer.byteLength(piece);
    }
    const notes = bench.scratch(name);
    mkdirSync(notes);
    writeFileSync(join(notes, "Large.md"), text);
    const runs = Object.values(measure({ ...generators(bench, notes), questions: questions(bench, notes) }, 1));
    const largest = runs.reduce((a, b) => ((a.megabytes ?? 0) > (b.megabytes ?? 0) ? a : b));
    printRow(`${name}, in the generator that needs most`, largest, undefined, TIMES_ITS_SIZE * megabytes);
  }
};

export const code: Suite = (bench) => {
  const source = bench.code ?? copyTimes(join(import.meta.dirname, "../../src"), bench.scratch("code"), 20);
  const entities = bench.writing("generate-entities", "--source", source, "--out", join(bench.out, "e.jsonl"));
  if (isInstalled("ctags", "--list-features")) {
    const ctags = { program: "ctags", args: [...CTAGS_FLAGS.split(" "), source] };
    const times = measure({ entities, ctags }, bench.runs);
    printRow("`generate-entities`", times.entities, ["Universal Ctags, JSON", times.ctags, 1.5]);
  } else printRow("`generate-entities` (no `ctags` to compare with)", measure({ entities }, bench.runs).entities);
};
