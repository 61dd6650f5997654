import { join } from "node:path";
import { generateEntities, scoreEntities, validateDataset } from "gigamind-eval";
import { describe, expect, test } from "vitest";
import { cli, read, readRecords } from "../support/cli.ts";
import { codeQueriesOf } from "../support/code-queries.ts";
import { scratch } from "../support/scratch.ts";
import { testWith } from "../support/tools.ts";
import { parse } from "./cases.ts";

const lines = (...all) => `${all.join("\n")}\n`;
const code = (source) => ({ source: source.split(/(?<=\n)/), cell_type: "code" });
/** Saved as Jupyter does, so that the first cell's first line is line 5. */
const notebook = (cells, metadata = {}) => JSON.stringify({ cells, metadata, nbformat: 4 }, null, 1);

/** Each file, and its entities as `type name first-last`. */
const SCRIPTS = {
  "Two.vue": [
    lines(
      "<!-- <script>const commented = 1</script> -->",
      "<template>",
      `  <template v-if="a > b"><br>{{ "</template><script>" }}</template>`,
      "  <script>const inPage = 1</script>",
      "</template>",
      "<docs><script>const example = 1</script></docs>",
      '<script lang="ts">export const first = <number>1</script>',
      '<script setup lang="ts" generic="T extends Array<string>">',
      "[1].map(String)",
      "function second(a: T) {",
      "}",
      "</script>",
    ),
    ["module_variable Two.first 7-7", "function Two.second 10-11"],
  ],
  "Pug.vue": [
    '<template lang="pug">\r\np a <b\r\n</template>\r\n<script>\r\nlet a\r\n</script>',
    ["module_variable Pug.a 5-5"],
  ],
  "Jsx.vue": ["<script lang='tsx'>const a = (): B => <b /></script>", ["function Jsx.a 1-1"]],
  "Bare.vue": ["<template><b /></template>", []],
  "Page.svelte": [
    lines(
      "<svelte:head><script>var tracker = 1</script></svelte:head>",
      // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the source under test
      "{@html `<script>var ${'}'}</script>`}",
      '<ul on:click={() => a > b} class="a {b ? "}" : ""}"><li>it\'s {a < b}</ul>',
      "{#if a}<script>var branch = 1</script>{/if}",
      '<script context="module">export function load() {}</script>',
      "<script>",
      "  export let size = 1;",
      "  $: double = size * 2;",
      "</script>",
    ),
    ["function Page.load 5-5", "module_variable Page.size 7-7"],
  ],
  "bin/serve": ["#!/usr/bin/env -S TZ=UTC node --no-warnings\nfunction serve() {}\n", ["function bin.serve.serve 2-2"]],
  "bin/task": ["#!/usr/bin/env -S deno run\r\ntype A = 1\r\n", ["type_alias bin.task.A 2-2"]],
  "exports.js": [
    lines(
      "exports.a = exports.b = void 0;",
      "exports.a = module.exports.b = function inner() {};",
      "exports.LIMIT = 10",
      "exports.local = local; exports.__esModule = true;",
      "exports.Jar = class extends Pot { fill() {} };",
      "exports.called = function () {}();",
      "exports.made = class { lost() {} }.make()",
      "exports.c = () => {}, other();",
      "exports.a.deep = function () {};",
      "if (a) exports.d = function () {};",
    ),
    [
      "function exports.a 2-2",
      "function exports.b 2-2",
      "module_variable exports.LIMIT 3-3",
      "class exports.Jar 5-5",
      "method exports.Jar.fill 5-5",
      "module_variable exports.called 6-6",
      "module_variable exports.made 7-7",
    ],
  ],
  "whole.js": [
    lines(
      "exports = module.exports = async function create() {};",
      "module.exports = () => {};",
      "module.exports = class Kiln { static fire() {} }",
      "module.exports = {",
      "  async *a() {}, b: () => {}, c, d: 1, ...e, get f() {},",
      "};",
      "module.exports = { lost() {} }.lost;",
    ),
    [
      "function whole.create 1-1",
      "function whole.default 2-2",
      "class whole.Kiln 3-3",
      "method whole.Kiln.fire 3-3",
      "function whole.a 5-5",
      "function whole.b 5-5",
    ],
  ],
  "queue.js": [
    lines(
      "function Queue() {}",
      "Queue.prototype = { constructor: Queue, get size() {} };",
      "Queue.prototype.push = function (item) {",
      "};",
      "lib.Queue.prototype[Symbol.iterator] = function* () {};",
      "Queue.prototype.limit = 1;",
    ),
    [
      "function queue.Queue 1-1",
      "method queue.Queue.size 2-2",
      "method queue.Queue.push 3-4",
      "method queue.Queue.[Symbol.iterator] 5-5",
    ],
  ],
  "sloppy.js": [
    lines("<!-- hide", 'var mode = 0755 + 089 + "\\033\\8";', "with (a) b-->0;", "function f(package) {}", "--> shown"),
    ["module_variable sloppy.mode 2-2", "function sloppy.f 4-4"],
  ],
  "rare.js": [
    lines("class A extends async function () {} {", "static", "static", "static", "b(c) { c?.#d }", "#d }"),
    ["class rare.A 1-6", "method rare.A.b 4-5"],
  ],
  "rare.ts": [
    lines("import type", 'A = require("a")', "exports.a = () => {}", "let b"),
    ["module_variable rare.b 4-4"],
  ],
};

const PYTHON = {
  rotate: ["#! /usr/bin/python3.11 -u\ndef rotate(): pass\n", ["function rotate.rotate 2-2"]],
  "rain.ipynb": [
    notebook([
      code("%pip install a \\\n  b\nfiles = !ls\nlen?\nif files:\n    !echo it's"),
      { source: ["def prose(): pass"], cell_type: "markdown" },
      code("%%bash\nx=1"),
      code('%%time\nrest = (7\n  % 2\n  != 0)\ndef f():\n    """\n    %d"""'),
      code("pip install b"),
      { source: "  class A:\n    pass\n", cell_type: "code", outputs: [{ source: "a;b;".repeat(2000) }] },
    ]),
    [
      "module_variable rain.files 7-7",
      "module_variable rain.rest 30-32",
      "function rain.f 33-35",
      "class rain.A 46-46",
    ],
  ],
  "old.ipynb": [
    JSON.stringify({ worksheets: [{ cells: [{ cell_type: "code", input: ["a = 1"] }] }] }),
    ["module_variable old.a 1-1"],
  ],
};

const JAVA = { hello: ["#!/usr/bin/java --source 17\nclass Hello {}\n", ["class Hello 2-2"]] };

async function label(files, options = {}) {
  const [source, out] = [scratch(files), join(scratch(), "truth.jsonl")];
  const summary = await generateEntities({ source, out, ...options });
  return { source, dataset: out, summary, records: readRecords(out) };
}

describe.each([
  ["scripts", SCRIPTS, test],
  ["Python", PYTHON, testWith("python3")],
  ["Java", JAVA, testWith("javac")],
])("%s", (_, cases, testCompiler) => {
  const column = (index) => Object.fromEntries(Object.entries(cases).map(([file, row]) => [file, row[index]]));

  test("the handlers read each file, with its own lines", async () => {
    const { records, summary, ...inputs } = await label(column(0));
    const outline = (entity) =>
      `${entity.entity_type} ${entity.qualified_name} ${entity.line_start}-${entity.line_end}`;
    expect(summary.warnings).toEqual([]);
    expect(Object.fromEntries(records.map(({ file, entities }) => [file, entities.map(outline)]))).toEqual(column(1));
    expect(await validateDataset(inputs)).toMatchObject({ valid: true });
    expect((await scoreEntities({ ...inputs, exact: true })).mismatches).toEqual({
      missing: 0,
      different: 0,
      extra: 0,
    });
  });

  testCompiler("the compiler agrees in every field", async () => {
    expect((await label(column(0), { from: "compiler" })).records).toEqual((await label(column(0))).records);
  });
});

test("an assigned function has the statement's signature and comment", async () => {
  const { entities } = await parse("javascript", "/** Adds one. */\nQueue.prototype.push = async (item) => {};");
  expect(entities).toMatchObject([
    {
      signature: "Queue.prototype.push = async (item) =>",
      docstring: "Adds one.",
      parent_class: "Queue",
      parameters: ["item"],
      is_async: true,
    },
  ]);
});

describe("Java's /// comments", () => {
  const COMMENTS = {
    "/// Counts **jars**.\n  ///\n  ///     shelf.count()\n  @Override": "Counts **jars**.\n\n    shelf.count()",
    "/** Older. */\n/// Newer.\n// plain": "Newer.",
    "/// First.\n/** Last. */": "Last.",
    "/** Kept. */\n/// A section\n": "Kept.",
    "/// A section\n\n/// Its own.": "Its own.",
    "/** Stays. */\n///* old */": "Stays.",
    "//////// A rule": null,
    "int a; /// Of the field": null,
  };
  const source = `class A {\n${Object.keys(COMMENTS)
    .map((comment, at) => `${comment}\nvoid m${at}() {}\n`)
    .join("")}}`;
  const check = (from) => async () => {
    const { records } = await label({ "A.java": source }, { from });
    expect(records[0].entities.slice(1).map(({ docstring }) => docstring)).toEqual(Object.values(COMMENTS));
  };
  test("by the handler", check("handler"));
  testWith("javac")("by the compiler", check("compiler"));
});

describe("a fault is reported at its line in the file", () => {
  const files = {
    "a.py": "",
    "Cell.ipynb": notebook([code("a = 1\nb = = 2")]),
    "Json.ipynb": '{\n"cells": [\n<<<<<<< HEAD\n]}',
    "Open.vue": "\n<template><b>\n<script>let a</script>",
    "Script.svelte": "<p>\n</p>\n<script>\nlet = = 1</script>",
  };
  const check = (from) => async () => {
    const { warnings } = (await label(files, { from })).summary;
    expect(warnings.map(({ code, file, message }) => `${code} ${file} ${/line \d+/.exec(message)}`)).toEqual([
      "syntax-error Cell.ipynb line 6",
      "syntax-error Json.ipynb line 3",
      "syntax-error Open.vue line 2",
      "syntax-error Script.svelte line 4",
    ]);
  };
  test("by the handler", check("handler"));
  testWith("python3")("by the compiler", check("compiler"));
});

test("a folder run counts the source files that it has no language for, and doesn't warn", () => {
  const cwd = scratch({
    "src/a.py": "",
    "src/a.rs": "",
    "src/b.rs": "",
    "src/build": "#!/bin/sh\n",
    "src/Old.vue": '<script lang="coffee">a = -> 1</script>',
    "src/stats.ipynb": notebook([code("a <- 1")], { kernelspec: { language: "R" } }),
    "src/.ipynb_checkpoints/a.ipynb": notebook([]),
    "src/LICENSE": "MIT",
    "src/data.json": "{}",
  });
  const run = (...flags) => cli(["generate-entities", "--source", "src", "--out", "out.jsonl", ...flags], { cwd });
  const { files_processed, unsupported_files } = run("--strict", "--json").json;
  expect([files_processed, unsupported_files]).toEqual([1, { "#!sh": 1, ".ipynb": 1, ".rs": 2, ".vue": 1 }]);
  expect(run().stdout).toMatch(/other languages.*\.rs/);
  expect(run("--exclude", "a.py")).toMatchObject({ status: 2, stderr: expect.stringContaining("2 .rs") });
});

test("components, scripts and /// comments give code queries, and a notebook is copied whole", async () => {
  const saved = notebook([code('def f():\n    "Sums the rain of a year."')]);
  const { queries, copy } = await codeQueriesOf({
    "A.java": "/// Sorts a [List] by [its size][Jar#size()].\n///\n/// More.\nclass A {}\n",
    "B.vue": "<template>é</template>\r\n<script>\r\n/** Adds tax to a price. */\r\nfunction f() {}\r\n</script>",
    "c.ipynb": saved,
    rotate: '#!/usr/bin/env python\ndef f():\n    "Moves old logs away."\n',
  });
  expect(queries).toEqual(["Sorts a List by its size.", "Adds tax to a price.", "Moves old logs away."]);
  expect(["A.java", "B.vue", "c.ipynb"].map((file) => read(copy, file))).toEqual([
    "class A {}\n",
    "<template>é</template>\r\n<script>\r\nfunction f() {}\r\n</script>",
    saved,
  ]);
});
