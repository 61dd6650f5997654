import { join } from "node:path";
import { scoreSearch } from "gigamind-eval";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { jsonLines, nodeCommand, startCli } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { serve } from "../support/servers.ts";
import { numberedSet } from "../support/vaults.ts";

const set = numberedSet(12);
const serveReplies = (replyTo) => serve(({ query }, response) => response.end(JSON.stringify(replyTo(query))));
const scoreEntry = (s) => scoreSearch({ ...set, config: { systems: { s } }, system: "s" });
const elastic = (query) => ({
  took: 1,
  hits: { hits: [{ _id: "x7", _score: 2.5, _source: { url: `${query}.md`, text: "Note" } }] },
});

test.each([
  ["Elasticsearch", elastic, { list: "hits.hits", note: "_source.url", score: "_score" }],
  ["Meilisearch", (q) => ({ query: q, hits: [{ id: 1, path: `${q}.md` }] }), { list: "hits", note: "path" }],
  ["a path beside an address", (q) => [{ uri: `app://v/${q}`, p: `${q}.md` }], { list: ".", note: "p" }],
  ["Solr", (q) => ({ response: { docs: [{ file: [`${q}.md`] }] } }), { list: "response.docs", note: "file.0" }],
  ["Chroma", (q) => ({ ids: [[`${q}.md`, "n0.md"]], distances: [[1, 2]] }), { list: "ids.0", note: "." }],
  [
    "Chroma, where some replies have one hit",
    (q) => ({ metadatas: [(q === "n0" ? [q] : [q, "n0"]).map((name) => ({ source: `${name}.md` }))] }),
    { list: "metadatas.0", note: "source" },
  ],
  ["rows", (q) => (q === "n0" ? [q] : [q, "n0"]).map((name) => [`${name}.md`, 0.5]), { list: ".", note: "0" }],
  [
    "a file's name beside its absolute path",
    (q) => [{ file_name: `${q}.md`, file_path: join(set.notes, `${q}.md`) }],
    { list: ".", note: "file_path" },
  ],
  ["a path beside a title", (q) => [{ title: `${q}.md`, filename: `${q}.md` }], { list: ".", note: "filename" }],
  ["a chunk's id alone", (q) => [{ id: `${q}.md_0` }], { list: ".", note: "id" }],
  [
    "a chunk's id beside an address",
    (q) => [{ id: `${q}.md_0`, url: `https://example.org/${q}/` }],
    { list: ".", note: "url" },
  ],
  ["a bare list", (q) => [{ meta: { "file.path": `${q}.md` } }], { list: ".", note: "meta.file.path" }],
  [
    "a reply with a second list",
    (q) => ({ related: [{ path: "n0.md" }], results: [{ path: `${q}.md` }] }),
    { list: "results", note: "path" },
  ],
])("the mapping of %s is found, and gives the same when pinned", async (_, replyTo, mapping) => {
  const http = await serveReplies(replyTo);
  const [found, pinned] = [await scoreEntry({ http }), await scoreEntry({ http, results: mapping })];
  expect(found).toMatchObject({ mapping, errors: [], metrics: { mrr: { mean: 1 } } });
  expect([pinned.mapping, pinned.metrics]).toEqual([undefined, found.metrics]);
});

test("the mapping is printed as a line for the config", async () => {
  const args = ["search", "--dataset", set.dataset, "--notes", set.notes, "--system", await serveReplies(elastic)];
  const [line] = (await startCli(args).done).stdout.match(/results: \{.*/);
  expect(parse(line)).toEqual({ results: { list: "hits.hits", note: "_source.url", score: "_score" } });
});

test("empty replies at the start are scored once a later one shows the mapping", async () => {
  const http = await serveReplies((query) => (query === "n11" ? elastic(query) : { hits: { hits: [] } }));
  expect((await scoreEntry({ http })).items.map(({ rank }) => rank)).toEqual([...Array(11).fill(null), 1]);
});

test.each([
  ["has no field that names notes", () => ({ hits: [{ id: "x7" }] }), undefined, /no field names notes.*x7/],
  ["has two that do", (q) => ({ hits: [{ from: `${q}.md`, to: "n0.md" }] }), undefined, /both "from".*"to"/],
  ["has no list", () => ({ status: "ok" }), undefined, /malformed reply/],
  ["lacks the pinned list", elastic, { list: "hits.hit", note: "_id" }, /expected a list at "hits.hit"/],
  ["says that it timed out", (q) => ({ ...elastic(q), timed_out: true }), undefined, /its search timed out/],
  ["lost a shard", () => ({ _shards: { failed: 1 }, hits: { hits: [] } }), { list: "hits.hits", note: "_id" }, /shard/],
  ["denies success", () => ({ success: false, message: "no index", results: [] }), undefined, /error: no index/],
  ["lacks the pinned field", elastic, { list: "hits.hits", note: "url" }, /a note's name at "url"/],
  ["reports errors", () => ({ data: null, errors: ["no index"] }), { list: "data.hits", note: "id" }, /no index/],
])("a reply that %s is an error, and no zero", async (_, replyTo, results, message) => {
  const { items, metrics } = await scoreEntry({ http: await serveReplies(replyTo), results });
  expect([items[0].error, metrics]).toEqual([expect.stringMatching(message), {}]);
});

test("a pinned path that leads nowhere gets a warning", async () => {
  const results = { list: "hits.hits", note: "_source.url", score: "score" };
  const { warnings } = await scoreEntry({ http: await serveReplies(elastic), results });
  expect(warnings).toMatchObject([{ code: "unused-mapping" }]);
});

const files = scratch({
  "command.mjs": `console.log(JSON.stringify((${elastic})(process.argv[2])))`,
  "module.mjs": `export default () => ({ query }) => (${elastic})(query)`,
  "process.mjs": `import { createInterface } from "node:readline";
    for await (const line of createInterface({ input: process.stdin })) {
      const { id, query } = JSON.parse(line);
      console.log(JSON.stringify({ id, ...(${elastic})(query) }));
    }`,
  "run.jsonl": jsonLines(Array.from({ length: 12 }, (_, n) => ({ id: `q${n}`, ...elastic(`n${n}`) }))),
});

test.each([
  { command: `${nodeCommand(join(files, "command.mjs"))} {query}` },
  { module: join(files, "module.mjs") },
  { process: nodeCommand(join(files, "process.mjs")) },
  { run: join(files, "run.jsonl") },
])("mapping serves %j, found or pinned", async (entry) => {
  for (const results of [undefined, { list: "hits.hits", note: "_source.url" }])
    expect(await scoreEntry({ ...entry, results })).toMatchObject({ errors: [], metrics: { mrr: { mean: 1 } } });
});

test.each([
  ["[{ ref: query }]", { list: ".", note: "ref" }],
  ["[{ ref: query }]", { list: "." }],
  ["[{ ref: query }]", { list: ".results?", note: ".ref" }],
  ["[{ ref: query }]", { list: "results", note: "ref" }],
  ["[{ field: 'text', found: [query] }]", { list: "[0].found", note: "." }],
  ["[{ field: 'text', found: [query] }]", { list: "results.0.found", note: "." }],
])("a module that returns %s, or an empty list, is read by %j", async (reply, results) => {
  const source = `export default () => ({ query }) => (query === "n11" ? [] : ${reply});`;
  const { errors, metrics } = await scoreEntry({ module: join(scratch({ "m.mjs": source }), "m.mjs"), results });
  expect([errors, metrics.mrr.mean]).toEqual([[], 11 / 12]);
});

test("an error in the place of a list that may be left out is an error", async () => {
  const searched = (q) => ({ n0: { code: 408, error: "Request Timeout" }, n1: {} })[q] ?? { hits: [{ path: q }] };
  const http = await serveReplies((q) => ({ results: [searched(q)] }));
  const { errors } = await scoreEntry({ http, results: { list: "results[0].hits?", note: "path" } });
  expect(errors.map(({ message }) => message)).toEqual([expect.stringContaining("Request Timeout")]);
});

test("replies that are all empty are blamed on the index, and not on a mapping", async () => {
  const { errors } = await scoreEntry({ http: await serveReplies(() => ({ hits: [] })) });
  expect(errors[0].message).toMatch(/^every reply is empty, as in {"hits":\[\]}\. Check that the system has indexed/);
});

test("a list that was found alone isn't scored alone when a later reply has a second", async () => {
  const fieldsOf = (q) => (q === "n11" ? ["title", "text"] : ["text"]);
  const http = await serveReplies((q) => fieldsOf(q).map((field) => ({ field, result: [`${q}.md`, "n0.md"] })));
  const [found, pinned] = [await scoreEntry({ http }), await scoreEntry({ http, results: { list: "0.result" } })];
  expect(found.errors).toMatchObject([{ message: expect.stringContaining('both "0.result" and "1.result"') }]);
  expect(pinned.errors).toEqual([]);
});
