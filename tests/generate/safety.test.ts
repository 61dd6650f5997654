import { appendFileSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { exportDataset, generateLinks, generateQueries } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, EXAMPLE_VAULT, jsonLines, ROOT, read, snapshot } from "../support/cli.ts";
import { scratch, writeFiles } from "../support/scratch.ts";

function workspace(files = {}) {
  const cwd = scratch({ "vault/a.md": "[[b]] [[c]] [[d]]", "vault/b.md": "Text.", ...files });
  const run = (...args) => cli(args, { cwd });
  const runWith =
    (command, defaults) =>
    (...flags) =>
      run(
        command,
        ...Object.entries(defaults)
          .filter(([flag]) => !flags.includes(flag))
          .flat(),
        ...flags,
      );
  return {
    cwd,
    run,
    queries: runWith("generate-queries", { "--notes": "vault", "--out": "q.jsonl" }),
    links: runWith("generate-links", { "--notes": "vault", "--out-notes": "copy", "--dataset": "l.jsonl" }),
  };
}

function expectRefusal(cwd, act, message) {
  const before = snapshot(cwd);
  const { status, stderr, stdout } = act();
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(message);
  expect(stderr.trim().split("\n").length).toBeLessThanOrEqual(2);
  expect(snapshot(cwd)).toEqual(before);
}

test.each([
  ["links", "--out-notes vault --force", /same folder/],
  ["links", "--out-notes alias --force", /same folder/],
  ["links", "--out-notes . --force", /holds --notes/],
  ["links", "--out-notes alias/new/copy", /lies inside/],
  ["links", "--out-notes mine --force", /never replaced/],
  ["links", "--dataset copy/l.jsonl", /overlap/],
  ["links", "--dataset vault/b.md --force", /notes are only read/],
  ["links", "--remove-ratio 1.5", /from 0 to 1/],
  ["links", "--remove-ratio 0,3", /not a number/],
  ["links", "--skip still-linked", /takes one of/],
  ["queries", "--out alias/b.md --force", /notes are only read/],
  ["queries", "--out mine", /is a folder/],
  ["queries", "--out mine/keep.txt", /--force/],
  ["queries", "--out mine/keep.txt/q.jsonl", /not a folder/],
  ["queries", "--notes nowhere", /nowhere: no such/],
  ["queries", "--notes vault/a.md", /not a folder/],
  ["queries", "--max-per-note 0", /at least 1/],
  ["queries", "--seed 1.5", /whole number/],
  ["queries", "--jobs 0", /at least 1/],
  ["queries", "--kinds title,nope", /"nope"/],
  ["queries", "--locale xx", /auto, en/],
  ["queries", "--nope", /unknown option/],
])("%s %s is refused, and nothing changes", (command, flags, message) => {
  const space = workspace({ "mine/keep.txt": "Mine." });
  symlinkSync("vault", join(space.cwd, "alias"));
  expectRefusal(space.cwd, () => space[command](...flags.split(" ")), message);
});

test("output may go under an excluded path of the vault, and a dataset in the vault is not copied", () => {
  const { cwd, links } = workspace();
  for (const seed of [1, 2])
    expect(links("--out-notes", "vault/eval/notes", "--dataset", "vault/l.jsonl", "--seed", seed).status).toBe(0);
  expect(Object.keys(snapshot(join(cwd, "vault/eval/notes")))).toEqual([".gigamind/copy.json", "a.md", "b.md"]);
});

test("an empty file or folder is free, and untouched output is replaced", () => {
  const { cwd, links } = workspace({ "l.jsonl": "" });
  mkdirSync(join(cwd, "copy"));
  expect(links().status).toBe(0);
  expect(links("--remove-ratio", 1).status).toBe(0);
  expect(read(cwd, "copy/a.md")).toBe("b c d");
});

test.each([
  ["an edited dataset", (cwd) => appendFileSync(join(cwd, "l.jsonl"), "\n"), /l.jsonl was edited/],
  ["an edited note in the copy", (cwd) => appendFileSync(join(cwd, "copy/b.md"), "!"), /b.md was edited/],
  ["a note added to the copy", (cwd) => writeFiles(cwd, { "copy/new.md": "x" }), /new.md was added/],
  ["a note deleted from the copy", (cwd) => rmSync(join(cwd, "copy/b.md")), /b.md was deleted/],
])("%s needs --force", (_, edit, message) => {
  const { cwd, links } = workspace();
  links();
  edit(cwd);
  expectRefusal(cwd, () => links("--seed", 1), message);
  expect(links("--seed", 1, "--force").status).toBe(0);
});

test("--dry-run gives the same counts and writes nothing", () => {
  const space = workspace();
  for (const command of ["queries", "links"]) {
    const before = snapshot(space.cwd);
    const dry = space[command]("--dry-run", "--json").json;
    expect(snapshot(space.cwd)).toEqual(before);
    expect(space[command]("--json").json).toEqual({ ...dry, written: true });
  }
});

test("a warning names its file; with --strict it makes the run write nothing and exit 1", () => {
  const { cwd, links, queries } = workspace({ "vault/old\u001b[31m.md": Buffer.from([0xe9]) });
  const before = snapshot(cwd);
  expect([links("--strict").status, queries("--strict").status]).toEqual([1, 1]);
  expect(snapshot(cwd)).toEqual(before);
  expect(queries()).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("warning: old\\u001b[31m.md: skipped: it is not UTF-8"),
  });
  expect(queries("--quiet")).toMatchObject({ status: 0, stdout: "", stderr: "" });
});

test("reports go into a folder beside other files, but never over one, nor into the vault", () => {
  const { cwd, run, queries } = workspace({ "mine/summary.md": "Mine." });
  const search = (out) => run("search", "--dataset", "q.jsonl", "--notes", "vault", "--out", out);
  queries();
  expectRefusal(cwd, () => search("mine"), /summary.md was edited, or not written/);
  expectRefusal(cwd, () => search("vault/report"), /only read/);
  expect([search(".").status, search(".").status]).toEqual([0, 0]);
  expect(read(cwd, "mine/summary.md")).toBe("Mine.");
});

const MINE = jsonLines([{ id: "q", query: "text", expected_notes: ["b.md"] }]);
const LOCALE = read(ROOT, "locales/en.json");
const SEARCH = "search --notes vault --dataset mine.jsonl";

test.each([
  ["export --notes vault --dataset out/queries.jsonl --format beir --out out", "--dataset out/queries.jsonl"],
  ["export --notes vault --dataset link.jsonl --format beir --out out", "--dataset link.jsonl"],
  ["export --notes vault --dataset out/queries.jsonl --format beir --out alias", "--dataset out/queries.jsonl"],
  ["export --notes vault --dataset out/topics.tsv --format trec --out out", "--dataset out/topics.tsv"],
  ["export --notes vault --dataset mine.jsonl --format trec --out linked", "the manifest"],
  ["export --source out --dataset readme.jsonl --format beir --out out", "the source file"],
  ["search --notes vault --dataset out/junit.xml --out out", "--dataset out/junit.xml"],
  [`${SEARCH} --system run:out/run.trec --out alias`, "the system's file out/run.trec"],
  [`${SEARCH} --system module:out/report.html --out out`, "the system's file out/report.html"],
  [`${SEARCH} --system process:out/report.html --out out`, "the system's file out/report.html"],
  [`${SEARCH} --follow-symlinks --out out`, "the link's target"],
  ["generate-queries --notes vault --locale-file en.json --out en.json", "--locale-file en.json"],
  ["generate-queries --notes vault --locale-file q.manifest.json --out q", "--locale-file q.manifest.json"],
  ["generate-entities --source out --out out/.gitignore", "the ignore file"],
])("no input is an output, even with --force: %s", (command, input) => {
  const { cwd, run } = workspace({
    "mine.jsonl": MINE,
    "readme.jsonl": MINE.replace("b.md", "README.md"),
    "en.json": LOCALE,
    "q.manifest.json": LOCALE,
    "linked/qrels.txt": "{}",
    "out/queries.jsonl": MINE,
    "out/junit.xml": MINE,
    "out/run.trec": "q Q0 b 1 1 x\n",
    "out/report.html": "export default () => () => [];",
    "out/summary.md": "A note.",
    "out/README.md": "Read me.",
    "out/.gitignore": "dist\n",
    "out/a.py": "a = 1\n",
  });
  symlinkSync("out", join(cwd, "alias"));
  symlinkSync("out/queries.jsonl", join(cwd, "link.jsonl"));
  symlinkSync("../mine.jsonl", join(cwd, "out/topics.tsv"));
  symlinkSync("../out/summary.md", join(cwd, "vault/c.md"));
  symlinkSync("linked/qrels.txt", join(cwd, "mine.jsonl.manifest.json"));
  expectRefusal(cwd, () => run(...command.split(" "), "--force"), `would overwrite ${input}`);
});

test("a report's own run.trec is an input once it is scored, or compared as a candidate's", () => {
  const { cwd, run } = workspace({ "mine.jsonl": MINE });
  const search = (flags) => run(...`${SEARCH} ${flags}`.split(" "));
  const statuses = ["--out base", "--out a", "--system run:a/run.trec --out b"].map((flags) => search(flags).status);
  expect(statuses).toEqual([0, 0, 0]);
  expectRefusal(cwd, () => search("--system run:a/run.trec --k 1 --out a"), /would overwrite/);
  expectRefusal(cwd, () => run("compare", "base", "b", "--out", "a"), /would overwrite/);
});

test("a library function keeps its inputs too, and forgets them when it returns", async () => {
  const { cwd } = workspace({ "en.json": LOCALE });
  const [notes, dataset, localeFile] = ["vault", "queries.jsonl", "en.json"].map((name) => join(cwd, name));
  await expect(generateQueries({ notes, localeFile, out: localeFile, force: true })).rejects.toThrow(/only read/);
  await generateQueries({ notes, out: dataset });
  await expect(exportDataset({ notes, dataset, format: "beir", out: cwd, force: true })).rejects.toThrow(/only read/);
  expect(await generateQueries({ notes, out: dataset, seed: 1 })).toMatchObject({ written: true });
});

test.each([
  ["generate-queries --notes vault --out d.jsonl", "d.jsonl", ["d.jsonl.1.bak", "d.jsonl.1.bak.manifest.json"]],
  ["generate-entities --source a.py --out e.json", "e.json", ["e.json.1.bak"]],
  ["generate-links --notes vault --out-notes copy --dataset l.jsonl", "copy/b.md", ["l.jsonl.1.bak.notes"]],
  ["export --notes vault --dataset mine.jsonl --format beir --out out", "out/README.md", ["out/README.md.1.bak"]],
  [`${SEARCH} --out out`, "out/summary.md", ["out/summary.md.1.bak"]],
])("--force saves a person's work, and only that, and says where: %s", (command, edited, saved) => {
  const { cwd, run } = workspace({ "mine.jsonl": MINE, "a.py": "a = 1\n" });
  const force = (...flags) => run(...command.split(" "), "--force", ...flags);
  const backups = () => Object.entries(snapshot(cwd)).filter(([path]) => path.includes(".bak"));
  force();
  expect([force().stdout, backups()]).toEqual([expect.not.stringContaining("Saved"), []]);

  writeFiles(cwd, { [edited]: "First edit." });
  expect([force("--dry-run").stdout, backups()]).toEqual([expect.stringContaining("Would save"), []]);
  expect(force("--json").json.saved).toEqual(saved);
  writeFiles(cwd, { [edited]: "Second edit." });
  expect(force().stdout).toContain(`Saved what was there before as ${saved[0].replace(".1.", ".2.")}`);
  expect(backups().flatMap(([, text]) => (text.endsWith("edit.") ? text : []))).toEqual([
    "First edit.",
    "Second edit.",
  ]);
});

test("what is saved in the vault becomes no note, and a saved dataset is not copied", () => {
  const { cwd, links } = workspace();
  const again = () => links("--dataset", "vault/l.jsonl", "--force", "--json").json;
  again();
  writeFiles(cwd, { "copy/new.md": "Mine.", "vault/l.jsonl": "Mine." });
  expect(again().saved).toHaveLength(3);
  expect(again().notes_processed).toBe(2);
  expect(Object.keys(snapshot(join(cwd, "copy")))).toEqual([".gigamind/copy.json", "a.md", "b.md"]);
});

test.each([
  ["as it was written", (text) => text],
  [
    "with its keys sorted",
    (text) => JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(text)).sort()), null, 2),
  ],
  ["with Windows line ends", (text) => text.replaceAll("\n", "\r\n")],
])("a manifest %s tells generated queries from imported ones", (_, rewrite) => {
  const { cwd, run } = workspace({ "mine.csv": "question,answer\nHow hot does the kiln get?,b.md\n" });
  const regenerate = (seed) => {
    writeFiles(cwd, { "d.jsonl.manifest.json": rewrite(read(cwd, "d.jsonl.manifest.json")) });
    return run("generate-queries", "--notes", "vault", "--out", "d.jsonl", "--seed", seed);
  };
  run("generate-queries", "--notes", "vault", "--out", "d.jsonl");
  expect(regenerate(1).status).toBe(0);
  expect(run("import", "mine.csv", "--notes", "vault", "--out", "d.jsonl").status).toBe(0);
  expect(regenerate(2)).toMatchObject({ status: 2, stderr: expect.stringContaining("holds imported questions") });
});

test("--update replaces a manifest that was cut short only with --force, which saves it", () => {
  const { cwd, run } = workspace();
  const update = (...flags) => run("generate-queries", "--notes", "vault", "--out", "d.jsonl", "--update", ...flags);
  update();
  const damaged = read(cwd, "d.jsonl.manifest.json").slice(0, -20);
  writeFiles(cwd, { "d.jsonl.manifest.json": damaged });
  expect(update()).toMatchObject({ status: 2, stderr: expect.stringContaining("is no manifest") });
  expect(update("--force").status).toBe(0);
  expect(read(cwd, "d.jsonl.1.bak.manifest.json")).toBe(damaged);
});

test("a dataset whose copy is replaced by another's is named, and --strict keeps that copy", async () => {
  const out = scratch();
  const places = { notes: EXAMPLE_VAULT, outNotes: join(out, "notes") };
  const sentences = (name, options) =>
    generateQueries({ ...places, kinds: ["sentence"], out: join(out, name), ...options });
  await sentences("first.jsonl");
  expect((await sentences("first.jsonl", { seed: 1 })).warnings).toEqual([]);
  const links = { ...places, dataset: join(out, "links.jsonl") };
  expect(await generateLinks({ ...links, strict: true })).toMatchObject({ written: false });
  expect(await generateLinks(links)).toMatchObject({
    written: true,
    warnings: [{ code: "replaced-copy", file: join(out, "first.jsonl") }],
  });
});

test("a copy that is only like another dataset's is replaced without a warning", async () => {
  const out = scratch();
  const sentences = (name, seed) =>
    generateQueries({
      notes: EXAMPLE_VAULT,
      kinds: ["sentence"],
      out: join(out, `${name}.jsonl`),
      outNotes: join(out, name),
      seed,
      maxPerNote: seed ? 1 : 3,
    });
  await sentences("a");
  await sentences("b");
  expect((await sentences("a", 1)).warnings).toEqual([]);
});
