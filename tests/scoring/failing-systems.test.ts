import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { compareResults, scoreSearch } from "gigamind-eval";
import { expect, test, vi } from "vitest";
import { cli, nodeCommand, read, startCli } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { numberedSet } from "../support/vaults.ts";

const { notes, dataset } = numberedSet(30);

/** Every system starts a child that would run for ever, and notes both process ids. */
function system(adapter, onRequest) {
  const folder = scratch();
  const pids = join(folder, "pids");
  const start = `import { spawn } from "node:child_process"; import fs from "node:fs"; import readline from "node:readline";
    const child = spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"], { stdio: "inherit" });
    child.unref();
    fs.appendFileSync(${JSON.stringify(pids)}, process.pid + " " + child.pid + " ");
    const reply = (id, results) => console.log(JSON.stringify({ id, results }));
    const held = [];
    const handle = ({ id, query }) => { const n = Number(query.slice(1)); ${onRequest} };`;
  const ends = {
    process: `readline.createInterface({ input: process.stdin }).on("line", (line) => handle(JSON.parse(line)));`,
    module: "export default () => handle;",
    command: "handle({ query: process.argv[2] });",
  };
  const script = join(scratch({ "s.mjs": start + ends[adapter] }), "s.mjs");
  const spec =
    adapter === "module"
      ? `module:${script}`
      : `${adapter}:${nodeCommand(script)}${adapter === "command" ? " {query}" : ""}`;
  const args = ["search", "--dataset", dataset, "--notes", notes, "--system", spec, "--out", folder, "--json"];
  return { args, pids, folder };
}

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // One that has died, and that nobody has collected yet, still answers.
    return !existsSync("/proc/self") || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

const expectAllGone = (pids) =>
  vi.waitFor(() => expect(read(pids).trim().split(" ").map(Number).filter(isRunning)).toEqual([]), { timeout: 10_000 });

test.each([
  [
    "process",
    "dies half way",
    'if (n === 15) throw new RangeError("out of clay"); reply(id, [query]);',
    2,
    /exited with status 1: RangeError: out of clay/,
  ],
  [
    "process",
    "hangs",
    'process.on("SIGTERM", () => {}); while (n > 3); reply(id, [query]);',
    2,
    /timed out after 1500 ms \(--timeout-ms\)/,
  ],
  [
    "process",
    "reports an error",
    'console.log(JSON.stringify({ id, error: "no index" }));',
    2,
    /reported an error: no index/,
  ],
  ["process", "prints Python's repr", `console.log("{'id': '" + id + "', 'results': []}");`, 2, /malformed reply/],
  ["process", "forgets the id", "reply(undefined, [query]);", 2, /must repeat the request's "id"/],
  ["process", "returns numbers", "reply(id, [1]);", 2, /malformed reply: expected a path/],
  ["process", "names only unknown notes", 'reply(id, ["doc-1"]);', 2, /names a note: it returned "doc-1"/],
  ["process", "names some unknown notes", 'reply(id, [query, "doc-1"]);', 0, /"unknown-note"/],
  [
    "process",
    "logs among its replies",
    'console.log("searching"); console.log(JSON.stringify({ level: 1, id })); reply(id, [query]);',
    0,
    /ignored 60 line.*searching/,
  ],
  [
    "process",
    "answers out of order",
    "held.unshift([id, [query]]); if (n % 2 === 0 || n === 29) for (const r of held.splice(0)) reply(...r);",
    0,
    /"errors": \[\]/,
  ],
  ["module", "exits half way", "if (n === 15) process.exit(0); return [query];", 2, /exited with status 0/],
  ["module", "loops for ever", "while (n > 3); return [query];", 2, /timed out/],
  ["module", "throws once", 'if (n === 7) throw new Error("bad luck"); return [query];', 2, /1 of 30.*bad luck/s],
  ["module", "returns nothing", "", 2, /malformed reply/],
  ["command", "crashes", 'console.error("no such index"); process.exit(1);', 2, /exited with status 1: no such index/],
  ["command", "hangs", "for (;;);", 2, /timed out/],
  ["command", "cuts its JSON short", `console.log('["n0", ');`, 2, /malformed reply/],
])("a %s that %s", async (adapter, _, onRequest, status, message) => {
  const { args, pids, folder } = system(adapter, onRequest);
  const run = cli([
    ...args,
    ...(/timed out/.test(message.source)
      ? ["--timeout-ms", 1500, "--concurrency", adapter === "command" ? 4 : 10]
      : []),
  ]);
  expect(run.status).toBe(status);
  expect(status === 0 ? run.stdout : run.stderr).toMatch(message);
  // A failure is no zero: what was answered still scores in full.
  expect(run.json?.metrics.mrr?.mean ?? 1).toBe(1);
  if (status === 2) expect(() => compareResults(folder, folder)).toThrow(/failure is no score|Can't read/);
  await expectAllGone(pids);
});

test.each(["process", "module", "command"])("Ctrl-C exits 130 and leaves no %s behind", async (adapter) => {
  const { args, pids } = system(adapter, "for (;;);");
  const { child, done } = startCli([...args, "--concurrency", 1]);
  await vi.waitFor(() => expect(read(pids)).toMatch(/ .* /), { timeout: 60_000 });
  child.kill("SIGINT");
  expect((await done).status).toBe(130);
  await expectAllGone(pids);
});

test("a slow start has a limit of its own, and is left out of the latency", async () => {
  const { args, folder } = system("process", "reply(id, [query]);");
  cli(args);
  expect(JSON.parse(read(folder, "result.json")).items.map((item) => "latency_ms" in item)).toEqual([
    false,
    ...Array(29).fill(true),
  ]);
  expect(cli([...system("process", "").args, "--startup-timeout-ms", 200]).stderr).toContain("--startup-timeout-ms");
});

test("ten failures before any success stop the run", async () => {
  const respond = vi.fn(() => Promise.reject(new Error("down")));
  const result = await scoreSearch({ dataset, notes, system: () => respond, concurrency: 1 });
  expect([respond.mock.calls.length, result.counts.errors, result.metrics]).toEqual([10, 30, {}]);
});

test.each([
  ["process:no-such-program-here", /can't start no-such-program-here/],
  ["module:missing.mjs", /no such file/],
  ['command:tool "open', /never closed/],
  ["bm26", /takes bm25, titles, module:/],
])("--system %s is a clear error", (spec, message) => {
  expect(cli(["search", "--dataset", dataset, "--notes", notes, "--system", spec])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});
