import { appendFileSync, chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { assertGroundTruth, generateEntities, getHandler, loadGroundTruth, scoreEntities } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, nodeCommand, ROOT, read } from "../support/cli.ts";
import { scratch, writeFiles } from "../support/scratch.ts";
import { testWith } from "../support/tools.ts";

const FIXTURES = join(ROOT, "tests/fixtures/code_intel");
const JAVA =
  "class A {\n  void f() {}\n  void f(int x) {}\n  void g() {}\n  void h() {}\n}\nclass B {\n  void f() {}\n}\n";
const java = await getHandler("java");
const fixture = scratch({ "A.java": JAVA });
await generateEntities({ source: join(fixture, "A.java") });

const FAULTS = {
  overload: (entities) => entities.filter(({ line_start }) => line_start !== 2),
  parent: (entities) => entities.map((entity) => (entity.name === "g" ? { ...entity, parent_class: "B" } : entity)),
  line: (entities) => entities.map((entity) => (entity.name === "h" ? { ...entity, line_start: 6 } : entity)),
  extra: (entities) => [...entities, { name: "ghost", entity_type: "function" }],
};
const faulty = (...names) => ({
  parse: (source, options) => names.reduce((all, name) => FAULTS[name](all), java.parse(source, options)).reverse(),
});
const systemOf =
  (handler) =>
  () =>
  ({ source, module_path }) =>
    handler.parse(source, { modulePath: module_path });

test.each(["python", "java", "go", "typescript", "javascript"])(
  "the %s handler gives its fixture's ground truth",
  async (language) => {
    const { source, expected } = await loadGroundTruth(join(FIXTURES, language));
    const handler = await getHandler(language);
    expect(handler.parse(source, { modulePath: expected.module_path })).toEqual(expected.entities);
    await assertGroundTruth(join(FIXTURES, language), handler, { exact: true });
  },
);

test("a folder of fixtures is validated and scored as one dataset", () => {
  expect(cli(["validate", "--dataset", FIXTURES, "--json"]).json).toMatchObject({ valid: true, records: 5 });
  const { status, json } = cli(["entities", "--dataset", FIXTURES, "--exact", "--json"]);
  expect([
    status,
    json.metrics.exact_match.mean,
    Object.keys(json.slices.language).length,
    Object.keys(json.slices.entity_type).length,
  ]).toEqual([0, 1, 5, 7]);
});

test("each planted fault is reported, and nothing else", async () => {
  const handler = faulty(...Object.keys(FAULTS));
  const { metrics, first_mismatches } = await scoreEntities({ dataset: fixture, system: systemOf(handler) });
  expect(first_mismatches).toMatchObject([
    { kind: "missing", name: "f", line: 2, source: expect.arrayContaining(["  void f() {}"]) },
    { kind: "different", name: "g", differences: [{ field: "parent_class", expected: "A", actual: "B" }] },
    { kind: "different", name: "h", differences: [{ field: "line_start", expected: 5, actual: 6 }] },
    { kind: "extra", name: "ghost" },
  ]);
  expect([
    metrics.precision.mean,
    metrics.recall.mean,
    metrics.exact_match.mean,
    metrics.parent_class_accuracy.mean,
  ]).toEqual([6 / 7, 6 / 7, 4 / 7, 5 / 6]);
  await expect(assertGroundTruth(fixture, handler)).rejects.toThrow(
    /A.java:2: method f: missing\n.*A.java:4: method g: parent_class: expected "A", got "B"/,
  );
});

test("an extra entity fails only when asked to be exact, and only stated fields are compared", async () => {
  const sparse = scratch({
    "A.java": JAVA,
    "expected_entities.json": JSON.stringify({
      file: "A.java",
      language: "java",
      entities: [
        { name: "f", entity_type: "method" },
        { name: "f", entity_type: "method", parent_class: "B" },
      ],
    }),
  });
  await assertGroundTruth(sparse, faulty("line"));
  expect([[], ["--exact"]].map((flags) => cli(["entities", "--dataset", sparse, ...flags]).status)).toEqual([0, 1]);
});

test("with a baseline only the comparison counts, and one broken entity fails it", () => {
  const script = (change) => {
    const entities = JSON.stringify(faulty(...change).parse(JAVA, { modulePath: "A" }));
    return `command:${nodeCommand(join(scratch({ "x.js": `console.log(JSON.stringify(${entities}))` }), "x.js"))} {file}`;
  };
  const [out, run] = [
    scratch(),
    (change, ...flags) => cli(["entities", "--dataset", fixture, "--system", script(change), ...flags]),
  ];
  expect(run(["line"], "--out", out)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("A.java:5: method h: line_start: expected 5, got 6"),
  });
  expect(run(["line"], "--baseline", out).status).toBe(0);
  expect(run(["parent"], "--baseline", out)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("A.java:4 g"),
  });
});

test("a changed source is named as such, but changed line ends are no change", async () => {
  const [source, dataset] = [scratch({ "a.py": "x = 1\n", "b.py": "y = 1\n" }), join(scratch(), "e.jsonl")];
  await generateEntities({ source, out: dataset });
  writeFiles(source, { "a.py": read(source, "a.py").replace("\n", "\r\n") });
  appendFileSync(join(source, "b.py"), "z = 2\n");
  await expect(scoreEntities({ dataset, source })).rejects.toThrow(/:2: b.py: the source changed/);
  expect((await scoreEntities({ dataset, source, skipStale: true })).counts).toMatchObject({ scored: 1, stale: 1 });
});

testWith("ctags", ["--list-features"])("Ctags is scored on the fields that it has", async () => {
  const result = await scoreEntities({ dataset: fixture, system: "ctags" });
  expect(result).toMatchObject({
    metrics: { exact_match: { mean: 1 }, precision: { mean: 1 } },
    unsupported_fields: expect.arrayContaining(["docstring"]),
  });
  expect(result.metrics.docstring_accuracy).toBeUndefined();
  const { slices } = await scoreEntities({ dataset: FIXTURES, system: "ctags" });
  for (const { metrics } of Object.values(slices.language)) expect(metrics.recall.mean).toBeGreaterThan(0);
});

async function labelled(files) {
  const [source, dataset] = [scratch(files), join(scratch(), "truth.jsonl")];
  await generateEntities({ source, out: dataset });
  return { source, dataset };
}

testWith("ctags", ["--list-features"])("Ctags' Java fields are static by their whole declaration", async () => {
  const fields = [
    "static int MIN = 1,",
    "MAX = 9;",
    "int load; // not static",
    "static",
    "String NAME;",
    "int cone;",
    `static char Q = '"'; // the " sign`,
    "int shelf;",
    "static int[] A = {1}, B;",
    "static class Pot",
    "{ int size; }",
  ];
  const set = await labelled({ "Kiln.java": `class Kiln {\n${fields.join("\n")}\n}\n` });
  const { metrics } = await scoreEntities({ ...set, system: "ctags" });
  expect([metrics.recall.mean, metrics.precision.mean]).toEqual([1, 1]);
});

testWith("ctags", ["--list-features"])("Ctags gives each file its own tags, whatever its name", async () => {
  const names = ["-R", 'a "b"', "line\nbreak", " 窯 ", ...Array.from({ length: 30 }, (_, n) => `m${n}`)];
  const files = names.flatMap((name, n) => [
    [`${name}.py`, `def fire${n}(): pass\n`],
    [`${name}.go`, `package p\nfunc Cool${n}() {}\n`],
  ]);
  const { metrics, counts } = await scoreEntities({ ...(await labelled(Object.fromEntries(files))), system: "ctags" });
  expect([counts.scored, metrics.recall.mean, metrics.precision.mean]).toEqual([68, 1, 1]);
});

test.each([
  ["crashes", "process.exit(3)", "ctags exited with status 3"],
  ["hangs", "continue", "timed out"],
  ["refuses", `console.log('{"_type": "error", "message": "no such language", "fatal": true}')`, "no such language"],
])("where Ctags %s, that file fails and the others are scored", async (_, fault, message) => {
  const bin = scratch({
    "ctags.mjs": `import { createInterface } from "node:readline";
      if (!process.argv.includes("--_interactive")) console.log("json");
      else for await (const line of createInterface(process.stdin)) {
        if (line.includes("b.py")) ${fault};
        console.log('{"_type": "tag", "name": "x", "kind": "variable", "line": 1}\\n{"_type": "completed"}');
      }`,
  });
  writeFiles(bin, { ctags: `#!/bin/sh\nexec "${process.execPath}" "${bin}/ctags.mjs" "$@"\n` });
  chmodSync(join(bin, "ctags"), 0o755);
  const files = Object.fromEntries([..."abcdef"].map((name) => [`${name}.py`, "x = 1\n"]));
  const { source, dataset } = await labelled(files);
  const env = { PATH: bin + delimiter + process.env.PATH };
  for (const concurrency of [1, 4]) {
    const flags = ["--system", "ctags", "--concurrency", concurrency, "--timeout-ms", 3000, "--json"];
    const { json } = cli(["entities", "--dataset", dataset, "--source", source, ...flags], { env });
    expect(json.errors).toEqual([{ id: "b.py", count: 1, message: expect.stringContaining(message) }]);
    expect([json.counts.scored, json.metrics.recall.mean]).toEqual([5, 1]);
  }
});

test("without Ctags the error says what to install", () => {
  expect(cli(["entities", "--dataset", fixture, "--system", "ctags"], { env: { PATH: scratch() } })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("universal-ctags"),
  });
});
