import { describe, expect, test } from "vitest";
import { HARD_CASES, LANGUAGES, parse, SAMPLES } from "./cases.ts";

describe.each([...SAMPLES, ...HARD_CASES])("$language $file", ({ language, file, text, modulePath, entities }) => {
  test("gives the compiler's entities, with their keys in order and no warning", async () => {
    const found = await parse(language, text, { modulePath, fileName: file });
    expect(found.warnings).toEqual([]);
    expect(found.entities).toEqual(entities);
    expect(JSON.stringify(found.entities)).toBe(JSON.stringify(entities));
  });

  test.each(["\r\n", "\r"])("reads the same with a byte order mark, %j and no file name", async (lineBreak) => {
    const saved = `\ufeff${text.replace(/^\ufeff/, "").replace(/\r?\n/g, lineBreak)}`;
    expect(await parse(language, saved, { modulePath })).toMatchObject({ entities, warnings: [] });
  });
});

test("the samples cover every entity type that their language has", () => {
  const counts = SAMPLES.map(({ language, entities }) => [language, new Set(entities.map((e) => e.entity_type)).size]);
  expect(Object.fromEntries(counts)).toEqual({ python: 7, java: 5, go: 7, typescript: 7, javascript: 4 });
});

test.each(LANGUAGES)("%s: an empty file has no entities and no warning", async (language) => {
  for (const text of ["", "\n", " \t\n\n"])
    expect(await parse(language, text)).toMatchObject({ names: [], warnings: [] });
});

test("a file's name decides whether <T> is a cast or an element", async () => {
  const cast = "const a = <T>b;";
  expect((await parse("typescript", cast, { fileName: "a.mts" })).warnings).toEqual([]);
  expect((await parse("typescript", cast, { fileName: "a.tsx" })).warnings).toHaveLength(1);
});

test("minified code is read like any other", async () => {
  const { entities } = await parse("javascript", "var a=1,b=c=>c/2;function d(e){return/}/.test(e)}class f{g(){}}");
  expect(entities.map((entity) => entity.signature)).toEqual([
    "var a=1",
    "var b=c=>",
    "function d(e)",
    "class f",
    "g()",
  ]);
});

test.each([
  [200, `${"😀".repeat(194)}"`],
  [201, `${"😀".repeat(194)}…`],
])("a signature of %i code points", async (length, ending) => {
  const { entities } = await parse("python", `a = "${"😀".repeat(length - 6)}"`);
  expect(entities[0].signature).toBe(`a = "${ending}`);
});

test("long comments don't count towards a signature's length", async () => {
  const { entities } = await parse("go", `var a = f(/* ${"x".repeat(9000)} */${" ".repeat(9000)}1)`);
  expect(entities[0].signature).toBe("var a = f( 1)");
});
