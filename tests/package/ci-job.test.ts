import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { parse } from "yaml";
import { cli, EXAMPLE_VAULT, ROOT, read } from "../support/cli.ts";
import { scratch, writeFiles } from "../support/scratch.ts";
import { testWith } from "../support/tools.ts";

const withBash = testWith("bash");
const { steps } = parse(/```yaml\n(.*?)```/s.exec(read(ROOT, "docs/ci.md"))[1]).jobs["search-quality"];
const engine = (name) => `export { default } from "./systems/${name}.mjs";`;

/** A checkout of a project that followed the guide, as `npm ci` leaves it. */
function project() {
  const cwd = scratch({ "package.json": "{}", "search.mjs": engine("module") });
  cpSync(EXAMPLE_VAULT, join(cwd, "notes"), { recursive: true });
  cpSync(join(ROOT, "examples/systems"), join(cwd, "systems"), { recursive: true });
  mkdirSync(join(cwd, "node_modules/.bin"), { recursive: true });
  symlinkSync(join(ROOT, "dist/cli/main.js"), join(cwd, "node_modules/.bin/gigamind"));
  const scoring = ["--dataset", "eval/lookup.jsonl", "--notes", "notes", "--system", "module:./search.mjs"];
  cli(["generate-queries", "--notes", "notes", "--out", "eval/lookup.jsonl", "--kinds", "all"], { cwd });
  cli(["search", ...scoring, "--out", "eval/uncommitted"], { cwd });
  return writeFiles(cwd, { "eval/baseline/result.json": read(cwd, "eval/uncommitted/result.json") });
}

function runJob(cwd) {
  const env = { ...process.env, GITHUB_STEP_SUMMARY: join(cwd, "job.md") };
  const statuses = steps
    .filter(({ run }) => run && run !== "npm ci")
    .map(({ run }) => spawnSync("bash", ["-e", "-c", run], { cwd, env }).status);
  return { statuses, summary: read(cwd, "job.md") };
}

function editNotes(cwd) {
  const edit = (note, change) => writeFiles(cwd, { [`notes/${note}`]: change(read(cwd, "notes", note)) });
  edit("faults/Crazing.md", (text) => text.replace("\n## ", "\nOne more paragraph.\n\n## "));
  edit("faults/Crawling.md", (text) => text.replace(/^## .*/m, "## Put another way"));
  edit("faults/Pinholes.md", (text) => text.replace(/\r?\n/g, "\r\n"));
  edit("Start here.md", (text) => text.replace("---", "---\ntitle: Quite other words"));
  renameSync(join(cwd, "notes/firing/Raku.md"), join(cwd, "notes/Raku.md"));
  rmSync(join(cwd, "notes/Studio safety.md"));
  return writeFiles(cwd, { "notes/Sponges.md": "# Sponges\n\nWring them out.\n" });
}

withBash("the manual's CI job passes when notes are edited, retitled, moved, deleted and added", () => {
  const { statuses, summary } = runJob(editNotes(project()));
  expect([statuses, summary]).toEqual([[0, 0, 0], expect.stringContaining("No regression")]);
});

withBash("the same job fails when the engine loses a folder as well, and its summary names it", () => {
  const { statuses, summary } = runJob(writeFiles(editNotes(project()), { "search.mjs": engine("without-faults") }));
  expect([statuses, summary]).toEqual([[0, 1, 0], expect.stringContaining("vanished from the results (faults/")]);
});
