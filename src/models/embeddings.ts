import * as z from "zod";
import type { Endpoint } from "../io/http/endpoint.ts";
import { HttpStatusError } from "../io/http/send.ts";
import { sliceWhole } from "../text/fold.ts";
import { post, unexpectedReply } from "./api.ts";
import type { Attempt } from "./run-requests.ts";

export const EMBEDDINGS_ROUTE = "/embeddings";

/** Servers have no common code for a text with too many tokens. Ollama says that it "exceeds the context length". */
const TOO_LONG =
  /(?:context|input) (?:length|size)|too (?:long|large)|(?:less than|max|maximum of) \d+ (?:tokens|characters)/i;
/** Any model can read this many characters, so a refusal of fewer has another cause. */
const ALWAYS_FITS = 100;
const SHARE_KEPT = 0.75;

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

/**
 * As `embed`, but a text that is too long for the model is cut short until it fits. Tokens can't be counted without
 * the model, and a table or a line of code has far more than prose of its length.
 */
export async function embedToFit(
  endpoint: Endpoint,
  model: string,
  input: readonly string[],
  attempt: Attempt,
): Promise<{ vector: Float32Array; isShortened: boolean }[]> {
  try {
    return (await embed(endpoint, model, input, attempt)).map((vector) => ({ vector, isShortened: false }));
  } catch (error) {
    const isTooLong = error instanceof HttpStatusError && TOO_LONG.test(error.message);
    if (!isTooLong || input.every(({ length }) => length <= ALWAYS_FITS)) throw error;
  }
  const retry = (texts: string[]): ReturnType<typeof embedToFit> => embedToFit(endpoint, model, texts, attempt);
  const half = Math.floor(input.length / 2);
  if (half > 0) return [...(await retry(input.slice(0, half))), ...(await retry(input.slice(half)))];
  const shortened = await retry(input.map((text) => sliceWhole(text, 0, Math.floor(text.length * SHARE_KEPT))));
  return shortened.map(({ vector }) => ({ vector, isShortened: true }));
}

function normalize(vector: readonly number[]): Float32Array {
  const length = Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0));
  if (length === 0 || length === Infinity) throw new Error("malformed reply: an embedding is all zeros, or overflows");
  return Float32Array.from(vector, (value) => value / length);
}
