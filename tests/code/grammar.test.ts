import { readdirSync } from "node:fs";
import { expect, test, vi } from "vitest";

const GRAMMAR = new URL("../../src/code/typescript/grammar/", import.meta.url);

// These files import each other in a circle, which the linter allows there alone. A constant that crossed the circle
// could be read before it is set, depending on which file happens to load first.
test.each(readdirSync(GRAMMAR))("%s can be loaded first, and exports only functions", async (file) => {
  vi.resetModules();
  const exported = Object.entries(await import(new URL(file, GRAMMAR).href));
  expect(exported).not.toEqual([]);
  expect(exported.filter(([, value]) => !String(value).startsWith("function "))).toEqual([]);
});
