import { join } from "node:path";
import { nodeCommand } from "./cli.ts";
import { scratch } from "./scratch.ts";
import { serve } from "./servers.ts";

export const text = (...texts) => ({ content: texts.map((one) => ({ type: "text", text: one })) });

/** `parameters` gives each argument's type or schema. A name that ends in ? is optional. */
export function tool(name, parameters = { query: "string", "limit?": "integer" }, rest = {}) {
  const entries = Object.entries(parameters);
  const properties = entries.map(([key, type]) => [key.replace("?", ""), typeof type === "string" ? { type } : type]);
  const required = Object.keys(parameters).filter((key) => !key.endsWith("?"));
  return { name, inputSchema: { type: "object", properties: Object.fromEntries(properties), required }, ...rest };
}

/** What a server answers to anything but a call. It is also written into programs, so it uses nothing from outside. */
export function answerHandshake({ method, params }, tools) {
  if (method === "tools/list") return { tools };
  const serverInfo = { name: "mock", version: "1.2" };
  return { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo };
}

/**
 * An MCP server over HTTP. `call` is given a call's arguments, and returns its result, or else answers on the response.
 * Returns the `--system` text, and the calls that came.
 */
export async function serveMcp(call, tools = [tool("search")]) {
  const calls = [];
  const address = await serve((message, response, request) => {
    if (message?.id === undefined) return response.writeHead(202).end();
    const isCall = message.method === "tools/call";
    if (isCall) calls.push({ name: message.params.name, arguments: message.params.arguments });
    const result = isCall
      ? call(message.params.arguments, { response, request, id: message.id })
      : answerHandshake(message, tools);
    if (!result) return;
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify({ jsonrpc: "2.0", id: message.id, result }));
  });
  return { address, system: `mcp:${address}`, calls };
}

/** The command of an MCP server on standard input. `onCall` is code that has `query`, `id` and `reply(text)`. */
export function mcpProgram(onCall, onStart = "") {
  const source = `import { createInterface } from "node:readline";
    const send = (id, result) => console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
    ${onStart};
    for await (const line of createInterface({ input: process.stdin })) {
      const { id, ...message } = JSON.parse(line);
      const reply = (text) => send(id, { content: [{ type: "text", text }] });
      const query = message.params?.arguments?.query;
      if (message.method === "tools/call") { ${onCall} }
      else if (id !== undefined) send(id, (${answerHandshake})(message, ${JSON.stringify([tool("search")])}));
    }`;
  return nodeCommand(join(scratch({ "server.mjs": source }), "server.mjs"));
}
