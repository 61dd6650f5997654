import * as z from "zod";
import type { Topic } from "../../tasks/task.ts";

/** What shapes a result and has no place in BEIR's files. Other tools pass this file by, and `import` reads it back. */
export const EXTRAS_FILE = "gigamind.jsonl";

/** A line is about one document or one query. */
export const extraSchema = z.object({
  "corpus-id": z.string().optional(),
  aliases: z.array(z.string()).readonly().optional(),
  "query-id": z.string().optional(),
  /** The documents that are dropped from the query's ranking. */
  ignore: z.array(z.string()).optional(),
  kind: z.string().optional(),
  tags: z.array(z.string()).readonly().optional(),
});

export type Extra = z.infer<typeof extraSchema>;

export function* listExtras(topics: readonly Topic[], aliases: readonly Extra[]): Generator<Extra> {
  yield* aliases;
  for (const { id, ignored, kind, tags } of topics) {
    const ignore = ignored.size > 0 ? [...ignored] : undefined;
    if (ignore || kind || tags) yield { "query-id": id, ignore, kind, tags };
  }
}
