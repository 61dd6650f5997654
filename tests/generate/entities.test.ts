import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { generateEntities, registerHandler, scoreEntities } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, ROOT, read, readRecords } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { testWith } from "../support/tools.ts";

const EXAMPLES = join(ROOT, "examples/code");

async function documentsOf(source, options = {}) {
  const out = join(scratch(), "entities.jsonl");
  const summary = await generateEntities({
    source: typeof source === "string" ? source : scratch(source),
    out,
    ...options,
  });
  return { summary, out, documents: readRecords(out) };
}

test("one file gives one document beside it, listed for reading over, and no manifest", () => {
  const folder = scratch({ "kiln.py": "def fire(cone):\n    pass\n" });
  const args = ["generate-entities", "--source", join(folder, "kiln.py")];
  expect(cli(args).stdout).toContain("fire: function @ L1\n    def fire(cone)\n");
  expect(JSON.parse(read(folder, "expected_entities.json"))).toMatchObject({
    file: "kiln.py",
    module_path: "kiln",
    entities: [{ qualified_name: "kiln.fire" }],
  });
  expect(readdirSync(folder).sort()).toEqual(["expected_entities.json", "kiln.py"]);
  expect(cli(args).status).toBe(0);
  expect(cli([...args, "--module-path", "other"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--force"),
  });
  expect(cli([...args, "--out", join(folder, "kiln.py"), "--force"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("only read"),
  });
});

test("a folder gives a document a file, less what git and --exclude leave out", async () => {
  const python = [
    "pkg/__init__.py",
    "pkg/a_gen.py",
    "pkg/keep_gen.py",
    "build/a.py",
    "node_modules/a.py",
    "vendor/a.py",
    "eval/a.py",
  ];
  const files = {
    ...Object.fromEntries(python.map((file) => [file, "x = 1\n"])),
    "cmd/tool/main.go": "package main\n",
    ".gitignore": "build/\r\n*_gen.py\r\n",
    "pkg/.gitignore": "!keep_gen.py\n",
  };
  const { documents } = await documentsOf(files, { exclude: ["vendor"] });
  expect(documents.map(({ file, module_path }) => [file, module_path])).toEqual([
    ["cmd/tool/main.go", "cmd.tool"],
    ["eval/a.py", "eval.a"],
    ["pkg/__init__.py", "pkg"],
    ["pkg/keep_gen.py", "pkg.keep_gen"],
  ]);
});

test("a broken, binary or minified file gets a warning and no document", async () => {
  const files = {
    "bad.py": "def f(:\n    pass\nclass\n",
    "bin.go": Buffer.from([0, 0, 255, 0]),
    "lib.min.js": "function a(b){return b+1}".repeat(4000),
    "ok.ts": "let a = 1;\n",
  };
  const { documents, summary } = await documentsOf(files);
  expect(documents.map(({ file }) => file)).toEqual(["ok.ts"]);
  expect(summary.warnings.map(({ code, file }) => `${code} ${file}`)).toEqual([
    "syntax-error bad.py",
    "bad-encoding bin.go",
    "minified lib.min.js",
  ]);
  await expect(documentsOf({ "bad.py": files["bad.py"] })).rejects.toThrow(/bad.py: skipped: line 1/);
});

test("workers give the same bytes", async () => {
  const source = scratch();
  for (let copy = 0; copy < 50; copy++) cpSync(EXAMPLES, join(source, `c${copy}`), { recursive: true });
  const [alone, shared] = [await documentsOf(source, { jobs: 1 }), await documentsOf(source, { jobs: 3 })];
  expect(alone.documents).toHaveLength(250);
  expect(read(shared.out)).toBe(read(alone.out));
});

for (const [language, program, args] of [
  ["python", "python3"],
  ["java", "javac"],
  ["go", "go", ["version"]],
  ["typescript", "node"],
  ["javascript", "node"],
]) {
  testWith(program, args)(`--from compiler gives the handler's bytes for the ${language} example`, async () => {
    const [handler, compiler] = [
      await documentsOf(EXAMPLES, { language }),
      await documentsOf(EXAMPLES, { language, from: "compiler" }),
    ];
    expect(handler.summary.entities).toBeGreaterThan(2);
    expect(read(compiler.out)).toBe(read(handler.out));
  });
}

test("a missing compiler is an error that says what to install", () => {
  const out = scratch();
  const args = [
    "generate-entities",
    "--source",
    EXAMPLES,
    "--language",
    "go",
    "--from",
    "compiler",
    "--out",
    join(out, "e.jsonl"),
  ];
  expect(cli(args, { env: { PATH: scratch() } })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/install Go.*PATH/),
  });
  expect(readdirSync(out)).toEqual([]);
});

test("a registered handler generates and is scored like a built-in one", async () => {
  const parse = (source) => [...source.matchAll(/^def (\w+)/gm)].map(([, name]) => ({ name, entity_type: "function" }));
  registerHandler("ruby", { extensions: [".rb"], parse });
  const source = scratch({ "a.rb": "def fire\nend\n" });
  const { out, documents } = await documentsOf(source);
  expect(documents).toMatchObject([{ language: "ruby", entities: [{ name: "fire" }] }]);
  expect((await scoreEntities({ dataset: out, source })).metrics.f1.mean).toBe(1);
});
