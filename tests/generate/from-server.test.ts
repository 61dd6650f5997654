import { existsSync } from "node:fs";
import { join } from "node:path";
import { generateEntities, scoreEntities, validateDataset } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, read, readRecords } from "../support/cli.ts";
import { scriptedServer, symbolsOf } from "../support/language-servers.ts";
import { scratch } from "../support/scratch.ts";
import { testWith } from "../support/tools.ts";

const RUBY = "class Kiln\n  def fire\n  end\nend\n";
const { nested } = symbolsOf(RUBY);
const KILN = [nested("Class", "Kiln", "class…\nend", [nested("Method", "fire", "def…end")])];

function generate(files, script, ...flags) {
  const [source, out] = [scratch(files), join(scratch(), "truth.jsonl")];
  const from = scriptedServer(script).spec;
  return { source, out, ...cli(["generate-entities", "--source", source, "--out", out, "--from", from, ...flags]) };
}

test("ground truth from a server has only the fields that it gives, and its manifest names the server", async () => {
  const script = { info: { name: "potter", version: "1.2" }, files: { "kiln.rb": KILN, "bad.rb": "refuse" } };
  const files = { "lib/kiln.rb": RUBY, "bad.rb": "", "other.py": "a = 1\n" };
  const { source, out, json } = generate(files, script, "--language", "ruby", "--json");
  const place = (line_start, line_end) => ({ line_start, line_end });
  expect(readRecords(out)).toEqual([
    {
      file: "lib/kiln.rb",
      language: "ruby",
      module_path: "lib.kiln",
      entities: [
        { name: "Kiln", entity_type: "class", qualified_name: "lib.kiln.Kiln", ...place(1, 4), parent_class: null },
        {
          name: "fire",
          entity_type: "method",
          qualified_name: "lib.kiln.Kiln.fire",
          ...place(2, 3),
          parent_class: "Kiln",
        },
      ],
    },
  ]);
  expect(json.warnings).toMatchObject([{ code: "server-error", file: "bad.rb" }]);
  expect(JSON.parse(read(`${out}.manifest.json`)).server).toEqual(script.info);
  expect(await validateDataset({ dataset: out, source })).toMatchObject({ valid: true });
});

test("in Lua, the functions of a branch count, but for its local ones", () => {
  const lua =
    "local vent\nif jit then\n  function fire() end\n  local function cool() end\n  function vent() end\n  local mt = {}\n  function mt.load() end\n  heat = 2\nend\n";
  const symbol = symbolsOf(lua).nested;
  const inside = [
    symbol("Function", "fire", "function fire…end"),
    symbol("Function", "cool", "function cool…end"),
    symbol("Function", "vent", "function vent…end"),
    symbol("Function", "mt.load", "function mt.load…end"),
    symbol("Number", "heat", "heat = 2"),
  ];
  const files = { "a.lua": [symbol("Package", "if", "if…2\nend", inside)] };
  const { out } = generate({ "a.lua": lua }, { files }, "--language", "lua");
  expect(readRecords(out)[0].entities).toMatchObject([{ qualified_name: "a.fire", entity_type: "function" }]);
});

test("a language that we don't know needs its extensions", () => {
  const run = (...flags) => generate({ "a.pot": RUBY }, { files: { "a.pot": KILN } }, ...flags);
  expect(run()).toMatchObject({ status: 2, stderr: expect.stringContaining("needs --language") });
  expect(run("--language", "pot")).toMatchObject({ status: 2, stderr: expect.stringContaining("--extensions") });
  expect(run("--language", "pot", "--extensions", "*.pot,kiln", "--json").json.by_language).toEqual({ pot: 2 });
});

test.each([
  [{ "a.rb": KILN, "b.rb": "die" }, /At b.rb, the language server exited with status 3/],
  [{ "a.rb": KILN, "b.rb": "hang" }, /At b.rb, the language server timed out/],
  [{}, /listed nothing in any file/],
])("a server that fails writes nothing: %#", (files, message) => {
  const timeout = files["b.rb"] === "hang" ? 300 : 60_000;
  const run = generate({ "a.rb": RUBY, "b.rb": RUBY }, { files }, "--language", "ruby", "--timeout-ms", timeout);
  expect([run.status, run.stderr, existsSync(run.out)]).toEqual([2, expect.stringMatching(message), false]);
});

/** Source, its symbols in the shape that the language's usual server gives, and the entities that they are. */
const LANGUAGES = {
  go: [
    "type Heat[T any, U ~int] func()\ntype Pot[K, V any] struct{ wet bool }\ntype Cone int\ntype Kiln interface{}\nfunc (p *Pot[K, V]) Dry() {}\n",
    (symbol) => [
      symbol("Function", "Heat", "Heat…func()"),
      symbol("Struct", "Pot", "Pot…}", [symbol("Field", "wet", "wet bool")]),
      symbol("Class", "Cone", "Cone int"),
      symbol("Interface", "Kiln", "Kiln interface{}"),
      symbol("Method", "(*Pot[K, V]).Dry", "func (p…{}"),
    ],
    ["type_alias Heat", "class Pot", "type_alias Cone", "interface Kiln", "method Pot.Dry"],
  ],
  java: [
    "class Pot {\n  static int made;\n  int size;\n  Pot(int n) {}\n  <T> void dry(List<T> l) {}\n}\n",
    (symbol) => [
      symbol("Class", "Pot", "class…\n}", [
        symbol("Field", "made", "static int made;"),
        symbol("Field", "size", "int size;"),
        symbol("Constructor", "Pot(int)", "Pot(int n) {}"),
        symbol("Method", "dry(List<T>) <T>", "<T> void…{}"),
      ]),
    ],
    ["class Pot", "module_variable Pot.made", "method Pot.Pot", "method Pot.dry"],
  ],
  typescript: [
    `/** @typedef {string} Name */
type Cone = () => number;
const fire = async <T>(t: T): Promise<void> => {}, heat = (1 + 2) * 3;
class Pot { dry: () => void = () => {}; onCrack: () => void; size = f(() => 1); }
for (const pot of []) {}
use(new (class Inner {})());
export default {};
module.exports = { cool() {}, shelves: 3 };
`,
    (symbol) => [
      symbol("Variable", "Name", "@typedef…Name"),
      symbol("Variable", "Cone", "type Cone…;"),
      symbol("Constant", "fire", "fire…{}"),
      symbol("Constant", "heat", "heat…3"),
      symbol("Class", "Pot", "class Pot…1); }", [
        symbol("Property", "dry", "dry…{};"),
        symbol("Property", "onCrack", "onCrack…;"),
        symbol("Property", "size", "size…;"),
      ]),
      symbol("Constant", "pot", "pot"),
      symbol("Class", "Inner", "class Inner {}"),
      symbol("Constant", "default", "export default {};"),
      symbol("Constant", "<unknown>", "module.exports…3 }", [
        symbol("Method", "cool", "cool() {}"),
        symbol("Property", "shelves", "shelves: 3"),
      ]),
    ],
    ["type_alias Cone", "function fire", "module_variable heat", "class Pot", "method Pot.dry", "function cool"],
  ],
  javascript: [
    "let kiln\nlet pot: string | undefined\nconst get = () => pot\nconst set: Handler<\n  A, // in\n  B\n> = () => {}\n",
    (symbol) => ["kiln", "pot", "get", "set"].map((name) => symbol("Variable", name, name)),
    ["module_variable kiln", "module_variable pot", "function get", "function set"],
  ],
  python: [
    "for cone in cones:\n    last = cone\n",
    (symbol) => [symbol("Variable", "cone", "for…= cone", [symbol("Variable", "last", "last = cone")])],
    ["module_variable last"],
  ],
  php: [
    String.raw`<?php
namespace App\Pots;
use DateTime;
const MAX = 1;
/**
 * @method void magic()
 */
class Kiln {
  /** Hot. */ function fire() {}
}
trait Glowing {
  protected $heat;
  function glow() {}
}
register(function ($c) {});
`,
    (symbol) => [
      symbol("Namespace", "App\\Pots", "namespace…;"),
      symbol("Constant", "MAX", "MAX = 1"),
      symbol("Class", "Kiln", "/**…\n}", [
        symbol("Method", "magic", "@method…)"),
        symbol("Method", "fire", "function fire…}"),
      ]),
      symbol("Module", "Glowing", "trait…\n}", [
        symbol("Property", "$heat", "$heat"),
        symbol("Method", "glow", "function glow…}"),
      ]),
      symbol("Function", "Closure", "function ($c) {}"),
    ],
    ["module_variable MAX", "class Kiln", "method Kiln.fire", "interface Glowing", "method Glowing.glow"],
  ],
  rust: [
    "mod kiln {\n  #[derive(Debug)]\n  struct Pot<T>(T);\n  impl<T> Display for Pot<T> { fn fmt() {} }\n}\ntype Cone = u8;\n",
    (symbol) => [
      symbol("Module", "kiln", "mod…\n}", [
        symbol("Struct", "Pot", "#[derive…;"),
        symbol("Object", "impl Display for Pot<T>", "impl…} }", [symbol("Function", "fmt", "fn fmt() {}")]),
      ]),
      symbol("TypeParameter", "Cone", "type Cone = u8;"),
    ],
    ["class kiln.Pot", "method kiln.Pot.fmt", "type_alias Cone"],
  ],
  cpp: [
    "class Later;\nstruct Pot final { bool operator<(Pot); };\ntypedef int Cone;\nvoid Pot::dry() {}\nPot::operator bool() {}\n",
    (symbol) => [
      symbol("Class", "Later", "class Later"),
      symbol("Struct", "Pot", "struct…}", [symbol("Method", "operator<", "bool…)")]),
      symbol("Class", "Cone", "typedef int Cone", [], "type alias"),
      symbol("Method", "Pot::dry", "void…}"),
      symbol("Function", "Pot::operator bool", "Pot::operator bool…}"),
    ],
    ["class Pot", "method Pot.operator<", "type_alias Cone", "method Pot.dry", "method Pot.operator bool"],
  ],
};

/** The same, in the shapes of servers that are less usual. */
const OTHER_SERVERS = {
  "typescript, from its native server": [
    `import cone, {
  type Heat,
  glaze as slip } from "./a";
import * as all from "./a";
// Names to export {
const { wet, ${"long, ".repeat(300)}
  dry } = all;
export { ${"long, ".repeat(300)}
  dry as parched };
class Pot { static get size() { return 1; } get = 2; }
use({ crack() {} });
module.exports = { cool() { if (1) {} }, warm: async () => {}, bound: function () {}.bind(all), shelves: 3 };
use({ chip() {} });
if (wet) {
}
`,
    (symbol) => [
      ...["cone", "Heat", "slip", "all", "wet", "dry", "parched"].map((name) => symbol("Variable", name, name)),
      symbol("Class", "Pot", "class…2; }", [
        symbol("Property", "size", "static…}"),
        symbol("Property", "get", "get = 2;"),
      ]),
      ...["crack", "cool", "chip"].map((name) => symbol("Method", name, `${name}()…}`)),
      symbol("Property", "warm", "warm…}"),
      symbol("Property", "bound", "bound…all)"),
      symbol("Property", "shelves", "shelves: 3"),
    ],
    ["module_variable wet", "module_variable dry", "class Pot", "method Pot.size", "function cool", "function warm"],
  ],
  "javascript, from the same": [
    "module.exports = {\n  split(s) { return s.split(/[(']/); },\n  join() {},\n};\n/** @internal */ export { a as uno };\n",
    (symbol) => [
      symbol("Method", "split", "split(s)…}"),
      symbol("Method", "join", "join() {}"),
      symbol("Variable", "uno", "uno"),
    ],
    ["function split", "function join"],
  ],
  "typescript, from vtsls": [
    "class Pot { set size(cm) {} }\n",
    (symbol) => [symbol("Class", "Pot", "class…} }", [symbol("Property", "(set) size", "set…}")])],
    ["class Pot", "method Pot.size"],
  ],
  "python, from Pyrefly": [
    "type Cone = int\nclass Pot:\n    type Size = int\n",
    (symbol) => [
      symbol("Interface", "Cone", "type…int"),
      symbol("Class", "Pot", "class…int", [symbol("Interface", "Size", "type Size = int")]),
    ],
    ["type_alias Cone", "class Pot"],
  ],
};
const SHAPES = { ...LANGUAGES, ...OTHER_SERVERS };

test.each(Object.keys(SHAPES))("the symbols of %s are read by our definitions", async (shape) => {
  const [[text, symbols, expected], [language]] = [SHAPES[shape], shape.split(",")];
  const from = scriptedServer({ files: { a: symbols(symbolsOf(text).nested) } }).spec;
  const { document } = await generateEntities({ source: join(scratch({ a: text }), "a"), from, language });
  expect(document.entities.map((entity) => `${entity.entity_type} ${entity.qualified_name.slice(2)}`)).toEqual(
    expected,
  );
});

for (const [extension, language] of [
  ["cpp", "C++"],
  ["php", "php"],
]) {
  testWith("ctags", ["--list-features"])(
    `Ctags is scored in ${language}, which has no handler, with its version`,
    async () => {
      const [[text, symbols], file] = [LANGUAGES[extension], `a.${extension}`];
      const [source, dataset] = [scratch({ [file]: text }), join(scratch(), "truth.jsonl")];
      const from = scriptedServer({ files: { [file]: symbols(symbolsOf(text).nested) } }).spec;
      await generateEntities({ source, out: dataset, from, language });
      const { first_mismatches, system_version } = await scoreEntities({ dataset, source, system: "ctags" });
      expect([first_mismatches, system_version]).toEqual([[], expect.stringMatching(/^Universal Ctags \d/)]);
    },
  );
}
