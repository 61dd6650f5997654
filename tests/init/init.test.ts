import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { initProject } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, EXAMPLE_VAULT, read, readRecords, snapshot } from "../support/cli.ts";
import { scratch, writeFiles } from "../support/scratch.ts";

function project(notes = "docs", files = {}) {
  const cwd = scratch(files);
  cpSync(EXAMPLE_VAULT, join(cwd, notes), { recursive: true });
  const run = (...args) => cli(args, { cwd });
  const json = (...args) => JSON.parse(run(...args, "--json").stdout);
  return { cwd, run, json };
}

test("one step gives a config, both datasets and their scores, and the commands that it prints work", () => {
  const { cwd, run, json } = project();
  const before = snapshot(join(cwd, "docs"));
  const { status, stdout } = run("init", "--notes", "docs");
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/notes in docs \(obsidian\)\n {2}titles by name: .*bm25 scores 0\.\d{3}/s),
  ]);
  expect(snapshot(join(cwd, "docs"))).toEqual(before);
  const kindsOf = (file) => new Set(readRecords(cwd, "eval", file).map(({ kind }) => kind));
  expect(kindsOf("sentences.jsonl")).toEqual(new Set(["sentence"]));
  expect([...kindsOf("lookup.jsonl")].sort()).toEqual(["alias", "anchor", "heading", "keywords", "title", "typo"]);
  expect(existsSync(join(cwd, "eval/bm25/sentences/report.html"))).toBe(true);

  const printed = stdout.match(/(?<=^ +gigamind eval ).*/gm).map((line) => line.replace("NAME", "bm25").split(" "));
  expect(printed.map((args) => run(...args).status)).toEqual([0, 0, 0]);
  const { basis, ranking } = json("rank");
  expect([basis, ranking.map(({ system }) => system)]).toEqual(["natural", ["bm25", "titles"]]);
  expect(run("search", "--system", "titles", "--baseline", "eval/baseline").status).toBe(1);
});

test("--sample shortens the scoring and not the datasets, and a bad one is refused before anything is written", () => {
  const { cwd, run, json } = project();
  expect([run("init", "--notes", "docs", "--sample", 0).status, readdirSync(cwd)]).toEqual([2, ["docs"]]);
  for (const { name, dataset } of json("init", "--notes", "docs", "--sample", 5).datasets) {
    expect(JSON.parse(read(cwd, "eval/bm25", name, "result.json")).counts.scored).toBe(5);
    expect(readRecords(cwd, dataset).length).toBeGreaterThan(5);
  }
  const printed = (sample) => project().run("init", "--notes", "docs", "--sample", sample).stdout;
  expect(printed(5)).toContain("(nDCG@10) on 5 of them: ");
  expect(printed(100_000)).not.toContain("of them: ");
});

test("every example in the config is valid once its # is taken off", () => {
  const { cwd, run } = project();
  run("init", "--notes", "docs");
  run("search", "--out", "eval/baseline");
  const config = read(cwd, "gigamind.yaml").replace(/^( *)# (?= *[a-z_-]+:(?: |$))/gm, "$1");
  expect(config.match(/^ {2}[a-z0-9-]+(?=:)/gm).map((key) => key.trim())).toEqual(
    expect.arrayContaining(["baseline", "server", "small-chunks", "assistant", "script"]),
  );
  writeFiles(cwd, { "gigamind.yaml": config });
  expect(run("search")).toMatchObject({ status: 0, stderr: "" });
});

test("nothing is overwritten, and a second run makes only what is missing", () => {
  const { cwd, run, json } = project();
  run("init", "--notes", "docs");
  writeFiles(cwd, { "gigamind.yaml": "# mine\n", "docs/New.md": "A note that came later." });
  const before = snapshot(cwd);
  expect(json("init", "--notes", "docs")).toMatchObject({ written: false, kept: { length: 5 } });
  expect(snapshot(cwd)).toEqual(before);

  rmSync(join(cwd, "eval/lookup.jsonl"));
  const { written, datasets } = json("init", "--notes", "docs");
  expect([written, datasets[0].queries, datasets[1].queries > 100]).toEqual([true, null, true]);
  expect(read(cwd, "gigamind.yaml")).toBe("# mine\n");
});

test("a second run says how to follow edited notes, and refuses other notes", () => {
  const { cwd, run } = project("docs", { "journal/README.md": "Fired the kiln.", "docs/README.md": "Our book." });
  run("init", "--notes", "docs");
  const sentence = "A lustre is a thin film of metal on a fired glaze.";
  writeFiles(cwd, { "docs/Lustre.md": `${sentence} ${"It shines and wears off, so handle it with care. ".repeat(3)}` });
  rmSync(join(cwd, "eval/notes"), { recursive: true });
  renameSync(join(cwd, "docs"), join(cwd, "book"));
  mkdirSync(join(cwd, "docs"));
  renameSync(join(cwd, "book"), join(cwd, "docs/book"));
  const printed = run("init", "--notes", "docs").stdout.match(/(?<=^ +gigamind eval ).*/gm);
  expect(printed.map((line) => run(...line.split(" ")).status)).toEqual([0, 0]);
  expect(read(cwd, "eval/sentences.jsonl")).toContain(sentence);
  expect([read(cwd, "eval/lookup.jsonl").includes("Lustre.md"), run("rank").status]).toEqual([true, 0]);

  const before = snapshot(cwd);
  expect(run("init", "--notes", "journal")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("other notes"),
  });
  expect(snapshot(cwd)).toEqual(before);
});

test("a second run names a missing copy, and a config that searches other notes", () => {
  const { cwd, run, json } = project();
  expect(run("init", "--notes", ".").stdout).toContain("keep it out of your own index");
  expect(json("init", "--notes", ".").notices).toEqual([]);
  rmSync(join(cwd, "eval/notes"), { recursive: true });
  expect(json("init", "--notes", "docs").notices.map(({ code }) => code)).toEqual(["missing-copy", "other-notes"]);
});

test("a few long notes are told how to get more sentences, and get one for every 200 words", () => {
  const paragraph = (n) =>
    `Firing number ${n + 1000} reached its heat before noon. It then cooled behind the door for ${n + 1000} minutes or more.`;
  const cwd = scratch({ "docs/Log.md": Array.from({ length: 500 }, (_, n) => paragraph(n)).join("\n\n") });
  const [advice] = cli(["init", "--notes", "docs"], { cwd }).stdout.match(/generate-queries.*--max-per-note.*/);
  expect(cli(advice.split(" "), { cwd }).status).toBe(0);
  expect(readRecords(cwd, "eval/sentences.jsonl")).toHaveLength(Math.ceil((500 * 19) / 200));
});

test("a config under its other name is kept, and gets no rival", () => {
  const { cwd, json } = project("docs", { "gigamind.yml": "k: 5\n" });
  expect(json("init", "--notes", "docs").kept).toEqual(["gigamind.yml"]);
  expect(existsSync(join(cwd, "gigamind.yaml"))).toBe(false);
});

test("a copy that another dataset needs, and a folder inside the notes, are refused before anything is written", () => {
  const { cwd, run } = project();
  run("generate-links", "--notes", "docs", "--out-notes", "eval/notes", "--dataset", "eval/links.jsonl");
  const before = snapshot(cwd);
  expect(run("init", "--notes", "docs")).toMatchObject({ status: 2, stderr: expect.stringContaining("in the way") });
  expect(run("init", "--notes", "docs", "--out", "docs/tests").status).toBe(2);
  expect(run("init", "--notes", "missing", "--out", "other").status).toBe(2);
  expect(snapshot(cwd)).toEqual(before);
});

test("a dry run counts the same, and it and a warning under --strict write nothing", () => {
  const { cwd, run, json } = project("docs", { "docs/binary.md": Buffer.from([0xff, 0xff, 0, 0x80]) });
  const dry = json("init", "--notes", "docs", "--dry-run");
  expect([dry.written, dry.warnings.map(({ file }) => file)]).toEqual([false, ["binary.md"]]);
  expect(run("init", "--notes", "docs", "--strict").status).toBe(1);
  expect(readdirSync(cwd)).toEqual(["docs"]);
  const counts = ({ datasets }) => datasets.map(({ queries }) => queries);
  expect(counts(json("init", "--notes", "docs"))).toEqual(counts(dry));
});

test.each([".", "~", "2024", "my: notes #1", "$" + "{HOME}"])(
  "the config finds notes in a folder named %s",
  (notes) => {
    const { run, json } = project(notes);
    const { datasets } = json("init", "--notes", notes, "--exclude", "firing/");
    expect(json("search").metrics).toEqual(datasets[1].baseline.metrics);
    expect(run("rank").status).toBe(0);
  },
);

test("notes without prose still get lookup queries, and a config that works", async () => {
  const cwd = scratch({ "notes/Kiln.md": "hot", "notes/Glaze.md": "shiny" });
  const config = join(cwd, "settings/gigamind.yaml");
  const { datasets } = await initProject({ notes: join(cwd, "notes"), out: join(cwd, "eval"), config });
  expect(datasets.map(({ baseline }) => baseline !== null)).toEqual([false, true]);
  expect(JSON.parse(cli(["rank", "--config", config, "--json"]).stdout).basis).toBe("lookup");
});

test("notes that are there in two versions are told so, and not that they have too little text", () => {
  const { cwd, run, json } = project("docs/latest");
  cpSync(EXAMPLE_VAULT, join(cwd, "docs/next"), { recursive: true });
  const { stdout } = run("init", "--notes", "docs", "--dry-run");
  expect(stdout).toMatch(/that of latest\/(.+) is in next\/\1\.\n.*leave them out with --exclude/);
  expect(stdout).not.toContain("too few whole sentences");
  const mistaken = run("init", "--notes", "docs", "--out", "first", "--config", "first.yaml");
  expect(mistaken.stdout).toContain("remove what init wrote and run it with --exclude");
  const [sentences] = json("init", "--notes", "docs", "--exclude", "next/").datasets;
  expect([sentences.queries > 10, sentences.repeated_notes.count]).toEqual([true, 0]);
});
