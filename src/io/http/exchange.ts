// One request and its reply, by way of `node:http`. `fetch` follows a browser's rules: it drops a `Host` header, refuses
// ports such as 6000, gives up after 300 s, and doesn't tell whether a connection that broke was an old one.
import type { ClientRequest, IncomingHttpHeaders, IncomingMessage } from "node:http";
import { pipeline, type Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { describeError, errorCode } from "../errors.ts";
import { formatMegabytes, MAX_REPLY_BYTES } from "../limits.ts";

const CLOSED_CODES = new Set(["ECONNRESET", "EPIPE", "ECONNABORTED"]);

export interface Outgoing {
  url: URL;
  method: string;
  headers: Record<string, string>;
  body: string | undefined;
  signal: AbortSignal;
}

export interface Incoming {
  status: number;
  headers: IncomingHttpHeaders;
  /** Decompressed. It has to be read, or its connection stays open. */
  body: AsyncIterable<Buffer>;
}

/** The server had closed a kept-alive connection just as it was used again. That is no fault of the server's. */
export class StaleConnectionError extends Error {}

/** Follows no redirect, which would carry the headers to an address that nobody named. Errors call the server `name`. */
export async function exchange(outgoing: Outgoing, name: string): Promise<Incoming> {
  const { url, body, signal, ...options } = outgoing;
  const { request } = await (url.protocol === "https:" ? import("node:https") : import("node:http"));
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    signal.throwIfAborted();
    const sent: ClientRequest = request(url, options, resolve);
    // Node's own `signal` option raises an uncaught error if it aborts just as the connection goes back to the pool.
    const abort = (): void => {
      reject(signal.reason);
      sent.destroy();
    };
    signal.addEventListener("abort", abort);
    sent.on("close", () => signal.removeEventListener("abort", abort));
    sent.on("error", (error) => {
      const isStale = sent.reusedSocket && CLOSED_CODES.has(errorCode(error) ?? "");
      reject(isStale ? new StaleConnectionError() : new Error(`can't reach ${name}: ${describeCause(error)}`));
    });
    sent.end(body === undefined ? undefined : Buffer.from(body));
  });
  return { status: response.statusCode ?? 0, headers: response.headers, body: readBody(response, name) };
}

/** Leaving a loop over the body closes the connection. */
async function* readBody(response: IncomingMessage, name: string): AsyncGenerator<Buffer> {
  try {
    yield* await decompress(response);
  } catch (error) {
    throw new Error(`the reply from ${name} broke off: ${describeCause(error)}`);
  }
}

/** Throws once a reply is over the limit. A stream may hold many replies, and `endsReply` tells where one ends. */
export async function* withinLimit(
  body: AsyncIterable<Buffer>,
  endsReply?: (chunk: Buffer) => boolean,
): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw new Error(`the reply is over the limit of ${formatMegabytes(MAX_REPLY_BYTES)}`);
    if (endsReply?.(chunk)) size = 0;
    yield chunk;
  }
}

export function readText({ body }: Incoming): Promise<string> {
  return text(withinLimit(body));
}

async function decompress(response: IncomingMessage): Promise<Readable> {
  const encoding = response.headers["content-encoding"]?.toLowerCase() ?? "";
  if (!["gzip", "deflate", "br"].includes(encoding) || response.headers["content-length"] === "0") return response;
  const { createBrotliDecompress, createUnzip } = await import("node:zlib");
  // An error reaches the reader through the stream that is returned.
  return pipeline(response, encoding === "br" ? createBrotliDecompress() : createUnzip(), () => {});
}

function describeCause(error: unknown): string {
  const code = errorCode(error) ?? "";
  if (CLOSED_CODES.has(code)) return "the server closed the connection";
  if (code === "EPROTO") return "the secure connection failed. Should the address start with http://?";
  // Where a name has several addresses and all fail, the error has only a code.
  return describeError(error) || code;
}
