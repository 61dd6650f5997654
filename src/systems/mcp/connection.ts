import { Client, ProtocolError, ProtocolErrorCode, SdkHttpError, type Transport } from "@modelcontextprotocol/client";
import { describeError, GigamindError } from "../../io/errors.ts";
import { isAddress } from "../../io/http/endpoint.ts";
import { isObject, parseJson } from "../../io/json-values.ts";
import { VERSION } from "../../io/package.ts";
import { excerpt } from "../../text/fold.ts";
import { type AnyRequest, type Connection, type ConnectionContext, SystemGoneError } from "../system.ts";
import { fillTemplate, type Values, valuesOf } from "../template.ts";
import { chooseTool, type ToolCall } from "./choose-tool.ts";
import { HttpRoute } from "./http-route.ts";
import { readToolResult } from "./read-result.ts";
import { type Call, MALFORMED, type Route } from "./route.ts";
import type { McpSpec } from "./settings.ts";
import { routeToProgram } from "./stdio-route.ts";

/** A call's signal is its time limit. The client's own would end a first request that indexes after a minute. */
const NO_TIMEOUT = 2 ** 31 - 1;

interface Session extends ToolCall {
  client: Client;
}

/** Shakes hands and chooses the tool on the first request, so that the time limits hold for that too. */
export class McpConnection implements Connection {
  readonly startsOnFirstRequest: boolean;
  version: string | undefined;
  foundSettings: Connection["foundSettings"];
  private readonly spec: McpSpec;
  private readonly context: ConnectionContext;
  private readonly route: Route;
  private session: Promise<Session> | undefined;
  private hasLoweredK = false;

  constructor(spec: McpSpec, context: ConnectionContext) {
    const { target, origin, settings } = spec;
    const isRemote = isAddress(target);
    if (isRemote && settings.env) throw new GigamindError(`${origin} is an address, so it can't be given an env.`);
    if (!isRemote && settings.headers.length > 0)
      throw new GigamindError(`${origin} is a command, so it can't be sent headers. Give it an env in a config.`);
    this.spec = spec;
    this.context = context;
    this.route = isRemote ? new HttpRoute(spec) : routeToProgram(spec, context);
    this.startsOnFirstRequest = this.route.startsServer;
  }

  async ask(request: AnyRequest, signal: AbortSignal, restartClock?: () => void): Promise<unknown> {
    this.session ??= this.start({ signal });
    const { client, name, template, mostResults } = await this.session;
    const values = this.limitK(valuesOf(request, this.context, this.spec.origin), name, mostResults);
    const params = { name, arguments: fillTemplate(template, values) as Record<string, unknown> };
    restartClock?.();
    const call = { signal, restartClock };
    return readToolResult(await this.carry(call, () => client.callTool(params, { signal, timeout: NO_TIMEOUT })));
  }

  lastWords(): string | undefined {
    return this.route.lastWords();
  }

  redact(text: string): string {
    return this.route.redact?.(text) ?? text;
  }

  close(): Promise<void> {
    return this.route.close();
  }

  private async start(call: Call): Promise<Session> {
    try {
      const client = await this.shakeHands(call);
      const options = { signal: call.signal, timeout: NO_TIMEOUT };
      const { tools } = await this.carry(call, () => client.listTools(undefined, options));
      const chosen = chooseTool(tools, this.spec);
      const server = client.getServerVersion();
      this.version = server && excerpt(`${server.name} ${server.version}`);
      this.foundSettings = chosen.found;
      return { ...chosen, client };
    } catch (error) {
      if (error instanceof GigamindError || error instanceof SystemGoneError) throw error;
      const cause = call.signal.aborted ? "it timed out" : describeError(error);
      throw new SystemGoneError(`the MCP handshake failed: ${cause}`);
    }
  }

  /** Starts with `initialize`, which nearly every server takes. Some end at once if anything else comes first. */
  private async shakeHands(call: Call): Promise<Client> {
    const { route } = this;
    const connect = async (transport: Transport, mode: "legacy" | "auto"): Promise<Client> => {
      const client = new Client({ name: "gigamind-eval", version: VERSION }, { versionNegotiation: { mode } });
      await route.carry(call, () => client.connect(transport, { signal: call.signal, timeout: NO_TIMEOUT }));
      return client;
    };
    try {
      return await connect(route.open(), "legacy");
    } catch (error) {
      const isNewer = asksForNewerProtocol(error);
      const transport = isNewer ? route.open() : route.openOlder?.(error);
      const client = transport && (await connect(transport, isNewer ? "auto" : "legacy").catch(() => undefined));
      if (!client) throw this.reword(error);
      return client;
    }
  }

  private carry<T>(call: Call, work: () => Promise<T>): Promise<T> {
    return this.route.carry(call, work).catch((error) => Promise.reject(this.reword(error)));
  }

  /** The client's messages are meant for programmers, and may hold all that the server said. */
  private reword(error: unknown): unknown {
    const quote = (text: unknown): string => excerpt(this.redact(String(text ?? "")), 300);
    if (error instanceof SystemGoneError || error instanceof GigamindError) return error;
    if (error instanceof SdkHttpError)
      return new Error(
        `the server answered HTTP ${error.status} ${quote(error.message.replace(/^[^:]*: /, ""))}`.trim(),
      );
    if (error instanceof ProtocolError && !error.message.startsWith(MALFORMED))
      return new Error(`the system reported an error: ${quote(error.message)}`);
    const isJunk = /^(?:SyntaxError|ZodError|SdkError)$/.test((error as Error).name);
    return new Error(`${isJunk ? MALFORMED : ""}${quote(describeError(error))}`);
  }

  /** A tool that states the most results that it gives would refuse to be asked for more. */
  private limitK(values: Values, tool: string, most = Infinity): Values {
    return (name) => {
      const value = values(name);
      if (name !== "k" || (value as number) <= most) return value;
      const message = `the tool ${tool} gives at most ${most} results, and was asked for that many in place of ${value}`;
      if (!this.hasLoweredK) this.context.warnings.push({ code: "few-notes", file: this.spec.origin, message });
      this.hasLoweredK = true;
      return most;
    };
  }
}

/** From its revision of 2026-07-28, the protocol has no `initialize`. A refusal over HTTP has the error as its body. */
function asksForNewerProtocol(error: unknown): boolean {
  const body = error instanceof SdkHttpError ? parseJson(String(error.data.text)) : { error };
  return isObject(body) && isObject(body.error) && body.error.code === ProtocolErrorCode.UnsupportedProtocolVersion;
}
