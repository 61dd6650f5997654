import * as z from "zod";
import { countOption, numberOption } from "../../io/option-schemas.ts";
import type { Adapter } from "../adapter.ts";
import { headersSetting } from "../settings.ts";

const settingsSchema = z
  .strictObject({
    model: z.string().trim().min(1, { error: "is blank" }).describe("As the server names it."),
    api_key: z.string().optional().describe("Sent as a bearer token, and never saved."),
    headers: headersSetting,
    chunk_size: numberOption({ min: 10, whole: true }).default(1000).describe("The most characters in a chunk."),
    chunk_overlap: numberOption({ min: 0, whole: true })
      .default(0)
      .describe("The most characters that a chunk repeats of the one before it."),
    query_prefix: z.string().default("").describe("Put before each query, for a model that asks for one."),
    document_prefix: z.string().default("").describe("Put before each chunk."),
    fusion: z.literal(["bm25"]).optional().describe("Merges the ranking with that of the built-in engine."),
    batch_size: countOption.default(16).describe("Chunks in one request."),
    cache: z.string().min(1).default(".gigamind/embeddings").describe("The folder that keeps the vectors."),
  })
  .refine(({ chunk_size, chunk_overlap }) => chunk_overlap < chunk_size, {
    path: ["chunk_overlap"],
    error: "must be less than chunk_size",
  });

export type EmbeddingsSettings = z.output<typeof settingsSchema>;

/** A search engine made of an embedding model behind an OpenAI-compatible server. The target is the API's address. */
export const embeddingsAdapter: Adapter<EmbeddingsSettings> = {
  type: "embeddings",
  usage: "an embeddings system from a config",
  isRanking: true,
  settings: settingsSchema,
  connect: async (spec, context) => (await import("../embeddings/connect.ts")).connectEmbeddings(spec, context),
};
