import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { scoreLinks, scoreSearch } from "gigamind-eval";
import { expect, test } from "vitest";
import { nodeCommand } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { serve } from "../support/servers.ts";
import { linksOf, numberedSet } from "../support/vaults.ts";

const one = numberedSet(1);
const files = scratch({
  "endless.mjs": `const block = "é".repeat(2 ** 19);
    process.stdout.on("drain", () => process.stdout.write(block)).write(block);`,
  "huge.mjs": 'export default () => () => ["x".repeat(65 * 2 ** 20)];',
});

test.each([
  ["command", `${nodeCommand(join(files, "endless.mjs"))} {query}`],
  ["process", nodeCommand(join(files, "endless.mjs"))],
  ["module", join(files, "huge.mjs")],
])("a %s's reply is capped", async (adapter, target) => {
  const { items } = await scoreSearch({ ...one, system: `${adapter}:${target}`, timeoutMs: 120_000 });
  expect(items[0].error).toBe("the reply is over the limit of 64 MB");
});

test("unknown names are cut short, and still take a rank each", async () => {
  const long = "x".repeat(100_000);
  const result = await scoreSearch({ ...one, system: () => () => [`${long}a`, `${long}b`, "n0.md"] });
  expect(result.items[0].rank).toBe(3);
  expect(result.items[0].results.map(({ length }) => length)).toEqual([200, 200, 5]);
  expect(JSON.stringify(result).length).toBeLessThan(20_000);
});

test("spaces around a path don't make it a miss", async () => {
  const result = await scoreSearch({ ...one, system: () => () => [{ note: " \tn0.md\r\n" }] });
  expect(result).toMatchObject({ warnings: [], items: [{ rank: 1 }] });
});

test("a server that answers one request at a time is not failed for its queue", async () => {
  let queue = Promise.resolve();
  const system = await serve(({ query }, response) => {
    queue = queue.then(() => sleep(400)).then(() => void response.end(JSON.stringify([query])));
  });
  expect((await scoreSearch({ ...numberedSet(6), system, timeoutMs: 1100 })).errors).toEqual([]);
});

const busyFor = (ms) => `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${ms})`;

test("a module that never waits is not failed for its queue, nor asked twice", async () => {
  const source = `const seen = new Set();
    export default () => ({ query }) => (${busyFor(500)}, seen.has(query) ? [] : (seen.add(query), [query]));`;
  const system = `module:${join(scratch({ "m.mjs": source }), "m.mjs")}`;
  const result = await scoreSearch({ ...numberedSet(5), system, timeoutMs: 1700 });
  expect(result).toMatchObject({ errors: [], metrics: { mrr: { mean: 1 } } });
});

/** Takes `ms` for each request but the first, and writes its replies only when it has none left to work on. */
function batchingProcess(ms) {
  const source = `let batch = [];
    (await import("node:readline")).createInterface({ input: process.stdin }).on("line", (line) => {
      if (batch.push(JSON.parse(line)) > 1) return;
      setTimeout(() => {
        for (const { id } of batch) if (id !== "q0") ${busyFor(ms)};
        for (const { id, query } of batch.splice(0)) console.log(JSON.stringify({ id, results: [query] }));
      }, 100);
    });`;
  return `process:${nodeCommand(join(scratch({ "p.mjs": source }), "p.mjs"))}`;
}

test("a process that replies to its whole queue at once is not failed for it", async () => {
  const result = await scoreSearch({ ...numberedSet(6), system: batchingProcess(500), timeoutMs: 1700 });
  expect(result).toMatchObject({ errors: [], metrics: { mrr: { mean: 1 } } });
});

test("a process that is too slow for each request alone still times out", async () => {
  const { items } = await scoreSearch({ ...numberedSet(5), system: batchingProcess(400), timeoutMs: 450 });
  expect(items.slice(1).map(({ error }) => error)).toEqual(
    Array(4).fill(expect.stringMatching(/^timed out after 450/)),
  );
});

test("a request that hangs still times out while others are answered", async () => {
  let answered = 0;
  const respond = async ({ query }) => {
    await (query === "n0" ? new Promise(() => {}) : sleep(20));
    return [query];
  };
  let answeredAtFailure: unknown;
  const onProgress = ({ stage, done }) => {
    if (stage === "Scoring" && done > answered) answeredAtFailure ??= answered;
  };
  const counting = (request) => respond(request).finally(() => answered++);
  const options = { ...numberedSet(100), timeoutMs: 500, concurrency: 2, onProgress };
  expect((await scoreSearch({ ...options, system: () => counting })).errors).toMatchObject([{ id: "q0" }]);
  expect(answeredAtFailure).toBeLessThan(99);
});

test("chunks that leave fewer than k notes get a warning, and overfetch asks for more", async () => {
  const threeChunksEach = ({ k }) => Array.from({ length: k }, (_, n) => `n${Math.floor(n / 3)}.md`);
  const options = { ...numberedSet(6), k: 6, system: () => threeChunksEach };
  const [few, enough] = [await scoreSearch(options), await scoreSearch({ ...options, overfetch: 3 })];
  expect(few.warnings).toMatchObject([{ code: "few-notes", message: expect.stringContaining("--overfetch") }]);
  expect([enough.warnings, enough.k, enough.items[5].rank]).toEqual([[], 6, 6]);
});

test("a system that never finds anything gets a warning", async () => {
  const { warnings } = await scoreSearch({ ...numberedSet(6), system: () => () => [] });
  expect(warnings).toMatchObject([{ code: "no-results" }]);
});

test("a system that answers many queries all alike gets a warning", async () => {
  const warningsOf = async (count, reply) =>
    (await scoreSearch({ ...numberedSet(count), system: () => reply })).warnings;
  const fixed = () => ["n0.md", "n1.md"];
  expect(await warningsOf(20, fixed)).toMatchObject([{ code: "same-results" }]);
  expect(await warningsOf(19, fixed)).toEqual([]);
  expect(await warningsOf(20, ({ query }) => (query === "n9" ? fixed().reverse() : fixed()))).toEqual([]);
});

test("the warning about chunks stays if the system ignores the larger k", async () => {
  const fixed = ["n0.md", "n0.md", "n1.md"];
  const { warnings } = await scoreSearch({ ...numberedSet(6), k: 3, overfetch: 4, system: () => () => fixed });
  expect(warnings).toMatchObject([{ code: "few-notes", message: expect.stringContaining("is sent {k}") }]);
});

test("the link baseline names a note once, though both the anchor and its context find it", async () => {
  const notes = Array.from({ length: 14 }, (_, n) => [`n${n}.md`, n < 6 ? "A kiln.\n" : "Clay.\n"]);
  const { dataset, copy } = await linksOf({ ...Object.fromEntries(notes), "a.md": "[[n0|kiln]]\n" });
  expect((await scoreLinks({ dataset, notes: copy })).warnings).toEqual([]);
});
