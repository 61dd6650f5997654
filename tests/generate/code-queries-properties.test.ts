import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseWithCompiler } from "../../src/code/compiler.ts";
import { parse } from "../code/cases.ts";
import { read } from "../support/cli.ts";
import { codeQueriesOf } from "../support/code-queries.ts";
import { fuzz } from "../support/fuzz.ts";
import { testWith } from "../support/tools.ts";

// Every comment is in «marks», so that the test knows by itself what may be cut.
const starred = [
  (name, doc) => `«/** ${doc} */»\n${name}`,
  (name, doc) => `«/**\n   * ${doc.replace(" ", "\n   * ")}\n   *\n   * More. 😀\n   */»\n\n${name}`,
  (name, doc) => `«/** ${doc} */» ${name}`,
  (name, doc) => `// ${doc}\n${name}`,
];
const scripts = [
  ...starred.map((form) => (name, doc) => form(`function ${name}() {}`, doc)),
  ...starred.map((form) => (name, doc) => `class C${name} { a = 1\n${form(`${name} = () => 1`, doc)} }`),
  (name, doc) => `let v${name} = 1 «/** ${doc}\n */» const ${name} = async () => {}`,
];
const LANGUAGES = {
  python: {
    testIt: testWith("python3"),
    extension: "py",
    forms: [
      (name, doc) => `def ${name}():\n    «"""${doc}"""»`,
      (name, doc) => `@d\nasync def ${name}():\n\t«r'''${doc.replace(" ", "\n\t")}\n\n\tMore. 😀'''»  # c\n\n\treturn`,
      (name, doc) => `class ${name}:\n  «"${doc}"»\n  # c\n  def m(self): pass`,
      (name, doc) => `class C${name}:\n  def ${name}(self): «"${doc}"»`,
      (name, doc) => `def ${name}():\n  «"${doc}"»\n  "other"`,
      (name, doc) => `${name} = "${doc}"`,
    ],
  },
  java: {
    testIt: testWith("javac"),
    extension: "java",
    forms: [
      ...starred.map((form) => (name, doc) => form(`@A class ${name} {}`, doc)),
      ...starred.map(
        (form) => (name, doc) => `class C${name} { char c = '\\u0041'; ${form(`void ${name}() {}`, doc)}}`,
      ),
    ],
  },
  go: {
    testIt: testWith("go", ["version"]),
    extension: "go",
    opening: "package a\n",
    forms: [
      (name, doc) => `«// ${doc}»\nfunc ${name}() {}`,
      (name, doc) => `«// ${doc}»\n//go:noinline\n«// More. 😀»\nfunc (t T) ${name}() {}`,
      (name, doc) => `«/* ${doc.replace(" ", "\n")} */»\ntype ${name} struct{}`,
      (name, doc) => `type I${name} interface {\n\t«// ${doc}»\n\t${name}()\n}`,
      (name, doc) => `// ${doc}\n\nvar ${name} = 1`,
    ],
  },
  typescript: { testIt: test, extension: "ts", forms: scripts },
  javascript: { testIt: test, extension: "js", forms: scripts },
};

/** So few words that sentences often meet again. */
const sentence = fc
  .array(fc.constantFrom("wet", "clay", "jars"), { minLength: 3, maxLength: 4 })
  .map((words) => `Dries ${words.join(" ")}.`);

function markedSource({ forms, opening = "" }) {
  const declarations = fc.array(fc.tuple(fc.constantFrom(...forms), sentence), { minLength: 1, maxLength: 6 });
  return fc
    .tuple(declarations, fc.constantFrom("\n", "\r\n"), fc.constantFrom("", "\n"))
    .map(([chosen, lineEnd, last]) =>
      (opening + chosen.map(([form, doc], index) => form(`f${index}`, doc)).join("\n") + last).replaceAll(
        "\n",
        lineEnd,
      ),
    );
}

const unmarked = (marked) => marked.replace(/[«»]/g, "");
const squeezed = (text) => text.replace(/\s+/g, "");
const wordsOf = (text) =>
  text
    .toLowerCase()
    .match(/[a-z]+/g)
    .join(" ");
const outline = (entities) => entities.map(({ docstring, line_start, line_end, ...rest }) => rest);

/** Matches the source with any of its marked comments taken out whole. */
function withOptionalComments(marked) {
  const parts = squeezed(marked).split(/[«»]/);
  const escaped = parts.map((part) => part.replace(/[^\w]/g, (character) => `[\\${character}]`));
  return new RegExp(`^${escaped.map((part, index) => (index % 2 ? `(?:${part}|pass|)` : part)).join("")}$`);
}

describe.each(Object.entries(LANGUAGES))("%s", (language, style) => {
  const fileAt = (index) => `a${index}.${style.extension}`;
  const filesOf = (sources) => Object.fromEntries(sources.map((marked, index) => [fileAt(index), unmarked(marked)]));

  test("no query's text is left in the copy, and nothing but its comment is gone", async () => {
    let queries = 0;
    const holds = async (sources) => {
      const { copy, records, summary } = await codeQueriesOf(filesOf(sources));
      expect(summary.warnings).toEqual([]);
      queries += records.length;
      for (const [index, marked] of sources.entries()) {
        const masked = read(copy, fileAt(index));
        for (const { query } of records) expect(wordsOf(masked)).not.toContain(wordsOf(query));
        expect(squeezed(masked)).toMatch(withOptionalComments(marked));

        const [before, after] = [await parse(language, unmarked(marked)), await parse(language, masked)];
        expect([outline(after.entities), after.warnings]).toEqual([outline(before.entities), []]);
        const asked = records.filter(({ expected_notes }) => expected_notes[0] === fileAt(index));
        const changed = after.entities.filter(({ docstring }, at) => docstring !== before.entities[at].docstring);
        const lineOf = (offset) => masked.slice(0, offset).split("\n").length;
        expect(changed.map(({ docstring, line_start, line_end }) => [docstring, line_start, line_end])).toEqual(
          asked.map(({ expected_spans: [{ start, end }] }) => [null, lineOf(start), lineOf(end)]),
        );
      }
    };
    await fc.assert(fc.asyncProperty(fc.array(markedSource(style), { minLength: 1, maxLength: 2 }), holds), fuzz(25));
    expect(queries).toBeGreaterThan(25);
  });

  style.testIt("the compiler accepts the copy, and finds the same entities", async () => {
    let number = 0;
    const sources = fc.sample(markedSource(style), { seed: 42, numRuns: 30 });
    const files = filesOf(sources.map((marked) => marked.replaceAll("Dries", () => `Dries${number++}`)));
    const { copy, records } = await codeQueriesOf(files);
    expect(records.length).toBeGreaterThan(30);
    const inputs = Object.entries(files).flatMap(([file, text]) =>
      [text, read(copy, file)].map((version) => ({ file, text: version, modulePath: "" })),
    );
    const outlines = [];
    for await (const { entities } of parseWithCompiler(language, inputs, { projectDir: process.cwd() }))
      outlines.push(outline(entities));
    expect(outlines.filter((_, index) => index % 2)).toEqual(outlines.filter((_, index) => !(index % 2)));
  });
});
