import { appendFileSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, read, snapshot } from "../support/cli.ts";
import { scratch, writeFiles } from "../support/scratch.ts";

function workspace(files = {}) {
  const cwd = scratch({ "vault/a.md": "[[b]] [[c]] [[d]]", "vault/b.md": "Text.", ...files });
  const run = (...args) => cli(args, { cwd });
  return {
    cwd,
    run,
    queries: (...flags) => run("generate-queries", "--notes", "vault", "--out", "q.jsonl", ...flags),
    links: (...flags) =>
      run("generate-links", "--notes", "vault", "--out-notes", "copy", "--dataset", "l.jsonl", ...flags),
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
