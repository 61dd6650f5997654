import { setTimeout as sleep } from "node:timers/promises";
import { describeError, errorCode, GigamindError } from "../io/errors.ts";
import { parseJson } from "../io/json-values.ts";
import { excerpt } from "../text/fold.ts";
import type { Connection, ConnectionContext } from "./system.ts";

const RETRIED_STATUSES = new Set([429, 503]);
const MAX_ATTEMPTS = 6;
const FIRST_BACKOFF_MS = 200;
const MAX_WAIT_MS = 2 ** 31 - 1;

/** An address without the parts that may hold a secret. */
export function redactUrl(address: string): string {
  const url = parseUrl(address);
  return url.origin + url.pathname;
}

/** `http://` and `https://`: a POST of each request. */
export function connectHttp(address: string, context: ConnectionContext): Connection {
  const url = parseUrl(address);
  const headers = parseHeaders(context.headers);
  if (url.username && !headers.has("authorization")) {
    const credentials = `${decodeURIComponent(url.username)}:${decodeURIComponent(url.password)}`;
    headers.set("authorization", `Basic ${Buffer.from(credentials).toString("base64")}`);
  }
  url.username = "";
  url.password = "";
  // A server may quote a key that it refuses, and errors are saved.
  const secrets = [...headers.values(), ...url.searchParams.values()]
    .flatMap((value) => value.split(" "))
    .filter((word) => word.length > 5);
  const redact = (text: string): string => secrets.reduce((safe, secret) => safe.replaceAll(secret, "…"), text);
  if (!headers.has("content-type")) headers.set("content-type", "application/json");
  let lastRefusal: string | undefined;

  async function post(body: string, signal: AbortSignal): Promise<{ response: Response; text: string }> {
    try {
      // A redirect would carry the headers to an address that nobody named.
      const response = await fetch(url, { method: "POST", headers, body, signal, redirect: "manual" });
      return { response, text: await response.text() };
    } catch (error) {
      const cause = (error as Error).cause ?? error;
      throw new Error(`can't reach ${redactUrl(address)}: ${describeError(cause) || errorCode(cause)}`);
    }
  }

  return {
    lastWords: () => lastRefusal,
    async ask(request, signal): Promise<unknown> {
      for (let attempt = 1; ; attempt++) {
        const { response, text } = await post(JSON.stringify(request), signal);
        if (response.ok) {
          const reply = parseJson(text);
          if (reply === undefined) throw new Error(`malformed reply: expected JSON, got "${excerpt(redact(text))}"`);
          return (reply as { error?: unknown } | null)?.error ? parseJson(redact(text)) : reply;
        }
        lastRefusal = `HTTP ${response.status} ${excerpt(redact(text))}`.trim();
        if (!RETRIED_STATUSES.has(response.status) || attempt === MAX_ATTEMPTS)
          throw new Error(`the server answered ${lastRefusal}`);
        await sleep(Math.min(waitBeforeRetry(response, attempt), MAX_WAIT_MS), undefined, { signal });
      }
    },
  };
}

/** `Retry-After` is seconds or a date. */
function waitBeforeRetry(response: Response, attempt: number): number {
  const asked = response.headers.get("retry-after") ?? "";
  const wait = /^[\d.]+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now();
  return Number.isNaN(wait) ? FIRST_BACKOFF_MS * 2 ** (attempt - 1) : Math.max(0, wait);
}

function parseUrl(address: string): URL {
  if (URL.canParse(address)) return new URL(address);
  throw new GigamindError("--system is no valid address. For example: http://localhost:8080/search");
}

function parseHeaders(lines: readonly string[]): Headers {
  const headers = new Headers();
  for (const [index, line] of lines.entries()) {
    const colon = line.indexOf(":");
    try {
      headers.append(line.slice(0, Math.max(0, colon)).trim(), line.slice(colon + 1).trim());
    } catch {
      throw new GigamindError(`--header number ${index + 1} is not of the form "Name: value".`);
    }
  }
  return headers;
}
