import * as z from "zod";
import { abstentionRecall } from "../../metrics/ranking/abstention.ts";
import { rankingMetrics } from "../../metrics/ranking/registry.ts";
import { folderSlice, itemFields, type Movement, type ResultRules, type Slice } from "../results.ts";

const rankingItemSchema = z.object({
  ...itemFields,
  span_fingerprint: z.string().optional().describe("A hash of the expected spans' text, for the span metrics."),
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

/** What differs between the tasks that rank. */
interface RankingTraits extends Pick<ResultRules<RankingFields>, "sourceOf"> {
  groupsOf(item: RankingItem): string[];
  /** Its slices besides those by language, tag and folder. */
  ownSlicesOf(item: RankingItem): Slice[];
}

export function rankingResults({ groupsOf, ownSlicesOf, sourceOf }: RankingTraits): ResultRules<RankingFields> {
  return {
    fieldSchemas,
    metrics: rankingMetrics,
    // A small `k` leaves out the first two, and a dataset of unanswerable queries has only the last.
    defaultMetrics: ["ndcg@10", "ndcg@5", "mrr", abstentionRecall.name],
    guardMetrics: [abstentionRecall.name],
    observe: (item) => ({
      groups: groupsOf(item),
      count: 1,
      measure: (metric) => (Object.hasOwn(item.metrics, metric) ? [item.metrics[metric] as number, 1] : undefined),
      slices: [...ownSlicesOf(item), ...sharedSlicesOf(item)],
    }),
    sourceOf,
    extraLabelsOf: (metric) =>
      rankingMetrics(Infinity).some(({ name, readsSpans }) => name === metric && readsSpans)
        ? { name: "expected spans", fingerprintOf: ({ span_fingerprint }) => span_fingerprint }
        : undefined,
    compareItems,
    sightingOf: ({ query, expected_notes, results }) => ({
      question: query,
      expected: expected_notes,
      returned: results,
    }),
  };
}

function sharedSlicesOf({ language, tags, expected_notes }: RankingItem): Slice[] {
  const slices: Slice[] = language === undefined ? [] : [{ dimension: "language", value: language }];
  for (const value of new Set(tags)) slices.push({ dimension: "tag", value });
  const folders = new Map(expected_notes.map(folderSlice).map((slice) => [slice.value, slice]));
  return [...slices, ...folders.values()];
}

/** Whether the query has no answer, and the system gave none. */
export function hasRightlyAbstained({ metrics }: RankingItem): boolean {
  return metrics[abstentionRecall.name] === 1;
}

function compareItems(before: RankingItem, after: RankingItem, metric: string): Movement[] {
  const hasAnswer = (item: RankingItem): number => Number(item.rank !== null || hasRightlyAbstained(item));
  const answers = hasAnswer(after) - hasAnswer(before);
  // An answer can come or go without moving the metric: below its cut-off, or where the right answer is no result.
  const change = (after.metrics[metric] ?? 0) - (before.metrics[metric] ?? 0) || answers;
  if (change === 0) return [];
  const [from, to] = [describeRank(before), describeRank(after)];
  return [
    {
      direction: change < 0 ? "worse" : "better",
      name: after.query,
      before: from,
      after: to,
      detail: `${after.expected_notes[0] ?? "has no answer"}: ${from} → ${to}`,
      is_answer: answers * change > 0,
    },
  ];
}

export function describeRank(item: RankingItem): string {
  if (item.expected_notes.length === 0) return hasRightlyAbstained(item) ? "abstained" : "answered";
  return item.rank === null ? "not found" : `rank ${item.rank}`;
}
