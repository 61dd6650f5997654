import { expect, test, vi } from "vitest";
import { parseWithCompiler } from "../../src/code/compiler.ts";
import {
  builtInLanguage,
  getHandler,
  isBuiltIn,
  LANGUAGE_HANDLERS,
  languageOfFile,
  modulePathOf,
  registerHandler,
} from "../../src/code/registry.ts";

// Every built-in language has both a handler and a compiler route, so these stand for the ones that lack either.
vi.mock("../../src/code/languages.ts", async (importOriginal) => {
  const { LANGUAGES } = await importOriginal();
  const { loadHandler, findCompiler } = LANGUAGES.typescript;
  return {
    LANGUAGES: {
      ...LANGUAGES,
      bare: { extensions: [".bare"] },
      later: { extensions: [".later"], moduleParts: (folders) => folders },
      handled: { extensions: [".handled"], loadHandler },
      compiled: { extensions: [".compiled"], findCompiler },
    },
  };
});

async function firstFromCompiler(language) {
  const sources = [{ file: "a", text: "let a", modulePath: "" }];
  for await (const output of parseWithCompiler(language, sources, { projectDir: process.cwd() })) return output;
}

test("a language that is only extensions is known, but nothing reads its files", async () => {
  expect(builtInLanguage("bare").extensions).toEqual([".bare"]);
  expect(Object.keys(LANGUAGE_HANDLERS)).not.toContain("bare");
  expect(await getHandler("bare")).toBeUndefined();
  expect(isBuiltIn("bare")).toBe(false);
  expect(languageOfFile("a.bare")).toBeUndefined();
  await expect(firstFromCompiler("bare")).rejects.toThrow("No compiler is known for bare");
});

test("a handler that is registered for such a language gets its files and module paths", () => {
  registerHandler("later", { parse: () => [] });
  expect(languageOfFile("lib/a.later")).toBe("later");
  expect(modulePathOf("later", "lib/a.later")).toBe("lib");
});

test("a handler needs no compiler route", async () => {
  expect(languageOfFile("a.handled")).toBe("handled");
  expect((await getHandler("handled")).parse("let a")).toMatchObject([{ name: "a" }]);
  await expect(firstFromCompiler("handled")).rejects.toThrow("No compiler is known for handled");
});

test("a compiler route needs no handler", async () => {
  expect(await getHandler("compiled")).toBeUndefined();
  expect(await firstFromCompiler("compiled")).toMatchObject({ entities: [{ name: "a" }] });
});
