import { setImmediate as nextTurn } from "node:timers/promises";
import type { Corpus } from "../../corpus/corpus.ts";
import { groupBy, lazy } from "../../io/collections.ts";
import { describeError, GigamindError } from "../../io/errors.ts";
import { HttpStatusError } from "../../io/http/send.ts";
import { pathFrom } from "../../io/paths.ts";
import type { Warning } from "../../io/warnings.ts";
import { readModelEndpoint, suggestsWrongModel } from "../../models/api.ts";
import { EMBEDDINGS_ROUTE } from "../../models/embeddings.ts";
import type { RequestPacing } from "../../models/run-requests.ts";
import { countOf, formatCount } from "../../text/counts.ts";
import type { SystemSpec } from "../adapter.ts";
import type { EmbeddingsSettings } from "../adapters/embeddings.ts";
import { buildBm25 } from "../baselines/bm25.ts";
import type { Connection, ConnectionContext, LinkRequest, SearchRequest } from "../system.ts";
import { valuesOf } from "../template.ts";
import { type Chunk, chunkDocument } from "./chunks.ts";
import { type ChunkVectors, Embedder } from "./embedder.ts";
import { FUSION_DEPTH, findNearest, fuseRankings, rankChunks } from "./ranking.ts";

type Spec = SystemSpec<EmbeddingsSettings>;

/** Embeds the corpus, and then answers each query with the chunks that are nearest to it. */
export async function connectEmbeddings(spec: Spec, context: ConnectionContext): Promise<Connection> {
  const { target: url, origin, settings } = spec;
  const { corpus } = context;
  const endpoint = readModelEndpoint(
    { url, origin, key: settings.api_key, headers: settings.headers },
    EMBEDDINGS_ROUTE,
  );
  const embedder = new Embedder(endpoint, settings.model, pathFrom(spec.folder ?? ".", settings.cache));
  const chunks = chunkCorpus(corpus, settings, context.warnings);
  const { vectors, shortened } = await embedChunks(chunks, embedder, spec, context);
  if (shortened > 0) {
    const message = `read only the start of at least ${formatCount(shortened)} of ${countOf(chunks.length, "chunk")}, which were too long for it; lower chunk_size`;
    context.warnings.push({ code: "long-chunks", file: settings.model, message });
  }
  // The warnings about files that can't be read have been given already.
  const bm25 = settings.fusion && (await buildBm25(corpus.searchDocuments([]), corpus.type.splitTerms));

  const chunksOfNotes = lazy(() => groupBy(chunks.keys(), (at) => chunks[at]?.note));

  let lastRefusal: string | undefined;
  const onBusy = (refusal: string): void => {
    lastRefusal = refusal;
  };
  return {
    isFedCorpus: true,
    // If the chunks were all cached, the server has yet to load its model.
    startsOnFirstRequest: true,
    lastWords: () => lastRefusal,
    redact: endpoint.redact,
    async ask(request, signal, restartClock): Promise<unknown> {
      const query = valuesOf(request, context, origin)("query") as string;
      const { k } = request as SearchRequest | LinkRequest;
      const { vector, ms } = await embedder.embedQuery(settings.query_prefix + query, { signal, onBusy });
      // Cached queries would all get here at once, and each one's latency would hold the ranking of the others.
      await nextTurn();
      // Otherwise a system would seem faster than its rival only because that one had filled the cache.
      restartClock?.(ms);
      if (!bm25) return rankChunks(chunks, vectors, vector, k);
      const depth = Math.max(k, FUSION_DEPTH);
      const fused = fuseRankings([rankChunks(chunks, vectors, vector, depth), bm25(query, depth)], k);
      // A note that only BM25 ranked has no chunk yet, and would be scored as a whole.
      const bestChunkOf = (note: string): Chunk | undefined =>
        chunks[findNearest(chunksOfNotes().get(note) ?? [], vectors, vector)];
      return fused.map((hit) => (hit.start === undefined ? { ...hit, ...bestChunkOf(hit.note)?.range } : hit));
    },
  };
}

function chunkCorpus(corpus: Corpus, settings: EmbeddingsSettings, warnings: Warning[]): Chunk[] {
  const chunking = { size: settings.chunk_size, overlap: settings.chunk_overlap };
  return Array.from(corpus.searchDocuments(warnings), (document) => chunkDocument(document, corpus, chunking)).flat();
}

async function embedChunks(
  chunks: readonly Chunk[],
  embedder: Embedder,
  { origin, settings }: Spec,
  context: ConnectionContext,
): Promise<ChunkVectors> {
  const texts = chunks.map(({ text }) => settings.document_prefix + text);
  try {
    return await embedder.embedAll(
      texts,
      settings.batch_size,
      paceBatches(context, settings.batch_size),
      (done, total) => context.pacing.onProgress?.({ stage: "Embedding", done, total }),
    );
  } catch (error) {
    if (error instanceof GigamindError) throw error;
    throw new GigamindError(`${origin} failed to embed the chunks: ${describeError(error)}\n${adviseOn(error)}`);
  }
}

/** A batch has the time of one request for each of its chunks, but no more than a system has to start. */
function paceBatches({ pacing }: ConnectionContext, batchSize: number): RequestPacing {
  const { concurrency, timeoutMs, startupTimeoutMs } = pacing;
  return timeoutMs * batchSize < startupTimeoutMs
    ? { concurrency, timeoutMs: timeoutMs * batchSize, timeoutName: "--timeout-ms for each chunk of a batch" }
    : { concurrency, timeoutMs: startupTimeoutMs, timeoutName: "--startup-timeout-ms" };
}

function adviseOn(error: unknown): string {
  const status = error instanceof HttpStatusError ? error.status : undefined;
  if (status === 401 || status === 403) return "Check its api_key.";
  if (suggestsWrongModel(error))
    return "Check its model, and that its address is the API's, such as http://localhost:11434/v1.";
  if (status === 400 || status === 413 || status === 422)
    return "Check its model, or lower its batch_size or chunk_size.";
  return "Any vectors so far are cached, and the next run goes on from there.";
}
