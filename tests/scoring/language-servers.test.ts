import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { generateEntities, scoreEntities } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, nodeCommand, ROOT } from "../support/cli.ts";
import { scriptedServer, symbolsOf } from "../support/language-servers.ts";
import { scratch } from "../support/scratch.ts";
import { testWith } from "../support/tools.ts";

const KILN = `import os
LIMIT = 1300

class Kiln:
    shelves = 3

    @cached(
        size=1,
    )
    def fire(self, cone):
        def ramp(): ...
        heat = cone

def cool(hours):
    pass
`;
const { nested, flat } = symbolsOf(KILN);
const NESTED = [
  nested("Variable", "os", "os"),
  nested("Constant", "LIMIT", "LIMIT"),
  nested("Class", "Kiln", "class Kiln…heat = cone\n\n", [
    nested("Variable", "shelves", "shelves"),
    nested("Method", "fire", "@cached…heat = cone", [
      nested("Variable", "cone", "cone"),
      nested("Function", "ramp", "def ramp(): ..."),
    ]),
  ]),
  nested("Function", "cool", "def cool…pass", [nested("Variable", "hours", "hours")]),
];
const FLAT = [
  flat("Function", "cool", "def cool…pass"),
  flat("Variable", "heat", "heat"),
  flat("Function", "fire", "def fire…heat = cone"),
  flat("Class", "Kiln", "class Kiln…heat = cone"),
  flat("Variable", "LIMIT", "LIMIT = 1300"),
];
const NAMES_ONLY = [
  flat("Constant", "LIMIT", "LIMIT"),
  flat("Class", "Kiln", "Kiln"),
  flat("Method", "fire", "fire", "Kiln"),
  flat("Variable", "heat", "heat", "fire"),
  flat("Function", "cool", "cool"),
];

async function labelled(files) {
  const source = scratch(files);
  const dataset = join(scratch(), "truth.jsonl");
  await generateEntities({ source, out: dataset });
  return { source, dataset };
}
const kiln = await labelled({ "my kiln.py": KILN });
const score = (spec, ...flags) =>
  cli(["entities", "--dataset", kiln.dataset, "--source", kiln.source, "--system", spec, ...flags]);

test.each([
  ["nested symbols", NESTED, false],
  ["a flat list with whole ranges", FLAT, false],
  ["a flat list with containers and no ends", NAMES_ONLY, true],
])("%s gives our entities, without imports, locals or parameters", async (_, symbols, lacksEnds) => {
  const { spec } = scriptedServer({ files: { "my kiln.py": symbols } });
  const result = await scoreEntities({ ...kiln, system: spec, exact: true });
  expect([result.first_mismatches, result.metrics.exact_match.mean]).toEqual([[], 1]);
  expect(result.unsupported_fields).toEqual(expect.arrayContaining(["signature", "docstring"]));
  expect(result.unsupported_fields.includes("line_end")).toBe(lacksEnds);
});

test("a server is initialized on the source, has its requests answered, is asked again while busy, and is shut down", () => {
  const server = scriptedServer({
    info: { name: "potter", version: "1.2" },
    files: { "my kiln.py": NESTED },
    busyFor: 1,
    asks: [
      ["workspace/configuration", { items: [{ section: "python" }, {}] }],
      ["client/registerCapability", { registrations: [] }],
      ["workspace/applyEdit", { edit: {} }],
      ["potter/unheardOf", {}],
    ],
  });
  const { status, json } = score(server.spec, "--json");
  expect([status, json.system_version]).toEqual([0, "potter 1.2"]);
  const uri = pathToFileURL(join(kiln.source, "my kiln.py")).href;
  expect(server.received()).toMatchObject([
    { method: "initialize", params: { rootUri: pathToFileURL(kiln.source).href } },
    { method: "initialized" },
    { method: "textDocument/didOpen", params: { textDocument: { uri, languageId: "python", text: KILN } } },
    { method: "textDocument/documentSymbol" },
    { result: [null, null] },
    { result: null },
    { result: { applied: false } },
    { error: { code: -32601 } },
    { method: "textDocument/documentSymbol" },
    { method: "textDocument/didClose" },
    { method: "shutdown" },
    { method: "exit" },
  ]);
});

test.each(["utf-8", "utf-16", "utf-32"])("columns are read as %s where the server says so", async (encoding) => {
  const text = 'const 窯 = "🔥🔥🔥🔥🔥🔥🔥🔥🔥🔥"; @sealed\nclass Kiln {}\n';
  const { nested } = symbolsOf(text, encoding);
  const symbols = [nested("Constant", "窯", "窯"), nested("Class", "Kiln", "@sealed…}")];
  const { spec } = scriptedServer({ encoding, files: { "a.ts": symbols } });
  const result = await scoreEntities({ ...(await labelled({ "a.ts": text })), system: spec });
  expect([result.first_mismatches, result.metrics.exact_match.mean]).toEqual([[], 1]);
});

test("a server is given a notebook's code, and its lines are moved to the file's", async () => {
  const cell = { cell_type: "code", source: KILN.split(/(?<=\n)/) };
  const notebook = JSON.stringify({ cells: [cell], metadata: { kernelspec: { language: "python" } } }, null, 1);
  const { spec } = scriptedServer({ files: { "a.ipynb.py": NESTED } });
  const result = await scoreEntities({ ...(await labelled({ "a.ipynb": notebook })), system: spec });
  expect([result.first_mismatches, result.metrics.exact_match.mean]).toEqual([[], 1]);
});

test.each([
  ["dies", { files: { "my kiln.py": "die" } }, /language server exited.*3.*out of clay/s],
  ["refuses a file", { files: { "my kiln.py": "refuse" } }, /reported an error: can't read it/],
  ["gives no list", { files: { "my kiln.py": { name: "Kiln" } } }, /a list of symbols/],
  ["gives no range", { files: { "my kiln.py": [{ name: "Kiln", kind: 5 }] } }, /a name, a kind and a range/],
])("a server that %s is an error, and no zero", (_, script, message) => {
  const { status, stdout, stderr } = score(scriptedServer(script).spec);
  expect([status, stdout + stderr]).toEqual([2, expect.stringMatching(message)]);
});

test.each([[{ files: { "my kiln.py": "hang" } }], [{ ignores: ["initialize"] }]])(
  "a hang is an error: %j",
  (script) => {
    const { status, stdout, stderr } = score(scriptedServer(script).spec, "--startup-timeout-ms", 500);
    expect([status, stdout + stderr]).toEqual([2, expect.stringMatching(/timed out after 500 ms/)]);
  },
);

test("a server that lists nothing at first is asked again", () => {
  expect(score(scriptedServer({ files: { "my kiln.py": NESTED }, emptyFor: 1 }).spec).status).toBe(0);
});

test("a server that won't shut down is killed, and its score stands", () => {
  expect(score(scriptedServer({ files: { "my kiln.py": NESTED }, ignores: ["shutdown"] }).spec).status).toBe(0);
});

test("a command that is no language server is told apart from one for another language", () => {
  const chatty = join(scratch({ "a.mjs": 'console.log("Usage: a --stdio"); process.stdin.resume();' }), "a.mjs");
  expect(score(`lsp:${nodeCommand(chatty)}`)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/doesn't speak the language server protocol.*Usage: a --stdio/),
  });
  expect(score(scriptedServer({ files: {} }).spec, "--json").json.warnings).toMatchObject([{ code: "no-symbols" }]);
});

test("a language server is refused as a search engine before it is started", () => {
  const cwd = scratch({ "notes/Kiln.md": "Hot.", "q.jsonl": '{"id":"1","query":"kiln","expected_notes":["Kiln.md"]}' });
  const flags = ["--dataset", "q.jsonl", "--notes", "notes", "--system", "lsp:no-such-program"];
  expect(cli(["search", ...flags], { cwd })).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("lsp, which lists entities, and this task asks for a ranking"),
  });
});

testWith("pyright")("pyright finds all of the Python example, and nothing else", async () => {
  const source = join(ROOT, "examples/code/glazes");
  const dataset = join(scratch(), "truth.jsonl");
  await generateEntities({ source, out: dataset });
  const system = "lsp:pyright-langserver --stdio";
  const { metrics, first_mismatches, system_version } = await scoreEntities({ dataset, source, system, lenient: true });
  expect([first_mismatches, metrics.f1.mean, system_version]).toEqual([[], 1, expect.stringMatching(/^Pyright \d/)]);
});

test("a config gives a server its settings", async () => {
  const asks = [["workspace/configuration", { items: [{ section: "python.analysis" }] }]];
  const server = scriptedServer({ files: { "my kiln.py": NESTED }, asks });
  const potter = {
    lsp: server.command,
    settings: { python: { analysis: { depth: 2 } } },
    initialization_options: { a: 1 },
  };
  const result = await scoreEntities({ ...kiln, system: "potter", config: { systems: { potter } } });
  expect([result.system, result.metrics.f1.mean]).toEqual(["potter", 1]);
  expect(server.received()[0].params.initializationOptions).toEqual({ a: 1 });
  expect(server.received().find(({ result }) => result).result).toEqual([{ depth: 2 }]);
});
