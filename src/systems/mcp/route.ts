import { INTERNAL_ERROR, type JSONRPCMessage, type RequestId, type Transport } from "@modelcontextprotocol/client";

/** A request that is in flight. */
export interface Call {
  /** Aborts when its time is up. */
  signal: AbortSignal;
  /** Makes its latency count from now. */
  restartClock?(): void;
}

/** How an MCP server is reached. */
export interface Route {
  /** Whether the server starts with the first request, and may index then. */
  startsServer: boolean;
  /** A new transport, for one try at the handshake. */
  open(): Transport;
  /** A transport of an older kind, if the server may have refused the handshake with `error` because it has only that. */
  openOlder?(error: unknown): Transport | undefined;
  /** Runs the client's work for a call. If the route fails, it rejects with the cause, which the client doesn't keep. */
  carry<T>(call: Call, work: () => Promise<T>): Promise<T>;
  /** What the server last said that wasn't a reply. */
  lastWords(): string | undefined;
  redact?(text: string): string;
  close(): Promise<void>;
}

export const MALFORMED = "malformed reply: ";

/** Stands in for a reply that is of no use. The client ignores it if the request has been answered. */
export function malformedReply(id: RequestId, problem: string): JSONRPCMessage {
  return { jsonrpc: "2.0", id, error: { code: INTERNAL_ERROR, message: MALFORMED + problem } };
}
