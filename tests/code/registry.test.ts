import { expect, test } from "vitest";
import {
  getHandler,
  isBuiltIn,
  LANGUAGE_HANDLERS,
  languageOfFile,
  modulePathOf,
  registerHandler,
} from "../../src/code/registry.ts";
import { GigamindError } from "../../src/io/errors.ts";
import { LANGUAGES } from "./cases.ts";

test("five languages are built in", async () => {
  expect(Object.keys(LANGUAGE_HANDLERS)).toEqual(LANGUAGES);
  expect(LANGUAGES.filter(isBuiltIn)).toEqual(LANGUAGES);
  expect(await LANGUAGE_HANDLERS.go.load()).toBe(await getHandler("go"));
  expect((await getHandler("python")).parse("a = 1")).toMatchObject([{ qualified_name: "a" }]);
});

test.each(["cobol", "", "constructor", "__proto__", "toString"])("%j has no handler", async (name) => {
  expect(await getHandler(name)).toBeUndefined();
  expect(isBuiltIn(name)).toBe(false);
});

test.each([
  ["pkg/util.py", "python", "pkg.util"],
  ["pkg/sub/__init__.pyi", "python", "pkg.sub"],
  ["__init__.py", "python", ""],
  ["org/app/Main.java", "java", "org.app"],
  ["main.go", "go", ""],
  ["src/view.test.tsx", "typescript", "src.view.test"],
  ["types/index.d.mts", "typescript", "types.index"],
  ["lib/a.cjs", "javascript", "lib.a"],
])("%s is %s, in the module %j", (path, language, modulePath) => {
  expect(languageOfFile(path)).toBe(language);
  expect(modulePathOf(language, path)).toBe(modulePath);
});

test("other files have no language", () => {
  expect(["a.json", "a.pyc", "a.go/README", "cargo"].filter(languageOfFile)).toEqual([]);
});

test("a user's language gets its handler, files and module paths", async () => {
  const handler = { parse: () => [], extensions: [".rb", "rake"] };
  registerHandler("ruby", handler);
  expect(await getHandler("ruby")).toBe(handler);
  expect(LANGUAGE_HANDLERS.ruby.extensions).toEqual([".rb", ".rake"]);
  expect(languageOfFile("lib/a.rake")).toBe("ruby");
  expect(modulePathOf("ruby", "lib/a.rb")).toBe("lib.a");
  expect(isBuiltIn("ruby")).toBe(false);
});

test("a user's language can take an extension from a built-in one", () => {
  registerHandler("flow", { parse: () => [], extensions: [".jsx"] });
  expect(["a.jsx", "a.js"].map(languageOfFile)).toEqual(["flow", "javascript"]);
});

test("a replaced handler keeps its language's files and module paths", async () => {
  const handler = { parse: () => [] };
  registerHandler("java", handler);
  expect(await getHandler("java")).toBe(handler);
  expect(isBuiltIn("java")).toBe(false);
  expect(languageOfFile("a/B.java")).toBe("java");
  expect(modulePathOf("java", "a/B.java")).toBe("a");
});

test("a bad name or handler is refused", () => {
  expect(() => registerHandler("__proto__", { parse: () => [] })).toThrow(GigamindError);
  expect(() => registerHandler("lua", {})).toThrow("needs a parse");
});
