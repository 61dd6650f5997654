import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { scoreSearch } from "gigamind-eval";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { cli, jsonLines, ROOT, read, snapshot } from "../support/cli.ts";
import { searchWith } from "../support/config.ts";
import { scratch } from "../support/scratch.ts";
import { serve } from "../support/servers.ts";
import { numberedSet } from "../support/vaults.ts";

const set = numberedSet(3);

/** A project with its own notes and dataset, and a config of these lines. */
const project = (yaml, files = {}) =>
  scratch({
    "gigamind.yaml": yaml,
    "vault/kiln.md": "A kiln fires clay.\n",
    "vault/wheel.md": "A wheel turns.\n",
    "q.jsonl": jsonLines([{ id: "q", query: "kiln", expected_notes: ["kiln.md"] }]),
    ...files,
  });
const DEFAULTS = "dataset: q.jsonl\nnotes: vault\n";

test("the config gives defaults, a task's section wins over them, and a flag over both", () => {
  const cwd = project(`${DEFAULTS}k: 3\nsearch: { k: 5 }\nlinks: { k: 7 }`);
  expect(cli(["search", "--json"], { cwd }).json).toMatchObject({ k: 5, metrics: { mrr: { mean: 1 } } });
  expect(cli(["search", "--json", "--k", 2], { cwd }).json.k).toBe(2);
  expect(cli(["search", "--no-config"], { cwd })).toMatchObject({ status: 2, stderr: /--dataset/ });
});

test("paths start from the config's folder, and its programs run there with their env", () => {
  const command = JSON.stringify([process.execPath, "it's mine.js", "{query}"]);
  const folder = project(`${DEFAULTS}system: mine\nsystems:\n  mine: { command: ${command}, env: { END: .md } }`, {
    "it's mine.js": "console.log(process.argv[2] + process.env.END)",
  });
  const { json } = cli(["search", "--config", join(folder, "gigamind.yaml"), "--json"], { cwd: scratch() });
  expect(json).toMatchObject({ system: "mine", metrics: { mrr: { mean: 1 } } });
});

test("the gate's baseline is made by writing to it, and then judges each run", () => {
  const cwd = project(`${DEFAULTS}gate: { baseline: main, max_drop: 0.5 }`);
  expect(cli(["search", "--out", "main"], { cwd }).status).toBe(0);
  expect(cli(["search", "--json"], { cwd }).json.comparison.max_drop).toBe(0.5);
  expect(cli(["search", "--json", "--max-drop", 0.1], { cwd }).json.comparison.max_drop).toBe(0.1);
});

test("the library takes a config as a path or an object", async () => {
  const config = join(project(`${DEFAULTS}systems: { plain: bm25 }`), "gigamind.yaml");
  expect(await scoreSearch({ config, system: "plain" })).toMatchObject({ system: "plain", items: [{ rank: 1 }] });
  expect((await scoreSearch({ config: { ...set, k: 2 } })).k).toBe(2);
});

test.each([
  ["k: 1\nnote: x", "2: note is unknown. Did you mean notes?"],
  ["k: 1\ngate:\n  max-drop: 1", "3: gate.max-drop is unknown. Did you mean max_drop?"],
  ["\nk: ten", "2: k takes a whole number of at least 1, not ten"],
  ["systems:\n  a:\n    url: http://127.0.0.1", "2: systems.a needs one of the keys"],
  ["systems:\n  a:\n    run: x\n    http: http://127.0.0.1", "4: systems.a.http can't stand beside run"],
  ["systems:\n  a: bm26", "2: systems.a is no built-in system"],
  ["systems:\n  a:\n    run: x\n    results:\n      lst: hits", "5: systems.a.results.lst is unknown"],
  [
    "systems:\n  a:\n    http: http://127.0.0.1\n    request:\n      q: '{qeury}'",
    "5: systems.a.request.q has {qeury}",
  ],
  ["systems:\n  a:\n    http: http://127.0.0.1\n    request: { q: 1 }", '3: system "a" never sends the query'],
  ["systems:\n  a:\n    http: localhost:80", '3: system "a" is no valid address'],
  [`systems:\n  a:\n    http: \${NOT_SET_ANYWHERE}`, "3: the environment variable NOT_SET_ANYWHERE is not set"],
  ["systems:\n\ta: bm25", "2: not YAML"],
  ["systems:\n  a: bm25\n  a: bm25", "3: not YAML: Map keys must be unique"],
])("the mistake in %j is reported with its line", async (yaml, message) => {
  const { status, stderr } = await searchWith(yaml, set, ["--system", "a"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(`gigamind.yaml:${message}`)]);
});

test("a number in quotes is a number", async () => {
  expect((await searchWith('k: "3"', set)).json.k).toBe(3);
  expect((await searchWith('k: "0"', set)).stderr).toContain("gigamind.yaml:1: k takes a whole number");
});

test.each([
  ["k: 3\nsystem: Mine\nsystems: { mine: bm25 }", "2: system is none of mine, bm25"],
  [`system: "command:search --key \${KEY} {query}"`, "1: system is none of bm25"],
])("the default system in %j is refused, without its secret", async (yaml, message) => {
  const { status, stderr } = await searchWith(yaml, set, [], { KEY: "hunter2" });
  expect([status, stderr]).toEqual([2, expect.stringContaining(`gigamind.yaml:${message}`)]);
  expect(stderr).not.toContain("hunter2");
});

test("an unknown system's error lists the config's", async () => {
  const { stderr } = await searchWith("systems: { plain: bm25 }", set, ["--system", "plane"]);
  expect(stderr).toContain("--system takes plain, bm25, ");
});

test("a variable is needed only by the system in use, and may give a number", async () => {
  const yaml = `k: \${K}\nsystems:\n  a: bm25\n  b: { http: '\${NOT_SET_ANYWHERE}' }`;
  expect((await searchWith(yaml, set, ["--system", "a"], { K: "4" })).json.k).toBe(4);
});

test("no secret reaches a result, wherever it is sent and however it comes back", async () => {
  const seen = [];
  const url = await serve((body, response, request) => {
    const said = [request.url, request.headers["x-key"], body.key];
    seen.push(said);
    if (body.q === "n0") response.writeHead(403).end(JSON.stringify(said));
    else response.end(JSON.stringify(body.q === "n1" ? { error: said } : [body.q, ...said]));
  });
  const yaml = `systems:
    a:
      http: ${url}/\${A}?key=\${B}
      headers: { X-Key: "\${C}" }
      request: { q: "{query}", key: "\${D}" }`;
  const env = { A: "s3cret-a", B: "s3cret&b", C: "s3cret-c", D: 's3cret"d' };
  const run = await searchWith(yaml, set, ["--system", "a"], env);
  expect(seen[0]).toEqual(["/s3cret-a?key=s3cret%26b", "s3cret-c", 's3cret"d']);
  expect(run.json.counts).toMatchObject({ scored: 1, errors: 2 });
  expect(JSON.stringify([run, snapshot(run.out)])).not.toContain("s3cret");
});

test("--header replaces the config's header of that name, and leaves the others", async () => {
  const url = await serve((_, response, { headers }) => response.writeHead(400).end(headers.a + headers.b));
  const config = { systems: { s: { http: url, headers: { A: "1", B: "2" } } } };
  expect((await scoreSearch({ ...set, config, system: "s", headers: ["b: 3"] })).items[0].error).toMatch(/400 13 \(/);
});

test("the shipped schema takes the manual's configs, and refuses a misspelt key", () => {
  const fits = new Ajv2020({ strict: false }).compile(JSON.parse(read(ROOT, "schemas/config.schema.json")));
  const configs = [...read(ROOT, "docs/config.md").matchAll(/```yaml\n(.*?)```/gs)].map(([, yaml]) => parse(yaml));
  expect(configs.length).toBeGreaterThan(2);
  expect(configs.filter((config) => !fits(config))).toEqual([]);
  expect(fits({ systems: { a: { http: "http://127.0.0.1", requets: {} } } })).toBe(false);
});

test("a default system that is described in place starts from the config's folder too", () => {
  const finding = (note) => `export default () => () => ["${note}"];`;
  const config = join(project(`${DEFAULTS}system: module:s.mjs`, { "s.mjs": finding("kiln.md") }), "gigamind.yaml");
  const cwd = scratch({ "s.mjs": finding("wheel.md") });
  const search = (...flags) => cli(["search", "--json", "--config", config, ...flags], { cwd }).json;
  expect([search(), search("--system", "module:s.mjs")]).toMatchObject([
    { system: "module:s.mjs", metrics: { mrr: { mean: 1 } } },
    { system: "module:s.mjs", metrics: { mrr: { mean: 0 } } },
  ]);
});

test("a run that fails doesn't replace the config's baseline", () => {
  const { dataset, notes } = numberedSet(3);
  const cwd = scratch({
    "gigamind.yaml": JSON.stringify({ dataset, notes, gate: { baseline: "base" } }),
    "broken.mjs": "export default () => () => { throw new Error('no index'); };",
  });
  const scoreInto = (out, system) => cli(["search", "--system", system, "--out", out], { cwd });
  expect(scoreInto("base", "bm25").status).toBe(0);
  const before = read(cwd, "base/result.json");
  expect(scoreInto("base", "module:broken.mjs")).toMatchObject({
    status: 2,
    stdout: expect.stringContaining("Nothing was written to base"),
  });
  scoreInto("other", "module:broken.mjs");
  expect([read(cwd, "base/result.json"), read(cwd, "other/result.json")]).toEqual([
    before,
    expect.stringContaining("no index"),
  ]);
});
