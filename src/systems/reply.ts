import { isObject } from "../io/json-values.ts";
import { formatMegabytes, MAX_REPLY_BYTES } from "../io/limits.ts";
import { excerpt } from "../text/fold.ts";

export const OVER_THE_LIMIT = `the reply is over the limit of ${formatMegabytes(MAX_REPLY_BYTES)}`;

/** The part of a reply that every task shares. */
export interface Reply extends Record<string, unknown> {
  results: unknown[];
}

/** Takes whatever an adapter got back, and throws if it is an error or holds no list of results. */
export function readReply(raw: unknown): Reply {
  if (Array.isArray(raw)) return { results: raw };
  refuseError(raw);
  if (isObject(raw) && Array.isArray(raw.results)) return raw as Reply;
  throw malformed("a list of results", isObject(raw) && "results" in raw ? raw.results : raw);
}

export function refuseError(raw: unknown): void {
  if (!isObject(raw) || !raw.error) return;
  const said =
    typeof raw.error === "string" || raw.error instanceof Error ? String(raw.error) : JSON.stringify(raw.error);
  throw new Error(`the system reported an error: ${excerpt(said, 300)}`);
}

/** An engine's own ways to say, under HTTP status 200, that its list is empty or short because something failed. */
export function refuseAdmittedFailure(raw: unknown): void {
  if (!isObject(raw)) return;
  const { errors, success, ok, status, timed_out, _shards } = raw;
  // GraphQL.
  if (Array.isArray(errors) && errors.length > 0) refuseError({ error: errors });
  // Elasticsearch and OpenSearch.
  if (timed_out === true) refuseError({ error: "its search timed out" });
  if (isObject(_shards) && Number(_shards.failed) > 0) refuseError({ error: _shards.failures ?? "a shard failed" });
  if (success === false || ok === false || status === "error") refuseError({ error: raw.message || raw });
}

export function malformed(expected: string, found: unknown): Error {
  return new Error(`malformed reply: expected ${expected}, got ${excerpt(JSON.stringify(found) ?? "nothing")}`);
}
