import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { scoreSearch } from "gigamind-eval";
import { expect, onTestFinished, test } from "vitest";
import { cli, EXAMPLE_VAULT, nodeCommand, ROOT, read, snapshot, startCli } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { serve } from "../support/servers.ts";
import { testWith } from "../support/tools.ts";
import { datasetOf, numberedSet, queriesOf } from "../support/vaults.ts";

const example = (name) => join(ROOT, "examples/systems", name);
const made = await queriesOf(EXAMPLE_VAULT, { kinds: ["heading"], maxPerNote: 1 });
const rankings = async (system) =>
  (await scoreSearch({ ...made, system })).items.map(({ results, error }) => error ?? results);
const expected = await rankings((await import(example("module.mjs"))).default);

test("the example engine finds something", () => expect(expected.flat().length).toBeGreaterThan(100));

test("the module example", async () => expect(await rankings(`module:${example("module.mjs")}`)).toEqual(expected));

test("the command example", async () =>
  expect(await rankings(`command:${nodeCommand(example("command.mjs"))} {query} {notes}`)).toEqual(expected));

testWith("python3")("the Python process example", async () => {
  expect(await rankings(`process:python3 "${example("serve.py")}"`)).toEqual(expected);
});

test("the HTTP example", async () => {
  const server = spawn(process.execPath, [example("server.mjs"), EXAMPLE_VAULT, "0"]);
  onTestFinished(() => server.kill());
  const [address] = await once(server.stdout, "data");
  expect(await rankings(String(address).trim())).toEqual(expected);
});

test("the run file example", async () => {
  const run = execFileSync(process.execPath, [example("write-run.mjs"), made.dataset, EXAMPLE_VAULT]);
  expect(await rankings(`run:${join(scratch({ run }), "run")}`)).toEqual(expected);
});

test("a command gets a query as one argument, whatever it holds, and exit 1 in silence is no result", async () => {
  const { notes } = numberedSet(1);
  const query = `a "b" $(c) {notes} $& 'd' \\`;
  const dataset = datasetOf([query, "other"].map((text) => ({ id: text, query: text, expected_notes: ["n0.md"] })));
  const script = `process.argv[2] === ${JSON.stringify(`--q=${query}`)} ? console.log('{"results": ["n0"]}') : process.exit(1)`;
  const system = `command:${nodeCommand(join(scratch({ "my tool.js": script }), "my tool.js"))} --q={query}`;
  expect(await scoreSearch({ dataset, notes, system })).toMatchObject({
    errors: [],
    items: [{ rank: 1 }, { rank: null }],
  });
});

test("a module may log, and its close() is awaited", () => {
  const { notes, dataset } = numberedSet(2);
  const folder = scratch({
    "m.mjs": `import { writeFile } from "node:fs/promises";
      export default () => Object.assign(({ query }) => { console.log("hello"); return [query]; }, { close: () => writeFile("closed", "yes") });`,
  });
  const { json, status } = cli(
    ["search", "--dataset", dataset, "--notes", notes, "--system", "module:./m.mjs", "--json"],
    { cwd: folder },
  );
  expect([status, json.metrics.mrr.mean, json.warnings, read(folder, "closed")]).toEqual([0, 1, [], "yes"]);
});

test("HTTP retries 429 and 503, and sends headers without ever saving them", async () => {
  const statuses = [429, 503];
  const url = await serve(({ query }, response, { headers }) => {
    if (statuses.length > 0) response.writeHead(statuses.shift(), { "retry-after": "0" }).end();
    else if (query === "n2") response.writeHead(401).end(`refused ${headers.authorization}`);
    else response.end(JSON.stringify(headers.authorization === "Bearer s3cret-token" ? [query] : []));
  });
  const [{ notes, dataset }, out] = [numberedSet(3), scratch()];
  const args = [
    "search",
    "--dataset",
    dataset,
    "--notes",
    notes,
    "--system",
    `${url}/?key=s3cret-key`,
    "--header",
    "Authorization: Bearer s3cret-token",
    "--out",
    out,
    "--json",
  ];
  const run = await startCli(args).done;
  expect(run).toMatchObject({
    status: 2,
    json: { metrics: { mrr: { mean: 1 } }, errors: [{ id: "q2", message: expect.stringContaining("HTTP 401") }] },
  });
  expect(JSON.stringify([run, snapshot(out)])).not.toContain("s3cret");
});

test("a server that hangs or sends no JSON gives errors", async () => {
  const url = await serve(({ query }, response) => query === "n0" && response.end("<html>"));
  const { items } = await scoreSearch({ ...numberedSet(2), system: url, timeoutMs: 2000 });
  expect(items.map(({ error }) => error)).toEqual([
    expect.stringContaining("malformed reply"),
    expect.stringContaining("timed out"),
  ]);
});
