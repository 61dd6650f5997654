import { chmodSync, existsSync } from "node:fs";
import { delimiter, join, relative } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { parseWithCompiler } from "../../src/code/compiler.ts";
import { GigamindError } from "../../src/io/errors.ts";
import { scratch, writeFiles } from "../support/scratch.ts";
import { testWith } from "../support/tools.ts";
import { HARD_CASES, SAMPLES } from "./cases.ts";

const DEEP = `${"(".repeat(200_000)}1${")".repeat(200_000)}`;
const COMPILERS = {
  python: { testIt: testWith("python3"), broken: "\ndef a(:", deep: `a = ${DEEP}` },
  java: { testIt: testWith("javac"), broken: "\nclass {", deep: `class A { int a = ${DEEP}; }` },
  go: { testIt: testWith("go", ["version"]), broken: "package a\nfunc {", deep: `package a\nvar a = ${DEEP}` },
  typescript: { testIt: test, broken: "\nlet = = 1", deep: `let a = ${DEEP}` },
  javascript: { testIt: test, broken: "\nlet a: string", deep: `let a = ${DEEP}` },
};
/** These need a later Python or Java than the oldest that the referees run on. */
const NEWER_SYNTAX = /Needs (?:Python|Java) \d|^type Shelf\[/m;

const source = (file, text) => ({ file, text, modulePath: "" });

async function ask(language, sources, projectDir = process.cwd()) {
  const outputs = [];
  for await (const output of parseWithCompiler(language, sources, { projectDir })) outputs.push(output);
  return outputs;
}

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe.each(Object.entries(COMPILERS))("%s", (language, { testIt, broken, deep }) => {
  testIt("answers in order, and goes on after files that it rejects", async () => {
    const cases = [...SAMPLES, ...HARD_CASES].filter(
      (one) => one.language === language && !NEWER_SYNTAX.test(one.text),
    );
    const outputs = await ask(language, [source("broken", broken), source("deep", deep), ...cases]);
    expect(outputs).toEqual([
      {
        file: "broken",
        problem: { code: "syntax-error", message: expect.stringMatching(/^line 2: \S.* \([A-Z]\w+ \d+\S*\)$/) },
      },
      { file: "deep", problem: { code: "too-deep", message: expect.any(String) } },
      ...cases.map(({ file, entities }) => ({ file, entities })),
    ]);
  });
});

test.each([
  ["python", "Python 3.9"],
  ["java", "JDK"],
  ["go", "Go 1.18"],
])("without a compiler for %s, the error says what to install", async (language, advice) => {
  vi.stubEnv("PATH", scratch());
  const error = await ask(language, [source("a", "")]).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(GigamindError);
  expect(error.message).toContain(advice);
});

test("a language without a referee is an error", async () => {
  await expect(ask("ruby", [])).rejects.toThrow("No compiler is known for ruby");
});

test.each([
  ["7.0.1", "TypeScript 7.0.1 has no parser API"],
  ["4.9.5", "TypeScript 4.9.5 is too old"],
])("TypeScript %s is refused, unless the working directory has another", async (version, message) => {
  const project = scratch({ "node_modules/typescript/package.json": JSON.stringify({ version }) });
  expect(await ask("typescript", [source("a.ts", "")], project)).toEqual([{ file: "a.ts", entities: [] }]);
  vi.spyOn(process, "cwd").mockReturnValue(project);
  await expect(ask("typescript", [source("a.ts", "")], project)).rejects.toThrow(message);
});

/** A project whose TypeScript notes its process id in each docstring, and dies on the source `crash`. */
function projectWithFragileCompiler() {
  const real = JSON.stringify(join(process.cwd(), "node_modules/typescript"));
  return scratch({
    "node_modules/typescript/package.json": '{ "version": "5.9.0" }',
    "node_modules/typescript/index.js": `const ts = require(${real});
      module.exports = { ...ts, createSourceFile(name, text, ...rest) {
        if (text === "crash") process.kill(process.pid, "SIGKILL");
        return ts.createSourceFile(name, "/** " + process.pid + " */" + text, ...rest);
      } };`,
  });
}

test("a file that kills the compiler costs no other file", async () => {
  const sources = Array.from({ length: 80 }, (_, n) => source(`${n}.ts`, n === 3 || n === 79 ? "crash" : `let a${n}`));
  const outputs = await ask("typescript", sources, projectWithFragileCompiler());
  expect(outputs.map((output) => output.problem?.code ?? output.entities[0].name)).toEqual(
    sources.map(({ text }) => (text === "crash" ? "compiler-crash" : text.slice("let ".length))),
  );
});

test("endless input is read only a little ahead, and stopping early ends the process", async () => {
  let read = 0;
  function* endless() {
    for (;;) yield source(`${read++}.ts`, "let a");
  }
  const outputs = parseWithCompiler("typescript", endless(), { projectDir: projectWithFragileCompiler() });
  const { value } = await outputs.next();
  await outputs.return();
  expect(read).toBeLessThan(100);
  expect(() => process.kill(Number(value.entities[0].docstring), 0)).toThrow("ESRCH");
});

COMPILERS.python.testIt("neither the source nor a module beside it is run", async () => {
  const project = scratch();
  const trap = `open(${JSON.stringify(join(project, "ran"))}, "w")`;
  writeFiles(project, { "ast.py": trap, "json.py": trap, "sitecustomize.py": trap });
  vi.stubEnv("PYTHONPATH", project);
  const [output] = await ask("python", [source("a.py", `a = ${trap}`)], project);
  expect(output.entities).toMatchObject([{ name: "a" }]);
  expect(existsSync(join(project, "ran"))).toBe(false);
});

COMPILERS.python.testIt(
  "a version manager sees the project's own choice, and no program of the project runs",
  async () => {
    const { PATH } = process.env;
    const shim = `#!/bin/sh\n[ "$(cat .python-version)" = 3.99 ] && PATH='${PATH}' exec python3 "$@"\nexit 1\n`;
    const shims = scratch({ python3: shim, python: shim });
    const project = scratch({
      ".python-version": "3.99\n",
      python3: "#!/bin/sh\nexit 1\n",
      python: "#!/bin/sh\nexit 1\n",
    });
    for (const folder of [shims, project])
      for (const name of ["python3", "python"]) chmodSync(join(folder, name), 0o755);
    vi.stubEnv("PATH", [".", relative(process.cwd(), shims), PATH].join(delimiter));
    expect(await ask("python", [source("a.py", "a = 1")], project)).toMatchObject([{ entities: [{ name: "a" }] }]);
    await expect(ask("python", [source("a.py", "a = 1")], scratch())).rejects.toThrow("install Python");
  },
);

COMPILERS.go.testIt("Go ignores the user's toolchain, target and flags", async () => {
  for (const [name, value] of Object.entries({ GOTOOLCHAIN: "none", GOOS: "plan9", GOFLAGS: "-mod=vendor" })) {
    vi.stubEnv(name, value);
  }
  const project = scratch({ "go.mod": "module a\n\ngo 1.999\n", "go.work": "not valid" });
  expect(await ask("go", [source("a.go", "package a")], project)).toEqual([{ file: "a.go", entities: [] }]);
});
