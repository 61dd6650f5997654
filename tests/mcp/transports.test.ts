import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scoreSearch } from "gigamind-eval";
import { expect, test } from "vitest";
import { read } from "../support/cli.ts";
import { searchWith } from "../support/config.ts";
import { answerHandshake, mcpProgram, serveMcp, text, tool } from "../support/mcp.ts";
import { scratch } from "../support/scratch.ts";
import { serve } from "../support/servers.ts";
import { numberedSet } from "../support/vaults.ts";

const set = numberedSet(3);
const PERFECT = { errors: [], metrics: { mrr: { mean: 1 } } };
const EVENTS = { "content-type": "text/event-stream" };
const event = (id, result) => `data: ${JSON.stringify({ jsonrpc: "2.0", id, result })}\n\n`;
const errorsOf = async (system, options = {}) =>
  (await scoreSearch({ ...set, system, ...options })).items.map(({ error }) => error);

test("a program is given {notes} and its env, may log, and is gone afterwards", async () => {
  const seen = join(scratch(), "seen");
  const record = `(await import("node:fs")).writeFileSync(process.env.SEEN, JSON.stringify([process.pid, process.argv[2]]))`;
  const mcp = `${mcpProgram('reply(query + ".md")', `console.log("Starting"); setInterval(() => {}, 1000); ${record}`)} {notes}`;
  const result = await scoreSearch({ ...set, system: "s", config: { systems: { s: { mcp, env: { SEEN: seen } } } } });
  expect(result).toMatchObject({ ...PERFECT, system_version: "mock 1.2", warnings: [{ code: "stray-output" }] });
  const [pid, folder] = JSON.parse(readFileSync(seen, "utf8"));
  expect(folder).toBe(set.notes);
  expect(() => process.kill(pid, 0)).toThrow();
});

test.each([
  ["dies at once", mcpProgram("", 'throw new Error("no vault")'), /exited with status 1: Error: no vault/],
  ["dies later", mcpProgram('query === "n0" ? reply("n0.md") : process.exit(3)'), /exited with status 3/],
  [
    "replies with junk",
    mcpProgram("console.log(JSON.stringify({ id, results: 1 }))"),
    /^malformed reply: expected JSON-RPC/,
  ],
  ["never ends its line", mcpProgram('process.stdout.write("x".repeat(65 * 2 ** 20))'), /over the limit of 64 MB/],
  ["isn't installed", "no-such-mcp-server", /no such program on PATH/],
])("a program that %s is an error", async (_, command, message) => {
  expect((await errorsOf(`mcp:${command}`)).at(-1)).toMatch(message);
});

test("a program that hangs times out, in the handshake or after it", async () => {
  const asleep = mcpProgram("", "await new Promise(() => setInterval(() => {}, 1000))");
  expect((await errorsOf(`mcp:${asleep}`, { startupTimeoutMs: 300 }))[0]).toMatch(/timed out.*--startup-timeout-ms/);
  const tired = mcpProgram('if (query === "n0") reply("n0.md")');
  expect((await errorsOf(`mcp:${tired}`, { timeoutMs: 300 }))[2]).toMatch(/timed out.*--timeout-ms/);
});

test("a reply may be a stream of events that stays open", async () => {
  const { system } = await serveMcp(({ query }, { response, id }) => {
    response.writeHead(200, EVENTS).write(event(id, text(`${query}.md`)));
  });
  expect(await scoreSearch({ ...set, system })).toMatchObject(PERFECT);
});

test("every reply may be a stream of events, the handshake's too", async () => {
  const address = await serve((message, response) => {
    const query = message?.params?.arguments?.query;
    if (message?.id === undefined) return response.writeHead(202).end();
    const result = query ? text(`${query}.md`) : answerHandshake(message, [tool("search")]);
    response.writeHead(200, EVENTS).end(event(message.id, result));
  });
  expect(await scoreSearch({ ...set, system: `mcp:${address}` })).toMatchObject(PERFECT);
});

test("a busy server is asked again", async () => {
  let refusals = 8;
  const { system } = await serveMcp(({ query }, { response }) =>
    refusals-- > 0 ? void response.writeHead(429, { "retry-after": "0" }).end() : text(`${query}.md`),
  );
  expect(await scoreSearch({ ...set, system })).toMatchObject(PERFECT);
});

test("a server that has only the older transport is reached by that", async () => {
  let stream: { write(text: string): void };
  const address = await serve((message, response, { method, url }) => {
    if (method === "GET") {
      stream = response.writeHead(200, EVENTS);
      return stream.write("event: endpoint\ndata: /messages\n\n");
    }
    response.writeHead(url === "/messages" ? 202 : 405).end();
    if (url !== "/messages" || message.id === undefined) return;
    const query = message.params?.arguments?.query;
    stream.write(event(message.id, query ? text(`${query}.md`) : answerHandshake(message, [tool("search")])));
  });
  expect(await scoreSearch({ ...set, system: `mcp:${address}/sse` })).toMatchObject(PERFECT);
});

test("a server that has only the protocol without initialize is reached by that", async () => {
  const address = await serve(({ id, method, params }, response) => {
    const results = {
      "server/discover": { supportedVersions: ["2026-07-28"], capabilities: { tools: {} } },
      "tools/list": { tools: [tool("search")] },
      "tools/call": text(`${params?.arguments?.query}.md`),
    };
    const result = results[method] && { resultType: "complete", ttlMs: 0, cacheScope: "private", ...results[method] };
    response.writeHead(result ? 200 : 400, { "content-type": "application/json" });
    response.end(
      JSON.stringify({ jsonrpc: "2.0", id, ...(result ? { result } : { error: { code: -32022, message: "old" } }) }),
    );
  });
  expect(await scoreSearch({ ...set, system: `mcp:${address}` })).toMatchObject(PERFECT);
});

const pour = (response) => {
  const block = "x".repeat(2 ** 20);
  response.on("drain", () => response.write(block)).write(block);
};

test.each([
  ["fails", (response) => response.writeHead(500).end("out of memory"), /answered HTTP 500 out of memory/],
  ["sends a page", (response) => response.writeHead(200, { "content-type": "text/html" }).end("<p>"), /malformed/],
  [
    "sends broken JSON",
    (response) => response.writeHead(200, { "content-type": "application/json" }).end("{"),
    /malformed/,
  ],
  ["ends its events", (response) => response.writeHead(200, EVENTS).end("data: junk\n\n"), /without a result/],
  ["breaks off", (response) => response.writeHead(200, EVENTS).write(":\n\n", () => response.destroy()), /broke off/],
  ["never ends an event", (response) => pour(response.writeHead(200, EVENTS)), /over the limit of 64 MB/],
])("a server that %s is an error", async (_, misbehave, message) => {
  const { system } = await serveMcp((_arguments, { response }) => void misbehave(response));
  expect(await errorsOf(system, { sample: 1, timeoutMs: 120_000 })).toEqual([expect.stringMatching(message)]);
});

test("a server that hangs or stays busy times out, and one that is no MCP server says so", async () => {
  const busy = await serve((_, response) => response.writeHead(429).end("slow down"));
  expect((await errorsOf(`mcp:${busy}`, { timeoutMs: 1000 }))[0]).toMatch(/timed out.*HTTP 429 slow down/);
  expect((await errorsOf((await serveMcp(() => {})).system, { timeoutMs: 300 }))[0]).toMatch(/timed out/);
  const other = await serve((_, response) => response.writeHead(404).end("Not found"));
  expect((await errorsOf(`mcp:${other}`))[0]).toBe("the MCP handshake failed: the server answered HTTP 404 Not found");
});

test("headers reach the server, and no secret reaches the result", async () => {
  const { address } = await serveMcp((_, { request }) => ({
    ...text(`bad ${request.headers["x-key"]}`),
    isError: true,
  }));
  const yaml = `systems: { s: { mcp: "${address}", headers: { X-Key: "\${KEY}" } } }`;
  const { status, json, out } = await searchWith(yaml, set, ["--system", "s"], { KEY: "hunter2hunter2" });
  expect([status, json.errors[0].message]).toEqual([2, expect.stringMatching(/reported an error: bad (\$|…)/)]);
  expect(read(out, "result.json")).not.toContain("hunter2");
  const named = await scoreSearch({ ...set, system: `mcp:${address.replace("//", "//me:hunter2@")}/?key=hunter2` });
  expect(JSON.stringify(named)).not.toContain("hunter2");
});
