import { isAddress, readEndpoint } from "../../io/http/endpoint.ts";
import type { Adapter } from "../adapter.ts";
import { listCommandFiles } from "../command-line.ts";
import { type McpSettings, mcpSettings } from "../mcp/settings.ts";
import type { Connection } from "../system.ts";

/** A call of an MCP server's search tool for each request. The server is a command, or is at an address. */
export const mcpAdapter: Adapter<McpSettings> = {
  type: "mcp",
  usage: "mcp:<command or address>",
  settings: mcpSettings,
  nameOf: ({ target, origin }) => `mcp:${isAddress(target) ? readEndpoint(target, origin).name : target}`,
  listFiles: (spec) => (isAddress(spec.target) ? [] : listCommandFiles(spec)),
  async connect(spec, context): Promise<Connection> {
    const { McpConnection } = await import("../mcp/connection.ts");
    return new McpConnection(spec, context);
  },
};
