import { expect, test, vi } from "vitest";
import { parseWithCompiler } from "../../src/code/compiler.ts";
import * as registry from "../../src/code/registry.ts";

// Every built-in language has both a handler and a compiler route, so some are taken away here.
vi.mock("../../src/code/go/index.ts", () => ({ go: { extensions: [".go"] } }));
vi.mock("../../src/code/java/index.ts", () => ({ java: { extensions: [".java"], moduleParts: (folders) => folders } }));
vi.mock("../../src/code/python/index.ts", async (original) => ({
  python: { ...(await original()).python, findCompiler: undefined },
}));
vi.mock("../../src/code/typescript/index.ts", async (original) => ({
  typescript: { ...(await original()).typescript, loadHandler: undefined },
}));

async function firstFromCompiler(language) {
  const sources = [{ file: "a", text: "let a", modulePath: "" }];
  for await (const output of parseWithCompiler(language, sources, { projectDir: process.cwd() })) return output;
}

test("a language that is only extensions is known, but nothing reads its files", async () => {
  expect(registry.builtInLanguage("go").extensions).toEqual([".go"]);
  expect(Object.keys(registry.LANGUAGE_HANDLERS)).not.toContain("go");
  expect(await registry.getHandler("go")).toBeUndefined();
  expect(registry.isBuiltIn("go")).toBe(false);
  expect(registry.languageOfFile("a.go")).toBeUndefined();
  await expect(firstFromCompiler("go")).rejects.toThrow("No compiler is known for go");
});

test("a handler that is registered for such a language gets its files and module paths", () => {
  registry.registerHandler("java", { parse: () => [] });
  expect(registry.languageOfFile("lib/A.java")).toBe("java");
  expect(registry.modulePathOf("java", "lib/A.java")).toBe("lib");
});

test("a handler needs no compiler route", async () => {
  expect(registry.languageOfFile("a.py")).toBe("python");
  expect((await registry.getHandler("python")).parse("a = 1")).toMatchObject([{ name: "a" }]);
  await expect(firstFromCompiler("python")).rejects.toThrow("No compiler is known for python");
});

test("a compiler route needs no handler", async () => {
  expect(await registry.getHandler("typescript")).toBeUndefined();
  expect(await firstFromCompiler("typescript")).toMatchObject({ entities: [{ name: "a" }] });
});
