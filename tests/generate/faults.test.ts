import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { generateLinks, validateDataset } from "gigamind-eval";
import { expect, test, vi } from "vitest";
import { cli, snapshot, startCli } from "../support/cli.ts";
import { copyOf, visible, withFault } from "../support/faults.ts";
import { scratch } from "../support/scratch.ts";

const FILES = { "a.md": "[[b]] [[c]] [[d]]", "b.md": "## Part\n[[a]]", "sub/c.md": "Text.", "pot.png": "png" };
const linkOptions = (notes, out, removeRatio) => ({
  notes,
  outNotes: join(out, "copy"),
  dataset: join(out, "l.jsonl"),
  removeRatio,
});
const linkArgs = (notes, out, ratio = 1) => [
  "generate-links",
  "--notes",
  notes,
  "--out-notes",
  join(out, "copy"),
  "--dataset",
  join(out, "l.jsonl"),
  "--remove-ratio",
  ratio,
];

async function oldAndNew() {
  const [notes, old, fresh] = [scratch(FILES), scratch(), scratch()];
  await generateLinks(linkOptions(notes, old, 0.3));
  await generateLinks(linkOptions(notes, fresh, 1));
  return { notes, old, fresh };
}

test("after a kill at any step, readers see the old set, the new set or an error, and the next run recovers", async () => {
  const { notes, old, fresh } = await oldAndNew();
  const outcomes = new Set();
  for (let step = 1; ; step++) {
    const out = copyOf(old);
    if (cli(linkArgs(notes, out), withFault("kill", step)).status === 0) break;
    const verdict = await validateDataset({ dataset: join(out, "l.jsonl"), notes: join(out, "copy") }).catch(
      (error) => error,
    );
    if (verdict instanceof Error) expect(verdict.message).toMatch(/half replaced/);
    else expect([visible(old), visible(fresh)]).toContainEqual(visible(out));
    outcomes.add(verdict.records ?? "refused");
    await generateLinks(linkOptions(notes, out, 0.5));
    expect(readdirSync(out).sort()).toEqual(["copy", "l.jsonl", "l.jsonl.manifest.json"]);
  }
  expect([...outcomes]).toEqual([1, "refused", 4]);
});

test("a full disk at any step leaves the old output, and nothing else", async () => {
  const { notes, old } = await oldAndNew();
  let step = 1;
  for (; ; step++) {
    const out = copyOf(old);
    const { status, stderr } = cli(linkArgs(notes, out), withFault("full-disk", step));
    if (status === 0) break;
    expect([status, stderr]).toEqual([2, expect.stringContaining("the disk is full")]);
    expect(snapshot(out)).toEqual(snapshot(old));
  }
  expect(step).toBeGreaterThan(15);
});

test.each(["b.md", "sub", "pot.png"])("an unreadable %s is a warning that names it", (file) => {
  const notes = scratch(FILES);
  const out = scratch();
  const { status, json } = cli([...linkArgs(notes, out), "--json"], withFault("unreadable", join(notes, file)));
  expect(status).toBe(0);
  expect(json.warnings).toEqual([{ code: "unreadable", file, message: expect.stringContaining("permission denied") }]);
  expect(cli(["validate", "--dataset", join(out, "l.jsonl"), "--notes", join(out, "copy")]).status).toBe(0);
});

test.each([
  ["b.md", "mkdirSync", (notes, out) => linkArgs(notes, out)],
  ["b.md", "mkdirSync", (notes, out) => ["generate-queries", "--notes", notes, "--out", join(out, "new/q.jsonl")]],
  ["x.py", "fsyncSync", (notes, out) => ["generate-entities", "--source", notes, "--out", join(out, "e.jsonl")]],
])("%s edited during the run is an error, and nothing is written (%#)", (file, FAULT_ON, args) => {
  const [notes, out] = [scratch({ ...FILES, "x.py": "x = 1\n" }), scratch()];
  const { status, stderr } = cli(args(notes, out), withFault("edit", join(notes, file), { FAULT_ON }));
  expect([status, stderr, readdirSync(out)]).toEqual([
    2,
    expect.stringContaining(`${file} changed during the run`),
    [],
  ]);
});

test("a second run onto the same output is refused while the first is writing", async () => {
  const { notes, fresh } = await oldAndNew();
  const [out, gate] = [scratch(), join(scratch(), "go")];
  const first = startCli(linkArgs(notes, out), withFault("pause", gate));
  await vi.waitFor(() => expect(existsSync(`${gate}.paused`)).toBe(true), { timeout: 60_000 });
  const second = cli(linkArgs(notes, out, 0.3));
  writeFileSync(gate, "");
  expect([second.status, second.stderr]).toEqual([2, expect.stringContaining("Another run is writing")]);
  expect((await first.done).status).toBe(0);
  expect(snapshot(out)).toEqual(snapshot(fresh));
});

test("two runs that race leave one run's whole output", async () => {
  const { notes, old, fresh } = await oldAndNew();
  const out = scratch();
  await Promise.allSettled([0.3, 1].map((ratio) => generateLinks(linkOptions(notes, out, ratio))));
  expect([snapshot(old), snapshot(fresh)]).toContainEqual(snapshot(out));
});

test("a copy from another run is refused", async () => {
  const { old, fresh } = await oldAndNew();
  await expect(validateDataset({ dataset: join(old, "l.jsonl"), notes: join(fresh, "copy") })).rejects.toThrow(
    /masked by another run/,
  );
});

test.each(["--json", "--help"])("a closed pipe is no failure for %s", async (flag) => {
  const { child, done } = startCli([...linkArgs(scratch(FILES), scratch()), flag]);
  child.stdout.destroy();
  expect(await done).toMatchObject({ status: 0, stderr: "" });
});
