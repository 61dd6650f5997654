import { once } from "node:events";
import { createServer } from "node:http";
import fc from "fast-check";
import { scoreSearch } from "gigamind-eval";
import { expect, onTestFinished, test } from "vitest";
import { searchWith } from "../support/config.ts";
import { serve } from "../support/servers.ts";
import { datasetOf, numberedSet } from "../support/vaults.ts";

const { notes } = numberedSet(1);
const QUERY = 'a "b" \\ {k} $& $HOME 100% c&d=e#f+g/é\n🙂';
const setOf = (queries) => ({
  notes,
  dataset: datasetOf(queries.map((query, n) => ({ id: `q${n}`, query, expected_notes: ["n0.md"] }))),
});

async function record() {
  const calls = [];
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    calls.push({ method: request.method, url: new URL(request.url, "http://127.0.0.1"), body });
    response.end('["n0.md"]');
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { calls, address: `http://127.0.0.1:${server.address().port}` };
}

/** What a server gets from the system `{http: its address + path, ...entry}`. */
async function callsOf(path, entry, queries = [QUERY]) {
  const { calls, address } = await record();
  const config = { systems: { s: { http: address + path, concurrency: 1, ...entry } } };
  expect((await scoreSearch({ ...setOf(queries), config, system: "s" })).errors).toEqual([]);
  return calls;
}

test("the body is the template and nothing more, and a lone placeholder keeps its type", async () => {
  const [{ method, body }] = await callsOf("/", {
    request: { size: "{k}", or: ["{query}", "top {k}: {query}", null] },
  });
  expect([method, JSON.parse(body)]).toEqual(["POST", { size: 10, or: [QUERY, `top 10: ${QUERY}`, null] }]);
});

test("a template may be JSON as text, and quote the query for another language", async () => {
  const [{ body }] = await callsOf("/", { request: '{"n": {k}, "graphql": "find(q: {query|json})"}' });
  expect(JSON.parse(body)).toEqual({ n: 10, graphql: `find(q: ${JSON.stringify(QUERY)})` });
});

test("a placeholder without quotes in YAML is still one", async () => {
  const { calls, address } = await record();
  await searchWith(
    `system: s\nsystems:\n  s:\n    http: ${address}\n    request: { q: {query}, n: {k} }`,
    setOf(["a"]),
  );
  expect(calls[0].body).toBe('{"q":"a","n":10}');
});

test.each([
  ["its address", "/find?in=all&q={query}&n={k}", {}],
  ["a template", "/find?in=all", { method: "GET", request: { q: "{query}", n: "{k}" } }],
])("a GET by %s delivers any query", async (_, path, entry) => {
  const drawn = fc.sample(fc.string({ unit: "grapheme", minLength: 1 }), { seed: 1, numRuns: 30 });
  const queries = [QUERY, ...drawn.map((text) => `a${text}b`)];
  const calls = await callsOf(path, entry, queries);
  expect(calls.map(({ method, body, url }) => [method, body, Object.fromEntries(url.searchParams)])).toEqual(
    queries.map((q) => ["GET", "", { in: "all", q, n: "10" }]),
  );
});

test("a query in the path stays one segment", async () => {
  const [{ url }] = await callsOf("/find/{query}/all", {});
  expect(url.pathname.split("/").map(decodeURIComponent)).toEqual(["", "find", QUERY, "all"]);
});

test("a template is posted as a form if the content type says so", async () => {
  const headers = { "Content-Type": "application/x-www-form-urlencoded" };
  const [{ body }] = await callsOf("/", { headers, request: { q: "{query}", in: ["a", "b"] } });
  expect([...new URLSearchParams(body)].flat()).toEqual(["q", QUERY, "in", "a", "in", "b"]);
});

test("a server that refuses our own form of request gets a pointer to the template", async () => {
  const system = await serve((_, response) => response.writeHead(400).end("Unknown field id"));
  const { items } = await scoreSearch({ ...setOf(["a"]), system });
  expect(items[0].error).toMatch(/HTTP 400 Unknown field id \(it was sent \{id, query, k\}; a config's "request"/);
});

test("a query is escaped within a glob", async () => {
  const [{ body }] = await callsOf("/", { request: { pattern: "**/*{query|glob}*" } }, ["a* [b]?"]);
  expect(JSON.parse(body).pattern).toBe(String.raw`**/*a\* \[b\]\?*`);
});
