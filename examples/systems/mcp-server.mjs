// --system "mcp:node examples/systems/mcp-server.mjs {notes}"
// The least of MCP that a search needs. A real server would use one of the protocol's SDKs.
import { createInterface } from "node:readline";
import { indexNotes } from "./word-count.mjs";

const search = indexNotes(process.argv[2] ?? ".");
const tool = {
  name: "search_notes",
  inputSchema: {
    type: "object",
    properties: { query: { type: "string" }, limit: { type: "integer" } },
    required: ["query"],
  },
  annotations: { readOnlyHint: true },
};

/** @type {Record<string, (params: any) => object>} */
const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "word-count", version: "1.0.0" },
  }),
  "tools/list": () => ({ tools: [tool] }),
  "tools/call": ({ arguments: { query, limit = 10 } }) => ({
    content: [{ type: "text", text: JSON.stringify(search(query, limit)) }],
  }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const result = methods[method]?.(params);
  const reply = result ? { result } : { error: { code: -32601, message: `no method ${method}` } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
}
