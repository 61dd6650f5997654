import path from "node:path";
import * as z from "zod";
import { sha256 } from "../../io/hash.ts";
import type { Endpoint } from "../../io/http/endpoint.ts";
import { embed, embedToFit } from "../../models/embeddings.ts";
import { ReplyCache } from "../../models/reply-cache.ts";
import { type Attempt, type RequestPacing, runRequests } from "../../models/run-requests.ts";

/** 32-bit floats in Base64, which take a third of the room of their digits. */
const vectorSchema = z.string();
const chunkEntrySchema = z.object({ vector: vectorSchema, shortened: z.boolean().optional() });
const queryEntrySchema = z.object({ vector: vectorSchema, ms: z.number() });

export interface ChunkVectors {
  vectors: Float32Array[];
  /** How many of the texts were too long for the model, and have the vector of their start. */
  shortened: number;
}

interface QueryVector {
  vector: Float32Array;
  /** How long the server took, when it was asked. */
  ms: number;
}

/** One model of one server, with a cache on disk. A vector is kept by its text, so systems with one model share them. */
export class Embedder {
  private readonly endpoint: Endpoint;
  private readonly model: string;
  private readonly folder: string;
  private readonly chunkCache: ReplyCache<z.infer<typeof chunkEntrySchema>>;
  private readonly queryCache: ReplyCache<z.infer<typeof queryEntrySchema>>;
  private readonly queries = new Map<string, QueryVector>();
  private dimensions: number | undefined;

  constructor(endpoint: Endpoint, model: string, cacheFolder: string) {
    this.endpoint = endpoint;
    this.model = model;
    // Two servers may give one name to different models, and some ignore the name.
    const id = sha256(JSON.stringify([endpoint.name, model])).slice(0, 12);
    this.folder = path.join(cacheFolder, `${model.replace(/[^\w-]+/g, "-").slice(-40)}-${id}`);
    this.chunkCache = new ReplyCache(path.join(this.folder, "chunks.cache"), chunkEntrySchema);
    this.queryCache = new ReplyCache(path.join(this.folder, "queries.cache"), queryEntrySchema);
    for (const [key, { vector, ms }] of this.queryCache.read()) this.queries.set(key, { vector: decode(vector), ms });
  }

  /** A vector for each text. Only those that the cache lacks are sent, and each of them once. */
  async embedAll(
    texts: readonly string[],
    batchSize: number,
    pacing: RequestPacing,
    onDone: (done: number, total: number) => void,
  ): Promise<ChunkVectors> {
    const keys = texts.map((text) => sha256(text));
    const textByKey = new Map(keys.map((key, index) => [key, texts[index] as string]));
    const vectors = new Map<string, Float32Array>();
    const shortKeys = new Set<string>();
    for (const [key, { vector, shortened }] of this.chunkCache.read()) {
      if (textByKey.has(key)) vectors.set(key, this.checkDimensions(decode(vector)));
      if (shortened) shortKeys.add(key);
    }

    const missing = [...textByKey.keys()].filter((key) => !vectors.has(key));
    const batches: string[][] = [];
    for (let start = 0; start < missing.length; start += batchSize)
      batches.push(missing.slice(start, start + batchSize));
    if (batches.length > 0) this.chunkCache.checkWritable();
    onDone(vectors.size, textByKey.size);
    await runRequests(batches, pacing, async (batch, attempt) => {
      const input = batch.map((key) => textByKey.get(key) as string);
      const embedded = await embedToFit(this.endpoint, this.model, input, attempt);
      const entries = embedded.map(({ vector, isShortened }, index) => ({
        key: batch[index] as string,
        vector: this.checkDimensions(vector),
        shortened: isShortened || undefined,
      }));
      this.chunkCache.add(entries.map((entry) => ({ ...entry, vector: encode(entry.vector) })));
      for (const { key, vector, shortened } of entries) {
        vectors.set(key, vector);
        if (shortened) shortKeys.add(key);
      }
      onDone(vectors.size, textByKey.size);
    });
    return {
      vectors: keys.map((key) => vectors.get(key) as Float32Array),
      shortened: keys.filter((key) => shortKeys.has(key)).length,
    };
  }

  /** A query goes out alone, as it would in use. */
  async embedQuery(text: string, attempt: Attempt): Promise<QueryVector> {
    const key = sha256(text);
    const cached = this.queries.get(key);
    if (cached) return { ...cached, vector: this.checkDimensions(cached.vector) };
    let start = performance.now();
    const onResend = (): void => {
      start = performance.now();
    };
    const [embedded] = await embed(this.endpoint, this.model, [text], { ...attempt, onResend });
    const vector = this.checkDimensions(embedded as Float32Array);
    const ms = Math.round((performance.now() - start) * 1000) / 1000;
    this.queryCache.add([{ key, vector: encode(vector), ms }]);
    this.queries.set(key, { vector, ms });
    return { vector, ms };
  }

  private checkDimensions(vector: Float32Array): Float32Array {
    this.dimensions ??= vector.length;
    if (vector.length === this.dimensions) return vector;
    throw new Error(
      `an embedding has ${vector.length} dimensions, and others have ${this.dimensions}. If the model was replaced, delete ${this.folder}`,
    );
  }
}

function encode(vector: Float32Array): string {
  return Buffer.from(vector.buffer).toString("base64");
}

function decode(text: string): Float32Array {
  // The copy has a buffer of its own, which a small Buffer doesn't.
  const bytes = new Uint8Array(Buffer.from(text, "base64"));
  return new Float32Array(bytes.buffer, 0, Math.floor(bytes.length / Float32Array.BYTES_PER_ELEMENT));
}
