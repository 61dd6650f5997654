import { join } from "node:path";
import { compareResults, generateEntities, getHandler, rankSystems, scoreEntities } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, ROOT } from "../support/cli.ts";
import { scratch, writeFiles } from "../support/scratch.ts";

const source = scratch({
  "kiln.py": `LIMIT = 1300

class Cone(Enum):
    SIX = 6

class Kiln:
    def load(self): ...
    @cached(
        size=1,
    )
    def fire(self): ...
`,
  "shelf.go":
    "package p\n\ntype Shelf struct{}\n\n// Stack piles pots.\n// It is careful.\nfunc (s *Shelf) Stack() {}\n",
  "Wheel.java": "class Wheel {\n  int rpm;\n  /** Spins. */\n  @Override\n  void spin(int rpm) {}\n}\n",
});
const dataset = join(scratch(), "truth.jsonl");
await generateEntities({ source, out: dataset });

/** The handlers, with each entity passed through `change`. */
const changing =
  (change) =>
  () =>
  async ({ language, source, module_path }) =>
    (await getHandler(language)).parse(source, { modulePath: module_path }).map(change);
const score = (name, fields, lenient) => {
  const system = changing((entity) => (entity.name === name ? { ...entity, ...fields } : entity));
  return scoreEntities({ dataset, source, system, lenient });
};

test.each([
  ["fire", { entity_type: "function" }],
  ["LIMIT", { entity_type: "constant" }],
  ["Cone", { entity_type: "class" }],
  ["Shelf", { entity_type: "struct" }],
  ["fire", { line_start: 8 }],
  ["spin", { line_start: 4 }],
  ["spin", { line_start: 3 }],
  ["Stack", { line_start: 5 }],
  ["Stack", { name: "(*Shelf).Stack", qualified_name: "(*Shelf).Stack", parent_class: null }],
  ["spin", { name: "spin(int)", qualified_name: "Wheel.spin(int)" }],
])("%s with %j is a convention, which only --lenient accepts", async (name, fields) => {
  expect((await score(name, fields, true)).first_mismatches).toEqual([]);
  expect((await score(name, fields, false)).first_mismatches[0]).toMatchObject({ name });
});

test.each([
  ["fire", { entity_type: "class" }],
  ["Kiln", { entity_type: "function" }],
  ["LIMIT", { entity_type: "function" }],
  ["fire", { parent_class: "Cone" }],
  ["fire", { line_start: 7 }],
  ["fire", { line_start: 9 }],
  ["fire", { line_end: 12 }],
  ["Kiln", { line_start: 5 }],
  ["spin", { line_start: 2 }],
  ["Stack", { line_start: 4 }],
  ["Stack", { name: "(*Kiln).Stack" }],
  ["spin", { name: "spun(int)" }],
])("%s with %j is a fault with --lenient too", async (name, fields) => {
  expect((await score(name, fields, true)).first_mismatches[0]).toMatchObject({ name });
});

test.each([10, -10])("with every first line moved by %i, nothing is an exact match", async (shift) => {
  const set = { source: join(ROOT, "examples/code"), dataset: join(scratch(), "truth.jsonl") };
  await generateEntities({ source: set.source, out: set.dataset });
  const system = changing((entity) => ({ ...entity, line_start: entity.line_start + shift }));
  expect((await scoreEntities({ ...set, system, lenient: true })).metrics.exact_match.mean).toBe(0);
});

test("a result records its mode, and modes are never compared", async () => {
  const [strict, lenient] = [await score("", {}, false), await score("", {}, true)];
  expect([strict.lenient, lenient.lenient]).toEqual([false, true]);
  await expect(async () => compareResults(strict, lenient)).rejects.toThrow(/--lenient/);
  await expect(scoreEntities({ dataset, source, baseline: lenient })).rejects.toThrow(/with --lenient.*without/);
  const { lenient: _, ...fromBefore } = strict;
  expect((await scoreEntities({ dataset, source, baseline: fromBefore })).comparison.verdict).toBe("passed");
});

test.each([
  [{ lenient: true }, [], true],
  [{ entities: { lenient: true } }, [], true],
  [{ system: "mine", systems: { mine: { builtin: "handlers", lenient: true } } }, [], true],
  [{ lenient: true }, ["--no-lenient"], false],
  [{}, ["--lenient"], true],
  [{}, [], false],
])("the config %j with the flags %j is lenient: %s", (config, flags, isLenient) => {
  const cwd = writeFiles(scratch(), { "gigamind.yaml": JSON.stringify({ dataset, source, ...config }) });
  expect(cli(["entities", "--json", ...flags], { cwd }).json.lenient).toBe(isLenient);
});

test("rank judges all systems in one mode", async () => {
  const config = { systems: { a: { builtin: "handlers", lenient: true }, b: "handlers" } };
  await expect(rankSystems({ dataset, source, config })).rejects.toThrow(
    /a would be scored with --lenient, and b without/,
  );
  const { results } = await rankSystems({ dataset, source, config, lenient: true });
  expect(results.map(({ lenient }) => lenient)).toEqual([true, true]);
});

test("the slice of a type that the system never returns has no precision, and a recall of 0", async () => {
  const { entity_type } = (await score("Cone", { entity_type: "class" }, false)).slices;
  expect([entity_type.enum.metrics.precision, entity_type.enum.metrics.recall.mean]).toEqual([undefined, 0]);
  expect([entity_type.class.metrics.precision.mean, entity_type.class.metrics.recall.mean]).toEqual([0.75, 1]);
});
