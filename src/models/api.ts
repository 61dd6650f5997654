import { GigamindError } from "../io/errors.ts";
import { type Endpoint, readEndpoint } from "../io/http/endpoint.ts";
import { type HttpRequest, HttpStatusError, requestJson } from "../io/http/send.ts";
import { isObject } from "../io/json-values.ts";
import { excerpt } from "../text/fold.ts";

/** A model behind an OpenAI-compatible server, as the user described it. */
export interface ModelAddress {
  /** The API's base, such as `http://localhost:11434/v1`, or the whole address of the route. */
  url: string;
  /** Where the user wrote the address, such as a flag. */
  origin: string;
  key?: string;
  headers?: [string, string][];
}

export function readModelEndpoint({ url, origin, key, headers = [] }: ModelAddress, route: string): Endpoint {
  const token = key?.trim();
  if (token && !/^[ -~]+$/.test(token))
    throw new GigamindError(`The key for ${origin} holds a line break or a character that isn't ASCII.`);
  const all: [string, string][] = token ? [...headers, ["authorization", `Bearer ${token}`]] : headers;
  if (!url.includes("://"))
    throw new GigamindError(`${origin} must start with http:// or https://, as in http://localhost:11434/v1.`);
  const endpoint = readEndpoint(url, origin, all);
  // Many tools want only the host, and every common server has these routes under /v1.
  const base = endpoint.url.pathname.replace(/\/+$/, "") || "/v1";
  endpoint.url.pathname = base.endsWith(route) ? base : base + route;
  return { ...endpoint, name: endpoint.url.origin + endpoint.url.pathname };
}

/** Resolves to the reply, unless that reports an error. */
export async function post(endpoint: Endpoint, body: object, request: Omit<HttpRequest, "body">): Promise<unknown> {
  const reply = await requestJson(endpoint, { ...request, body: JSON.stringify(body) });
  if (isObject(reply) && reply.error) throw reportedError(String(reply.error));
  return reply;
}

export function reportedError(said: string): Error {
  return new Error(`the server reported an error: ${excerpt(said, 300)}`);
}

class UnexpectedReply extends Error {}

/** Whether the server lacks the model or the route, or answers as another API does. To run again would not help. */
export function suggestsWrongModel(error: unknown): boolean {
  return (
    error instanceof UnexpectedReply || (error instanceof HttpStatusError && [404, 405, 501].includes(error.status))
  );
}

export function unexpectedReply(endpoint: Endpoint, expected: string, reply: unknown): Error {
  return new UnexpectedReply(
    `malformed reply: expected ${expected}, got ${excerpt(endpoint.redact(JSON.stringify(reply)))}`,
  );
}
