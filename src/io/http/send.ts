import { setTimeout as sleep } from "node:timers/promises";
import { isObject, parseJson } from "../json-values.ts";
import { VERSION } from "../package.ts";
import type { Endpoint } from "./endpoint.ts";
import { exchange, type Incoming, type Outgoing, readText, StaleConnectionError } from "./exchange.ts";

/** "Too many requests", "not ready" and "overloaded": the same request may well succeed later. */
const RETRIED_STATUSES = new Set([429, 503, 529]);
const FIRST_BACKOFF_MS = 100;
const LONGEST_BACKOFF_MS = 2000;
const MAX_TIMER_MS = 2 ** 31 - 1;
const QUOTED_LENGTH = 200;

export interface HttpRequest {
  /** Defaults to POST. */
  method?: string;
  /** For an address that differs from one request to the next, as with a query string. Defaults to the endpoint's. */
  url?: URL;
  /** JSON, unless the endpoint's headers say otherwise. */
  body?: string;
  /** The only time limit: a busy server is asked again until this aborts. */
  signal: AbortSignal;
  /** Is told what a busy server said, before the wait. */
  onBusy?(refusal: string): void;
  /** Is called as the request goes out again, so that latency can count from then. */
  onResend?(): void;
}

/** The server answered, and said no. */
export class HttpStatusError extends Error {
  readonly status: number;

  constructor(status: number, refusal: string) {
    super(`the server answered ${refusal}`);
    this.status = status;
  }
}

/** Resolves to the JSON of a successful reply. No error holds a secret of the endpoint's. */
export async function requestJson(endpoint: Endpoint, request: HttpRequest): Promise<unknown> {
  const text = await requestText(endpoint, request);
  const reply = parseJson(text);
  if (reply === undefined) throw new Error(`malformed reply: expected JSON, got "${quote(endpoint, text)}"`);
  // Some servers report a failure with status 200.
  if (isObject(reply) && reply.error) {
    const said = typeof reply.error === "string" ? reply.error : JSON.stringify(reply.error);
    return { ...reply, error: endpoint.redact(said) };
  }
  return reply;
}

async function requestText(endpoint: Endpoint, request: HttpRequest): Promise<string> {
  const reply = await requestStream(endpoint, request);
  if (reply.status >= 200 && reply.status < 300) return readText(reply);
  throw new HttpStatusError(reply.status, await describeRefusal(endpoint, reply));
}

/** Resolves to the first reply that doesn't say "busy", whatever its status, with its body still to be read. */
export async function requestStream(endpoint: Endpoint, request: HttpRequest): Promise<Incoming> {
  const { url = endpoint.url, method = "POST", body, signal } = request;
  const headers = {
    accept: "*/*",
    "accept-encoding": "gzip",
    "user-agent": `gigamind-eval/${VERSION}`,
    ...(body === undefined ? {} : { "content-type": "application/json" }),
    ...Object.fromEntries(endpoint.headers),
    ...(body === undefined ? {} : { "content-length": String(Buffer.byteLength(body)) }),
  };
  for (let backoff = FIRST_BACKOFF_MS; ; backoff = Math.min(backoff * 2, LONGEST_BACKOFF_MS)) {
    const reply = await exchangeOnLiveConnection({ url, method, headers, body, signal }, endpoint, request);
    if (!RETRIED_STATUSES.has(reply.status)) return reply;
    const refusal = await describeRefusal(endpoint, reply);
    request.onBusy?.(refusal);
    // The backoff is the least wait, so that `Retry-After: 0` doesn't make us hammer the server.
    await sleep(Math.min(Math.max(backoff, askedWaitMs(reply)), MAX_TIMER_MS), undefined, { signal });
    request.onResend?.();
  }
}

/** Each failure uses up one old connection, and a new one that fails is an error, so this ends. */
async function exchangeOnLiveConnection(
  outgoing: Outgoing,
  { name }: Endpoint,
  request: HttpRequest,
): Promise<Incoming> {
  for (;;) {
    try {
      return await exchange(outgoing, name);
    } catch (error) {
      if (!(error instanceof StaleConnectionError)) throw error;
      request.onResend?.();
    }
  }
}

/** `Retry-After` is seconds or a date. */
function askedWaitMs({ headers }: Incoming): number {
  const asked = headers["retry-after"] ?? "";
  return (/^[\d.]+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now()) || 0;
}

async function describeRefusal(endpoint: Endpoint, reply: Incoming): Promise<string> {
  const { status, headers } = reply;
  const text = await readText(reply);
  if (status >= 300 && status < 400 && headers.location) {
    const [place = ""] = headers.location.split("?");
    return `HTTP ${status}, a redirect to ${quote(endpoint, place)}, which is not followed`;
  }
  const seconds = Math.ceil(askedWaitMs(reply) / 1000);
  return `HTTP ${status}${seconds > 0 ? ` (retry after ${seconds} s)` : ""} ${quote(endpoint, text)}`.trim();
}

/** The start of what the server said, on one line. */
function quote(endpoint: Endpoint, text: string): string {
  const line = endpoint
    .redact(text)
    .trim()
    .slice(0, QUOTED_LENGTH * 4)
    .replace(/\s+/g, " ");
  const characters = [...line];
  return characters.length > QUOTED_LENGTH ? `${characters.slice(0, QUOTED_LENGTH).join("")}…` : line;
}
