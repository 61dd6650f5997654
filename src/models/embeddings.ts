import * as z from "zod";
import type { Endpoint } from "../io/http/endpoint.ts";
import { post, unexpectedReply } from "./api.ts";
import type { Attempt } from "./run-requests.ts";

export const EMBEDDINGS_ROUTE = "/embeddings";

const replySchema = z.object({
  data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()).min(1) })),
});

/** A vector of length 1 for each text, so that the product of two is their cosine. */
export async function embed(
  endpoint: Endpoint,
  model: string,
  input: readonly string[],
  attempt: Attempt,
): Promise<Float32Array[]> {
  const reply = await post(endpoint, { model, input }, attempt);
  const rows = replySchema.safeParse(reply).data?.data;
  if (!rows) throw unexpectedReply(endpoint, '{"data": [{"embedding": [numbers]}]}', reply);
  const ordered = rows.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0));
  if (ordered.length !== input.length)
    throw new Error(`malformed reply: expected ${input.length} embedding(s), got ${ordered.length}`);
  return ordered.map(({ embedding }) => normalize(embedding));
}

function normalize(vector: readonly number[]): Float32Array {
  const length = Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0));
  if (length === 0 || length === Infinity) throw new Error("malformed reply: an embedding is all zeros, or overflows");
  return Float32Array.from(vector, (value) => value / length);
}
