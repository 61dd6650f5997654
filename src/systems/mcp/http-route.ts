// A server at an address. The client's transports send through our own HTTP code, so that an MCP server is retried,
// limited and addressed like any other.
import { AsyncLocalStorage } from "node:async_hooks";
import { Readable } from "node:stream";
import {
  type FetchLike,
  SdkHttpError,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { type Endpoint, readEndpoint } from "../../io/http/endpoint.ts";
import { type Incoming, readText, withinLimit } from "../../io/http/exchange.ts";
import { requestStream } from "../../io/http/send.ts";
import { SystemGoneError } from "../system.ts";
import { type Call, malformedReply, type Route } from "./route.ts";
import type { McpSpec } from "./settings.ts";

/** How a server that has only the older transport, HTTP with SSE, answers a POST to its address. */
const OLDER_SERVER_STATUSES = new Set([400, 404, 405]);
const BODILESS_STATUSES = new Set([204, 205, 304]);
/** Ending a session is a courtesy, and not worth a longer wait. */
const FAREWELL_MS = 1000;

interface CarriedCall extends Call {
  fail(error: unknown): void;
}

/** The call on whose behalf the client is sending. Its `fetch` is told no more than an address and a body. */
const currentCall = new AsyncLocalStorage<CarriedCall>();

export class HttpRoute implements Route {
  readonly startsServer = false;
  readonly redact: Endpoint["redact"];
  private readonly endpoint: Endpoint;
  private readonly closing = new AbortController();
  private readonly calls = new Set<CarriedCall>();
  private transport: Transport | undefined;
  private lastRefusal: string | undefined;

  constructor({ target, origin, settings }: McpSpec) {
    this.endpoint = readEndpoint(target, origin, settings.headers);
    this.redact = this.endpoint.redact;
  }

  open(): Transport {
    // A GET that resumes no reply only listens for news, and would tie up a server that has one thread.
    const fetch: FetchLike = async (url, init) =>
      init?.method === "GET" && !new Headers(init.headers).has("last-event-id")
        ? new Response(null, { status: 405 })
        : this.send(url, init, currentCall.getStore());
    this.transport = new AnsweringTransport(this.endpoint.url, { fetch });
    return this.transport;
  }

  openOlder(error: unknown): Transport | undefined {
    if (!(error instanceof SdkHttpError && OLDER_SERVER_STATUSES.has(error.status))) return undefined;
    // All replies come on one stream, which outlasts the call that opened it.
    const listener: CarriedCall = {
      signal: this.closing.signal,
      fail: (cause) => {
        for (const call of this.calls) call.fail(new SystemGoneError((cause as Error).message));
      },
    };
    const fetch: FetchLike = (url, init) =>
      this.send(url, init, init?.method === "POST" ? currentCall.getStore() : listener);
    this.transport = new SSEClientTransport(this.endpoint.url, { fetch });
    return this.transport;
  }

  carry<T>(call: Call, work: () => Promise<T>): Promise<T> {
    return new Promise((resolve, fail) => {
      const carried = { ...call, fail };
      this.calls.add(carried);
      currentCall
        .run(carried, work)
        .then(resolve, fail)
        .finally(() => this.calls.delete(carried));
    });
  }

  lastWords(): string | undefined {
    return this.lastRefusal;
  }

  async close(): Promise<void> {
    const { transport } = this;
    if (transport instanceof StreamableHTTPClientTransport)
      await this.carry({ signal: AbortSignal.timeout(FAREWELL_MS) }, () => transport.terminateSession()).catch(
        () => {},
      );
    await transport?.close();
    this.closing.abort();
  }

  private async send(url: string | URL, init: RequestInit = {}, call?: CarriedCall): Promise<Response> {
    const headers = new Headers(this.endpoint.headers);
    for (const [name, value] of new Headers(init.headers)) headers.set(name, value);
    const reply = await requestStream(
      { ...this.endpoint, headers },
      {
        url: new URL(url),
        method: init.method ?? "GET",
        body: init.body as string | undefined,
        signal: AbortSignal.any([init.signal ?? this.closing.signal, ...(call ? [call.signal] : [])]),
        onBusy: (refusal) => {
          this.lastRefusal = refusal;
        },
        onResend: call?.restartClock,
      },
    );
    const { status } = reply;
    const fields = Object.entries(reply.headers).map(([name, value]): [string, string] => [name, String(value)]);
    const isStream = status === 200 && /^text\/event-stream/i.test(reply.headers["content-type"] ?? "");
    const body = isStream
      ? (Readable.toWeb(Readable.from(readEvents(reply, call))) as ReadableStream)
      : await readText(reply);
    return new Response(BODILESS_STATUSES.has(status) ? null : body, { status, headers: fields });
  }
}

/** The client would leave a request waiting for its time limit after the stream that was to answer it has ended. */
class AnsweringTransport extends StreamableHTTPClientTransport {
  override send(...[message, options]: Parameters<StreamableHTTPClientTransport["send"]>): Promise<void> {
    const id = "method" in message && "id" in message ? message.id : undefined;
    const onRequestStreamEnd = (): void => {
      options?.onRequestStreamEnd?.();
      if (id !== undefined) this.onmessage?.(malformedReply(id, "its stream of events ended without a result"));
    };
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}

async function* readEvents({ body }: Incoming, call: CarriedCall | undefined): AsyncGenerator<Buffer> {
  try {
    yield* withinLimit(body, (chunk) => chunk.includes("\n\n") || chunk.includes("\r\n\r\n"));
  } catch (error) {
    call?.fail(error);
    throw error;
  }
}
