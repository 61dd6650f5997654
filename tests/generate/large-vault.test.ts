// A very large vault's facts and queries wait on disk. Here a small one is made to count as such.
import { appendFileSync, cpSync, readdirSync, renameSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { generateVault } from "../../bench/inputs.ts";
import { generateLinks, generateQueries } from "../../src/index.ts";
import { firingLog, serveChat } from "../support/chat.ts";
import { EXAMPLE_VAULT, jsonLines, readRecords, snapshot } from "../support/cli.ts";
import { scratch, writeFiles } from "../support/scratch.ts";

const limits = vi.hoisted(() => ({}));
vi.mock("../../src/io/limits.ts", async (original) => Object.assign(limits, await original()));
afterEach(() => vi.unstubAllEnvs());

const useAsTemporary = (folder) => ["TMPDIR", "TEMP"].map((name) => vi.stubEnv(name, folder));

async function generateAndUpdate(maxLooseValues, hasCopy) {
  limits.MAX_LOOSE_VALUES = maxLooseValues;
  const notes = scratch({
    "Moved.md": "# A title in a heading\n\n## Wedging 粘土 😀\n\nWedge the clay, since wedged clay throws evenly.\n",
  });
  // Enough headings, paragraphs and queries to fill several boxes.
  generateVault(notes, 250);
  cpSync(EXAMPLE_VAULT, notes, { recursive: true });
  const folder = scratch();
  const out = join(folder, "q.jsonl");
  const options = { notes, out, outNotes: hasCopy ? join(folder, "copy") : undefined, kinds: "all", titles: "heading" };
  const first = { summary: await generateQueries(options), files: snapshot(folder) };

  const edited = readRecords(out).map((record, index) => (index % 7 ? record : { ...record, query: `Edit ${index}` }));
  writeFileSync(out, jsonLines(edited.slice(3)));
  renameSync(join(notes, "Moved.md"), join(notes, "part 0/Moved.md"));
  appendFileSync(join(notes, "part 0/Moved.md"), "\n## Reclaiming scraps\n");
  const summary = await generateQueries({ ...options, update: true });
  return { first, second: { summary, files: snapshot(folder) } };
}

test.each([false, true])(
  "using the disk changes no dataset, manifest or summary (with a copy: %s)",
  async (hasCopy) => {
    const plain = await generateAndUpdate(Infinity, hasCopy);
    expect(plain.first.summary.by_kind.keywords).toBeGreaterThan(100);
    expect(plain.second.summary.update.moved).toHaveLength(1);
    // From the first box on, and only once several are full.
    for (const limit of [0, 700]) expect(await generateAndUpdate(limit, hasCopy)).toEqual(plain);
  },
);

test("using the disk changes no link, though one note has more than fit in a box", async () => {
  const notes = generateVault(scratch(), 250);
  const list = Array.from({ length: 1000 }, (_, index) => `- [[Kiln|load ${index}]] [guide](guide.md#part-${index})`);
  writeFiles(notes, { "Index.md": list.join("\n"), "Kiln.md": "Hot.", "guide.md": "Read ![[Kiln]]." });
  async function generate(maxLooseValues) {
    limits.MAX_LOOSE_VALUES = maxLooseValues;
    const folder = scratch();
    const places = { dataset: join(folder, "l.jsonl"), outNotes: join(folder, "copy") };
    return {
      summary: await generateLinks({ notes, ...places, linkTypes: ["wiki", "markdown"] }),
      files: snapshot(folder),
    };
  }
  const plain = await generate(Infinity);
  expect(plain.summary.links_found).toBeGreaterThan(2500);
  for (const limit of [0, 400]) expect(await generate(limit)).toEqual(plain);
});

test("passages wait on disk too, and the model is asked about the same ones in the same order", async () => {
  const temporary = scratch();
  useAsTemporary(temporary);
  const log = firingLog(200, 4);
  const notes = scratch({ ...log, "Copy.md": log["Log 150.md"] });
  async function generate(maxLooseValues) {
    limits.MAX_LOOSE_VALUES = maxLooseValues;
    utimesSync(temporary, 0, 0);
    const [{ url: modelUrl, requests }, folder] = [await serveChat(), scratch()];
    const model = { modelUrl, model: "m", maxQuestions: 210, concurrency: 1 };
    const summary = await generateQueries({ notes, out: join(folder, "q.jsonl"), kinds: ["question"], ...model });
    const usesDisk = statSync(temporary).mtimeMs > 0;
    return { usesDisk, summary, files: snapshot(folder), asked: requests.map(({ messages }) => messages) };
  }
  const plain = await generate(Infinity);
  expect(plain).toMatchObject({
    usesDisk: false,
    summary: { by_kind: { question: 210 }, repeated_notes: { count: 2 } },
  });
  // There are more passages than this, and fewer queries.
  expect(await generate(400)).toEqual({ ...plain, usesDisk: true });
});

test("nothing is left in the temporary folder, and a run can do without one", async () => {
  const temporary = scratch();
  useAsTemporary(temporary);
  utimesSync(temporary, 0, 0);
  const plain = await generateAndUpdate(Infinity, true);
  expect(statSync(temporary).mtimeMs).toBe(0);

  await generateAndUpdate(0, true);
  expect(statSync(temporary).mtimeMs).toBeGreaterThan(0);
  expect(readdirSync(temporary)).toEqual([]);

  useAsTemporary(join(temporary, "missing"));
  expect(await generateAndUpdate(0, true)).toEqual(plain);
});
