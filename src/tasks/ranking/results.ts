import * as z from "zod";
import { abstentionRecall } from "../../metrics/ranking/abstention.ts";
import { rankingMetrics } from "../../metrics/ranking/registry.ts";
import { itemFields, type Movement, type ObservedItem, type ResultRules, type Slice } from "../results.ts";

const rankingItemSchema = z.object({
  ...itemFields,
  kind: z.string().optional(),
  tags: z.array(z.string()),
  query: z.string().describe("The query, or a link's anchor."),
  expected_notes: z.array(z.string()),
  results: z.array(z.string()).describe("The ranking as it was scored."),
  rank: z.int().nullable().describe("Of the first right result."),
  excerpt: z
    .object({ note: z.string(), before: z.string(), text: z.string(), after: z.string() })
    .optional()
    .describe("The expected span or the anchor in its text, where the first result was wrong."),
});

const fieldSchemas = { k: z.int().min(1), items: z.array(rankingItemSchema) };

export type RankingItem = z.infer<typeof rankingItemSchema>;
export type RankingFields = z.infer<z.ZodObject<typeof fieldSchemas>>;

export const rankingResults: ResultRules<RankingFields> = {
  fieldSchemas,
  metrics: rankingMetrics,
  // A small `k` leaves out the first two, and a dataset of unanswerable queries has only the last.
  defaultMetrics: ["ndcg@10", "ndcg@5", "mrr", abstentionRecall.name],
  observe,
  compareItems,
};

function observe(item: RankingItem): ObservedItem {
  return {
    group: item.group,
    count: 1,
    measure: (metric) => (Object.hasOwn(item.metrics, metric) ? [item.metrics[metric] as number, 1] : undefined),
    slices: slicesOf(item),
  };
}

export function slicesOf({ kind, language, tags }: RankingItem): Slice[] {
  const slices: Slice[] = [];
  if (kind !== undefined) slices.push({ dimension: "kind", value: kind });
  if (language !== undefined) slices.push({ dimension: "language", value: language });
  for (const value of new Set(tags)) slices.push({ dimension: "tag", value });
  return slices;
}

/** Whether the query has no answer, and the system gave none. */
export function hasRightlyAbstained({ metrics }: RankingItem): boolean {
  return metrics[abstentionRecall.name] === 1;
}

function compareItems(before: RankingItem, after: RankingItem, metric: string): Movement {
  const change = (after.metrics[metric] ?? 0) - (before.metrics[metric] ?? 0);
  const [hadAnswer, hasAnswer] = [before, after].map((item) => item.rank !== null || hasRightlyAbstained(item));
  return {
    wins: Number(change > 0),
    losses: change < 0 ? [{ name: after.query, detail: describeFall(before, after) }] : [],
    lostAnswers: Number(hadAnswer && !hasAnswer),
    gainedAnswers: Number(hasAnswer && !hadAnswer),
  };
}

function describeFall(before: RankingItem, after: RankingItem): string {
  const [expected] = after.expected_notes;
  return expected === undefined ? "has no answer" : `${expected}: ${describeRank(before)} → ${describeRank(after)}`;
}

export function describeRank({ rank }: RankingItem): string {
  return rank === null ? "not found" : `rank ${rank}`;
}
