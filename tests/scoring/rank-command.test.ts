import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { rankResults, rankSystems, scoreSearch, writeRanking } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, jsonLines, read, snapshot } from "../support/cli.ts";
import { scratch, writeFiles } from "../support/scratch.ts";
import { serve } from "../support/servers.ts";

const numbers = Array.from({ length: 20 }, (_, n) => n);
const finding = (count) => `export default () => ({ query }) => (Number(query.slice(1)) < ${count} ? [query] : []);`;
const SYSTEMS = "systems:\n  half: module:half.mjs\n  all: module:all.mjs\n";

function project(config, kind) {
  return scratch({
    ...Object.fromEntries(numbers.map((n) => [`notes/n${n}.md`, "Text.\n"])),
    "q.jsonl": jsonLines(numbers.map((n) => ({ id: `q${n}`, query: `n${n}`, expected_notes: [`n${n}.md`], kind }))),
    "all.mjs": finding(20),
    "half.mjs": finding(10),
    "gigamind.yaml": `dataset: q.jsonl\nnotes: notes\n${config}`,
  });
}
const meansOf = ({ json }) => json.ranking.map(({ system, mean }) => [system, mean]);

test("rank scores the config's systems, and their saved results rank the same", () => {
  const cwd = project(`gate: { baseline: not-yet.json, metric: mrr }\nsystem: half\n${SYSTEMS}`);
  const scored = cli(["rank", "--out", "out", "--json"], { cwd });
  expect([scored.status, scored.json.basis, scored.json.metric]).toEqual([0, "natural", "ndcg@10"]);
  expect(meansOf(scored)).toEqual([
    ["all", 1],
    ["half", 0.5],
  ]);
  const { written, saved, ...printed } = scored.json;
  expect(JSON.parse(read(cwd, "out/ranking.json"))).toEqual(printed);
  expect(read(cwd, "out/summary.md")).toMatch(/\| 2 \| half \| 0\.500 \|.*\| worse \|/);
  expect(cli(["rank", "out/systems/half", "out/systems/all/result.json", "--json"], { cwd }).json).toEqual(printed);
});

test("with lookup queries only, every report says that they are a poor guide", () => {
  const cwd = project(SYSTEMS, "title");
  const { stdout } = cli(["rank", "--system", "half", "--system", "bm25", "--out", "out"], { cwd });
  for (const text of [stdout, read(cwd, "out/summary.md"), read(cwd, "out/report.html")])
    expect(text).toMatch(/only lookup queries.*poor guide/);
  expect(readdirSync(join(cwd, "out/systems"))).toEqual(["bm25", "half"]);
});

test("systems that can't start, lack a variable or crash are shown as failed, and the others' results are kept", () => {
  const broken = ["  gone: module:gone.mjs", "  keyless: module:$" + "{NO_SUCH_VARIABLE}", "  crash: module:crash.mjs"];
  const cwd = writeFiles(project(`${SYSTEMS}${broken.join("\n")}\n`), {
    "crash.mjs": "export default () => () => process.exit(3);",
  });
  const { status, json, stderr } = cli(["rank", "--out", "out", "--json"], { cwd });
  expect(status).toBe(2);
  expect(Object.fromEntries(meansOf({ json }))).toEqual({ all: 1, half: 0.5, crash: null, gone: null, keyless: null });
  expect(stderr).toMatch(/keyless failed: gigamind.yaml:7: .*NO_SUCH_VARIABLE/);
  expect(JSON.parse(read(cwd, "out/systems/half/result.json")).metrics.mrr.mean).toBe(0.5);
  expect(read(cwd, "out/summary.md")).toMatch(/\| crash \|.*\| failed \|/);
  expect(read(cwd, "out/summary.md")).toContain("all is better than every other system that has a score,");
});

test("when every system fails, there is a table of failures and no score", () => {
  const cwd = project("systems:\n  a: module:a.mjs\n  b: module:b.mjs\n");
  const { status, stdout } = cli(["rank", "--out", "out"], { cwd });
  expect([status, stdout]).toEqual([2, expect.stringContaining("2 systems, and all of them failed")]);
  expect(stdout).not.toContain("0.000");
});

test("a system's name can't lead its reports out of the folder, or onto another's", () => {
  const cwd = project('systems:\n  "../../up": bm25\n  "a/b": bm25\n  "a b": bm25\n');
  expect(cli(["rank", "--out", "out"], { cwd }).status).toBe(0);
  expect(readdirSync(join(cwd, "out/systems")).map((name) => name.slice(0, -7))).toEqual(["a-b", "a-b", "up"]);
});

test("one system's report doesn't go over a ranking's", () => {
  const cwd = project(SYSTEMS);
  cli(["rank", "--out", "out"], { cwd });
  const before = snapshot(cwd);
  for (const command of [["search"], ["compare", "out/systems/all", "out/systems/half"]])
    expect(cli([...command, "--out", "out"], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("holds a ranking"),
    });
  expect(snapshot(cwd)).toEqual(before);
});

test("a dry run writes nothing, and no report goes over a result or into the notes", () => {
  const cwd = project(SYSTEMS);
  cli(["search", "--out", "one"], { cwd });
  const before = snapshot(cwd);
  expect(cli(["rank", "--out", "out", "--dry-run"], { cwd }).status).toBe(0);
  for (const out of ["one", "notes/out"]) expect(cli(["rank", "--out", out, "--force"], { cwd }).status).toBe(2);
  expect(snapshot(cwd)).toEqual(before);
});

test.each([
  [["--system", "all", "--system", "typo"], 'not "typo"'],
  [["--system", "all"], "at least two systems, and there is only all"],
  [["--metric", "f1"], "--metric takes"],
  [["--k", "0"], "--k takes"],
  [["--alpha", "2"], "--alpha takes"],
  [["--no-config"], "Name the results to rank, or a dataset"],
  [["a", "b", "--k", "5"], "--k is for scoring systems"],
])("rank %j is refused before any system starts", (flags, message) => {
  const cwd = writeFiles(project(SYSTEMS), {
    "all.mjs": 'import { writeFileSync } from "node:fs"; writeFileSync("started", "");',
  });
  const { status, stderr } = cli(["rank", ...flags], { cwd });
  expect([status, stderr, existsSync(join(cwd, "started"))]).toEqual([2, expect.stringContaining(message), false]);
});

test("a ranking's folder stands for the results of its systems, and not for those of an earlier one", () => {
  const cwd = project(SYSTEMS);
  cli(["rank", "--system", "bm25", "--system", "all", "--out", "out"], { cwd });
  const scored = cli(["rank", "--out", "out", "--json"], { cwd });
  expect(meansOf(cli(["rank", "out", "--json"], { cwd }))).toEqual(meansOf(scored));
});

test("a system that failed in one of two rankings fails in both together, and costs the others no items", () => {
  const cwd = project(`${SYSTEMS}  bm25: bm25\n`);
  cli(["rank", "--out", "a"], { cwd });
  writeFiles(cwd, { "more.jsonl": read(cwd, "q.jsonl").replaceAll('"id":"q', '"id":"more') });
  rmSync(join(cwd, "half.mjs"));
  cli(["rank", "--dataset", "more.jsonl", "--out", "b"], { cwd });
  const { status, json } = cli(["rank", "a", "b", "--json"], { cwd });
  expect([status, json.count, json.ranking.at(-1)]).toMatchObject([2, 40, { system: "half", failed: true }]);
});

test("a result counts once, however it is named", () => {
  const cwd = project(SYSTEMS);
  const scored = cli(["rank", "--out", "out", "--json"], { cwd });
  const again = ["out/ranking.json", "./out/", "out/systems/half", "out/systems/half/result.json"];
  expect(meansOf(cli(["rank", ...again, "--json"], { cwd }))).toEqual(meansOf(scored));
});

test.each([
  ["lacked its file", undefined, []],
  [
    "failed on its requests",
    'export default () => () => { throw new Error("down"); };',
    [expect.stringContaining("half failed in")],
  ],
])("a system that %s in a ranking takes its place once it is scored on that dataset", (_, broken, notices) => {
  const cwd = project(SYSTEMS);
  const whole = cli(["rank", "--json"], { cwd });
  const module = read(cwd, "half.mjs");
  if (broken) writeFiles(cwd, { "half.mjs": broken });
  else rmSync(join(cwd, "half.mjs"));
  expect(cli(["rank", "--out", "first"], { cwd }).status).toBe(2);
  writeFiles(cwd, { "half.mjs": module });
  cli(["search", "--system", "half", "--out", "mended"], { cwd });
  const joined = cli(["rank", "first", "mended", "--json"], { cwd });
  expect([joined.status, meansOf(joined), joined.json.notices]).toEqual([0, meansOf(whole), notices]);
});

test("a success in an earlier ranking doesn't hide a failure in a later one", () => {
  const cwd = project(SYSTEMS);
  cli(["rank", "--out", "monday"], { cwd });
  writeFiles(cwd, { "half.mjs": 'export default () => () => { throw new Error("down"); };' });
  cli(["rank", "--out", "tuesday"], { cwd });
  const { status, json } = cli(["rank", "monday", "tuesday", "--json"], { cwd });
  expect([status, json.ranking.at(-1).failed]).toEqual([2, true]);
});

test.each(["dataset: l.jsonl\nnotes: copy\n", "links: { dataset: l.jsonl, notes: copy }\n"])(
  "rank takes the task from the config's dataset: %j",
  (config) => {
    const cwd = scratch({
      "notes/Kiln.md": "It fires the [[Glaze]].\n",
      "notes/Glaze.md": "Green.\n",
      "none.mjs": "export default () => () => [];",
      "gigamind.yaml": `${config}system: mention\nsystems:\n  names: { builtin: mention }\n  none: module:none.mjs\n`,
    });
    cli(["generate-links", "--notes", "notes", "--out-notes", "copy", "--dataset", "l.jsonl"], { cwd });
    expect(meansOf(cli(["rank", "--json"], { cwd }))).toEqual([
      ["names", 1],
      ["none", 0],
    ]);
  },
);

test("addresses that differ only in their query each keep their results, and the query isn't saved", async () => {
  const cwd = project("");
  const url = await serve(({ query }, response, request) =>
    response.end(JSON.stringify(request.url.endsWith("mode=sharp") ? [query] : ["n0"])),
  );
  const systems = [`${url}/?mode=blunt`, `${url}/?mode=sharp`];
  const out = join(cwd, "out");
  await writeRanking(await rankSystems({ dataset: join(cwd, "q.jsonl"), notes: join(cwd, "notes"), systems }), { out });
  expect(meansOf({ json: rankResults([out]) })).toEqual([
    [`${url}/ (2)`, 1],
    [`${url}/ (1)`, 0.05],
  ]);
  expect(JSON.stringify(snapshot(out))).not.toContain("sharp");

  // The numbers go by the order of the flags, so they can't join the results of two runs.
  writeFiles(cwd, { "more.jsonl": read(cwd, "q.jsonl").replaceAll('"id":"q', '"id":"more') });
  const more = { dataset: join(cwd, "more.jsonl"), notes: join(cwd, "notes"), systems: systems.toReversed() };
  const { results } = await rankSystems(more);
  expect(() => rankResults([out, ...results])).toThrow("isn't known which belong together");
});

test("two results of one name on each of two datasets are refused with that cause", async () => {
  const cwd = project("");
  writeFiles(cwd, { "more.jsonl": read(cwd, "q.jsonl").replaceAll('"id":"q', '"id":"more') });
  const results = [];
  for (const dataset of ["q.jsonl", "q.jsonl", "more.jsonl", "more.jsonl"])
    results.push(await scoreSearch({ dataset: join(cwd, dataset), notes: join(cwd, "notes") }));
  expect(() => rankResults(results)).toThrow("isn't known which belong together");
});
