import { scoreSearch } from "gigamind-eval";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { startCli } from "../support/cli.ts";
import { serveMcp, text, tool } from "../support/mcp.ts";
import { numberedSet } from "../support/vaults.ts";

const set = numberedSet(1);
const query = { query: "string" };

async function callsTo(tools, settings = {}) {
  const { address, calls } = await serveMcp(() => text("n0.md"), tools);
  const config = { systems: { s: { mcp: address, ...settings } } };
  const outcome = await scoreSearch({ ...set, config, system: "s" }).catch((error) => error);
  return { calls, outcome };
}

test.each([
  [[tool("read_note", { path: "string" }), tool("write_note"), tool("search_notes")], { query: "n0", limit: 10 }],
  [[tool("search_tags"), tool("vaultSearch", { q: "string", "topK?": "number" })], { q: "n0", topK: 10 }],
  [[tool("search_and_replace"), tool("find", { needle: "string" })], { needle: "n0" }],
  [[tool("find_by_title", { title: "string" }), tool("search_archive", query)], { query: "n0" }],
  [[tool("ask", { question: "string" }, { description: "Searches the notes." })], { question: "n0" }],
  [[tool("search_files", { path: "string", pattern: "string" })], { path: set.notes, pattern: "n0" }],
  [[tool("search_files", { pattern: "string" }, { description: "Takes a glob." })], { pattern: "**/*n0*" }],
  [[tool("query", { queries: "array", vault: { enum: ["main"] } })], { queries: ["n0"], vault: "main" }],
  [
    [tool("search", { ...query, "n_results?": { anyOf: [{ type: "integer" }, { type: "null" }] } })],
    { query: "n0", n_results: 10 },
  ],
  [[tool("search", query, { description: "Use it before you edit a note. It doesn't modify any." })], { query: "n0" }],
])("the search tool and its arguments are found (%#)", async (tools, args) => {
  expect((await callsTo(tools)).calls).toEqual([{ name: tools.at(-1).name, arguments: args }]);
});

test.each([
  [[tool("keyword_search"), tool("vector_search")], /keyword_search and vector_search could each be the search/],
  [[tool("search_and_replace")], /search_and_replace\(query, limit\) \[may write\]/],
  [[tool("search", query, { annotations: { readOnlyHint: false } })], /may write/],
  [[tool("search", query, { annotations: { destructiveHint: true } })], /may write/],
  [[tool("search", query, { description: "Finds notes and deletes them." })], /may write/],
  [[tool("search", { ...query, "replaceWith?": "string" })], /may write/],
  [[tool("query", { sql: "string", db: "string" }), tool("get", query)], /no tool clearly searches.*\n.*get\(query\)/],
  [[tool("search", { ...query, vault: "string" })], /search also needs vault/],
  [[], /The server has no tools/],
])("an unclear choice lists the tools and calls none (%#)", async (tools, message) => {
  const { calls, outcome } = await callsTo(tools);
  expect([calls, outcome.message]).toEqual([[], expect.stringMatching(message)]);
});

test("a config gives the tool, and all of its arguments or just the others", async () => {
  const tools = [tool("search"), tool("other", { ...query, vault: "string", "limit?": "integer" })];
  const whole = await callsTo(tools, { tool: "other", request: { query: "title:{query}", vault: "v" } });
  expect(whole.calls).toEqual([{ name: "other", arguments: { query: "title:n0", vault: "v" } }]);
  expect(whole.outcome.found_settings).toBeUndefined();
  const part = await callsTo(tools, { tool: "other", request: { vault: "v" } });
  expect(part.calls).toEqual([{ name: "other", arguments: { query: "n0", limit: 10, vault: "v" } }]);
});

test("a tool that may write isn't called for being named, but only on the user's word", async () => {
  const tools = [tool("search", query, { annotations: { readOnlyHint: false } }), tool("delete_note")];
  for (const name of ["search", "delete_note"])
    expect(await callsTo(tools, { tool: name })).toMatchObject({ calls: [], outcome: { message: /may write/ } });
  expect((await callsTo(tools, { tool: "search", read_only: true })).calls).toHaveLength(1);
  expect((await callsTo(tools, { read_only: true })).outcome.message).toMatch(/read_only needs a tool/);
  expect((await callsTo(tools, { tool: "serch" })).outcome.message).toMatch(/there is no tool serch/);
});

test("a tool is asked for no more results than it allows, with a warning", async () => {
  const { calls, outcome } = await callsTo([tool("search", { ...query, limit: { type: "integer", maximum: 5 } })]);
  expect([calls[0].arguments.limit, outcome.warnings]).toMatchObject([5, [{ code: "few-notes" }]]);
});

test("what was found is printed as lines for the config", async () => {
  const { system } = await serveMcp(({ query: q }) => text(JSON.stringify({ hits: [{ file: `${q}.md` }] })));
  const { stdout } = await startCli(["search", "--dataset", set.dataset, "--notes", set.notes, "--system", system])
    .done;
  expect(parse(stdout.match(/^ {2}(?:tool|request|results): .*/gm).join("\n"))).toEqual({
    tool: "search",
    request: { query: "{query}", limit: "{k}" },
    results: { list: "hits", note: "file" },
  });
});
