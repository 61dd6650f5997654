import { expect, test } from "vitest";
import { cli } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { LANGUAGES, parse } from "./cases.ts";

/** [language, before, what opens a level, the core, what closes a level, after] */
const NESTINGS = [
  ["python", "a = ", "(", "1", ")", ""],
  ["python", "a = ", "{", "1", "}", ""],
  ["python", "a = ", "b[", "1", "]", ""],
  ["python", "a = ", "[b for b in ", "c", "]", ""],
  ["python", "a = ", "lambda b=", "1", ": 1", ""],
  ["python", "a = ", 'f"{', "1", '}"', ""],
  ["python", "def a():\n  return ", "[", "1", "]", ""],
  ["java", "class A { int a = ", "(", "1", ")", "; }"],
  ["java", "", "class A {", "", "}", ""],
  ["java", "class A { ", "B<", "C", ">", " a; }"],
  ["go", "var a = ", "(", "1", ")", ""],
  ["go", "type A ", "func(", "", ")", ""],
  ["go", "type A ", "func() ", "int", "", ""],
  ["go", "func a() ", "{", "", "}", ""],
  ["typescript", "type A = ", "B<", "C", ">", ""],
  ["typescript", "type A = ", "{ b: ", "C", "}", ""],
  ["typescript", "type A = ", "() => ", "C", "", ""],
  ["typescript", "type A = ", "B extends C ? ", "D", " : E", ""],
  ["typescript", "", "namespace A {", "let b", "}", ""],
  ["typescript", "@", "(", "a", ")", " class B {}"],
  ["javascript", "let a = ", "(", "1", ")", ""],
  ["javascript", "let a = ", "[", "1", "]", ""],
  ["javascript", "let a = ", "{ b: ", "1", "}", ""],
  ["javascript", "let a = ", "b(", "1", ")", ""],
  ["javascript", "let a = ", "`\x24{", "1", "}`", ""],
  ["javascript", "let a = ", "b => ", "1", "", ""],
  ["javascript", "let a = ", "async () => { const b = ", "1", "}", ""],
  ["javascript", "let a = ", "function () { return ", "1", "}", ""],
  ["javascript", "let a = ", "async (b = ", "1", ") => 1", ""],
  ["javascript", "let a = ", "b ? ", "1", " : 2", ""],
  ["javascript", "let a = ", "<b>", "", "</b>", ""],
  ["javascript", "let a = ", "class extends ", "B", " {}", ""],
  ["javascript", "let ", "[", "a", "]", " = b"],
  ["javascript", "", "function a() {", "", "}", ""],
  ["javascript", "let a;", "if (a) ", ";", "", ""],
  ["javascript", "function* a() {", "yield ", "1", "", "}"],
];

test.each(NESTINGS)("%s: %j then %j is read up to the limit", async (language, before, open, core, close, after) => {
  const nested = (depth) => parse(language, before + open.repeat(depth) + core + close.repeat(depth) + after);
  const within = await nested(995);
  expect(within.warnings).toEqual([]);
  expect(within.entities).not.toEqual([]);
  for (const depth of [1001, 20_000]) expect((await nested(depth)).warnings).toMatchObject([{ code: "too-deep" }]);
});

const pythonClasses = (depth) =>
  `${Array.from({ length: depth + 1 }, (_, level) => `${" ".repeat(level)}class A:`).join("\n")} pass`;

test("python: blocks are read up to the limit", async () => {
  expect((await parse("python", pythonClasses(1000))).warnings).toEqual([]);
  expect((await parse("python", pythonClasses(1001))).warnings).toMatchObject([{ code: "too-deep", line: 1002 }]);
});

// V8's default is 984 kB, and its frames differ in size between versions.
test("the nestings that take the most stack leave some to spare", () => {
  const source = scratch({
    "a.py": pythonClasses(1000),
    "b.py": `a = ${"[b for b in ".repeat(1000)}c${"]".repeat(1000)}`,
    "a.ts": `${"export namespace A {".repeat(1000)}let b${"}".repeat(1000)}`,
    "b.ts": `type A = ${"{ b(): ".repeat(999)}C${"}".repeat(999)}`,
    "a.js": `let a = ${"async () => { const b = ".repeat(1000)}1${"}".repeat(1000)}`,
    "A.java": `${"class A {".repeat(1000)}${"}".repeat(1000)}`,
  });
  const args = ["generate-entities", "--source", source, "--out", `${source}/eval/e.jsonl`, "--jobs", 1, "--json"];
  expect(cli(args, { node: ["--stack-size=920"] }).json.warnings).toEqual([]);
});

const LINKS = 100_000;

// At this length, recursion would overflow and quadratic time would not end.
test.each([
  ["python", "a = 1", " + -b.c()", "", 1],
  ["python", "a = ", "lambda: ", "1", 1],
  ["python", "", "a = ", "1", LINKS],
  ["python", "if a: pass\n", "elif a: b = 1\n", "", LINKS],
  ["java", "class A { static int a = ", "(int) -b ? c : ", "1; }", 2],
  ["java", "class A { static int a", ", b = c < d", "; }", LINKS + 2],
  ["go", "type A ", "[]*", "int", 1],
  ["go", "var a", ", b", " int", LINKS + 1],
  ["go", "", "/* a */", "\nvar b int", 1],
  ["typescript", "type A = ", "B extends C ? keyof D[] : ", "E", 1],
  ["typescript", "let a = ", "b < c && ", "1", 1],
  ["javascript", "let a = ", "!new b().c + ", "1", 1],
  ["javascript", "let a = ", "b = c ? d : ", "1", 1],
  ["javascript", "let a; ", "if (a) {} else ", ";", 1],
  ["javascript", "let a", ", b = /* c */ () => 1", "", LINKS + 1],
  ["javascript", "let [a", ", b", "] = c", LINKS + 1],
  ["javascript", "/**", "\n * a   ", "*/ let b", 1],
])("%s: %j then a long chain of %j is no nesting", async (language, before, link, after, count) => {
  const { entities, warnings } = await parse(language, before + link.repeat(LINKS) + after);
  expect(warnings).toEqual([]);
  expect(entities.length).toBe(count);
});

test.each(["(a = ", "async (a = ", "([a = ", "a ? (b) : c => "])(
  "guesses in nested %j don't multiply",
  async (open) => {
    const close = [...open.replace("(b)", "").replace(/[^([]/g, "")]
      .reverse()
      .join("")
      .replace("(", ")")
      .replace("[", "]");
    const { names, warnings } = await parse("typescript", `let b = ${open.repeat(100)}1${close.repeat(100)}`);
    expect({ names, warnings }).toEqual({ names: ["b"], warnings: [] });
  },
);

test("a file that would be read again too often gets a warning", async () => {
  const text = `let b = ${"(a = ".repeat(900)}${"1 + ".repeat(LINKS)}1${")".repeat(900)}`;
  expect((await parse("javascript", text)).warnings).toMatchObject([{ code: "too-deep" }]);
});

test.each(LANGUAGES)("%s: binary data and endless errors get one warning", async (language) => {
  const binary = Buffer.from(Array.from({ length: LINKS }, (_, index) => (index * 7919) % 251)).toString("latin1");
  for (const text of [binary, "a ( \n".repeat(LINKS), '"\n'.repeat(LINKS), "/* \n".repeat(LINKS)]) {
    expect((await parse(language, text)).warnings).toHaveLength(1);
  }
});
