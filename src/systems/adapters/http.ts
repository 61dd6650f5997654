import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { describeError, errorCode, GigamindError } from "../../io/errors.ts";
import { parseJson } from "../../io/json-values.ts";
import { excerpt } from "../../text/fold.ts";
import type { Adapter, SystemSpec } from "../adapter.ts";
import type { Connection } from "../system.ts";

const RETRIED_STATUSES = new Set([429, 503]);
const MAX_ATTEMPTS = 6;
const FIRST_BACKOFF_MS = 200;
const MAX_WAIT_MS = 2 ** 31 - 1;

const settingsSchema = z.strictObject({ headers: z.array(z.tuple([z.string(), z.string()])).default([]) });

type HttpSettings = z.output<typeof settingsSchema>;
type Address = Pick<SystemSpec, "target" | "origin">;

/** A POST of each request. */
export const httpAdapter: Adapter<HttpSettings> = {
  type: "http",
  usage: "an http(s) address",
  settings: settingsSchema,
  readTarget: (text) => (/^https?:\/\//i.test(text) ? text : undefined),
  nameOf: redactUrl,
  connect: connectHttp,
};

/** An address without the parts that may hold a secret. */
function redactUrl(address: Address): string {
  const url = parseUrl(address);
  return url.origin + url.pathname;
}

function connectHttp(spec: SystemSpec<HttpSettings>): Connection {
  const url = parseUrl(spec);
  const headers = new Headers(spec.settings.headers);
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
      throw new Error(`can't reach ${redactUrl(spec)}: ${describeError(cause) || errorCode(cause)}`);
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

function parseUrl({ target, origin }: Address): URL {
  if (URL.canParse(target)) return new URL(target);
  throw new GigamindError(`${origin} is no valid address. For example: http://localhost:8080/search`);
}
