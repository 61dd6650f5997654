// A server that is a program. The client's own transport for that would leave the program's children running, pass on
// few of the environment's variables, and not say why the program ended.
import type { Readable } from "node:stream";
import {
  deserializeMessage,
  type JSONRPCMessage,
  serializeMessage,
  type Transport,
} from "@modelcontextprotocol/client";
import { excerpt } from "../../text/fold.ts";
import type { Child } from "../child.ts";
import { startProgram } from "../program.ts";
import { readReplyLines, StrayLines } from "../reply-lines.ts";
import { type ConnectionContext, SystemGoneError } from "../system.ts";
import { malformedReply, type Route } from "./route.ts";
import type { McpSpec } from "./settings.ts";

const LIKE_A_REPLY = /^\{.*?"(?:jsonrpc|results?|error)"\s*:/;
const MESSAGE_ID = /"id"\s*:\s*"?(\d+)/;

export function routeToProgram(spec: McpSpec, context: ConnectionContext): Route {
  const stray = new StrayLines();
  let transport: ProgramTransport | undefined;
  return {
    startsServer: true,
    open(): Transport {
      transport = new ProgramTransport(startProgram(spec, context.root), stray);
      return transport;
    },
    carry: (_, work) => work().catch((error) => Promise.reject(transport?.failure ?? error)),
    lastWords: () => stray.last || transport?.child.lastWords(),
    async close(): Promise<void> {
      await transport?.close();
      context.warnings.push(...stray.toWarnings(spec.origin));
    },
  };
}

class ProgramTransport implements Transport {
  onclose: Transport["onclose"];
  onmessage: Transport["onmessage"];
  readonly child: Child;
  /** Why no more replies will come. */
  failure: Error | undefined;
  private readonly stray: StrayLines;
  /** The ids of the requests that have had no reply. */
  private readonly unanswered = new Set<unknown>();
  private stopped: Promise<void> | undefined;

  constructor(child: Child, stray: StrayLines) {
    this.child = child;
    this.stray = stray;
  }

  async start(): Promise<void> {
    const { child } = this;
    const unfinishedLine = readReplyLines(child.process.stdout as Readable, {
      onLine: (line) => this.receive(line),
      onOverflow: (error) => {
        this.fail(error);
        child.kill();
      },
    });
    child.ended.then(
      ({ description }) => {
        this.receive(unfinishedLine());
        const printed = this.stray.last && !child.lastWords() ? `; it last said: ${this.stray.last}` : "";
        this.fail(new SystemGoneError(`the system ${description}${printed}`));
      },
      (error: Error) => this.fail(error),
    );
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if ("method" in message && "id" in message) this.unanswered.add(message.id);
    this.child.process.stdin?.write(serializeMessage(message));
  }

  close(): Promise<void> {
    // One that hangs won't notice that its input has ended.
    this.stopped ??= this.child.stop(this.unanswered.size > 0 ? 0 : undefined);
    return this.stopped;
  }

  private receive(line: string): void {
    // A log line without a line end runs into the message after it.
    const fromBrace = line.slice(Math.max(0, line.indexOf('{"')));
    const message = readMessage(line) ?? readMessage(fromBrace) ?? this.readBrokenReply(fromBrace);
    if (message) {
      if (!("method" in message)) this.unanswered.delete(message.id);
      this.onmessage?.(message);
    } else if (line !== "") this.stray.add(line);
  }

  /** As an error for its request. Waiting for a better reply would only run out the clock. */
  private readBrokenReply(line: string): JSONRPCMessage | undefined {
    const id = Number(MESSAGE_ID.exec(line)?.[1]);
    if (!this.unanswered.has(id) || !LIKE_A_REPLY.test(line)) return undefined;
    return malformedReply(id, `expected JSON-RPC, got ${excerpt(line)}`);
  }

  private fail(error: Error): void {
    if (!this.stopped) this.failure ??= error;
    this.onclose?.();
  }
}

function readMessage(line: string): JSONRPCMessage | undefined {
  try {
    return deserializeMessage(line);
  } catch {
    return undefined;
  }
}
