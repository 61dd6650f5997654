import * as z from "zod";
import { memoize } from "../../io/collections.ts";
import { abstentionRecall } from "../../metrics/ranking/abstention.ts";
import { passageMrr, passageRecall } from "../../metrics/ranking/passages.ts";
import { rankingMetricNamed, rankingMetrics } from "../../metrics/ranking/registry.ts";
import { toNfc } from "../../text/fold.ts";
import { folderSlice, itemFields, type Movement, type Pair, type ResultRules, type Slice } from "../results.ts";
import { measureAtCutoff } from "./cutoffs.ts";
import { hasPassages, noteUnequalText, noteUnjudgedPassages } from "./passage-notices.ts";

/** A report shows so many of an item's results, and the first right one. */
export const SHOWN_RESULTS = 5;

const passageSchema = z.object({
  note: z.string(),
  start: z.int().optional().describe("In UTF-16 code units. Missing if the passage wasn't found in its note."),
  end: z.int().optional(),
  is_expected: z.boolean().optional().describe("Whether it overlaps an expected span, if the record has any."),
  opening: z.string().optional().describe("How it begins, for those that a report shows."),
});

const rankingItemSchema = z.object({
  ...itemFields,
  span_fingerprint: z.string().optional().describe("A hash of the expected spans' text, for the span metrics."),
  kind: z.string().optional(),
  tags: z.array(z.string()),
  query: z.string().describe("The query, or a link's anchor."),
  expected_notes: z.array(z.string()),
  grades: z.array(z.number()).optional().describe("Of the expected notes, unless each is 1."),
  results: z.array(z.string()).describe("The ranking as it was scored."),
  rank: z.int().nullable().describe("Of the first right result."),
  passages: z.array(passageSchema).optional().describe("The first k results, if the system returns passages."),
  excerpt: z
    .object({ note: z.string(), before: z.string(), text: z.string(), after: z.string() })
    .optional()
    .describe("The expected span or the anchor in its text, where the first result was wrong."),
});

const fieldSchemas = { k: z.int().min(1), items: z.array(rankingItemSchema) };

export type RankingItem = z.infer<typeof rankingItemSchema>;
export type RankingFields = z.infer<z.ZodObject<typeof fieldSchemas>>;

/** What differs between the tasks that rank. */
interface RankingTraits extends Pick<ResultRules<RankingFields>, "sourceOf" | "findBias" | "findHandicap"> {
  groupsOf(item: RankingItem): string[];
  /** Its slices besides those by language, tag and folder. */
  ownSlicesOf(item: RankingItem): Slice[];
}

export function rankingResults({ groupsOf, ownSlicesOf, ...guides }: RankingTraits): ResultRules<RankingFields> {
  return {
    fieldSchemas,
    metrics: rankingMetrics,
    measureAgain: measureAtCutoff,
    // A small `k` leaves out the first two, and a dataset of unanswerable queries has only the last.
    defaultMetrics: ["ndcg@10", "ndcg@5", "mrr", abstentionRecall.name],
    guardMetrics: [abstentionRecall.name],
    noticedMetrics: [passageRecall.name],
    observe: (item) => ({
      groups: groupsOf(item),
      count: 1,
      measure: (metric) => (Object.hasOwn(item.metrics, metric) ? [item.metrics[metric] as number, 1] : undefined),
      slices: [...ownSlicesOf(item), ...sharedSlicesOf(item)],
    }),
    ...guides,
    extraLabelsOf: (metric) =>
      readsSpans(metric)
        ? { name: "expected spans", fingerprintOf: ({ span_fingerprint }) => span_fingerprint }
        : undefined,
    findNotices,
    qualifyOrder: (runs, metric) => (readsSpans(metric) ? noteUnequalText(runs) : noteUnjudgedPassages(runs, metric)),
    followMoves,
    compareItems,
    sightingOf: ({ query, expected_notes, results, tags }) => ({
      question: query,
      expected: expected_notes,
      returned: results,
      isAnswerEmpty: tags.includes("empty-note"),
    }),
  };
}

/**
 * Otherwise a note would seem to have vanished if it was moved, or if its name is in another Unicode form, as on macOS.
 * A record keeps the order of its answers.
 */
function followMoves(pairs: Pair<RankingItem>[]): Pair<RankingItem>[] {
  const moves = new Map<string, string | undefined>();
  for (const { baseline, candidate } of pairs) {
    const hasMoved = baseline.fingerprint !== candidate.fingerprint;
    for (const [at, path] of baseline.expected_notes.entries()) {
      const today = candidate.expected_notes[at];
      if (today !== path && (hasMoved || toNfc(today ?? "") === toNfc(path))) moves.set(path, today);
    }
  }
  if (moves.size === 0) return pairs;
  const follow = (path: string): string => moves.get(path) ?? path;
  return pairs.map(({ baseline, candidate }) => ({
    baseline: {
      ...baseline,
      expected_notes: baseline.expected_notes.map(follow),
      results: baseline.results.map(follow),
    },
    candidate,
  }));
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

/** Of the first passage that overlaps an expected span; `undefined` where passages weren't judged. */
function passageRankOf({ metrics }: RankingItem): number | null | undefined {
  const reciprocal = metrics[passageMrr.name];
  return reciprocal === undefined ? undefined : reciprocal === 0 ? null : Math.round(1 / reciprocal);
}

/** Whether the first result is a right note, and the right part of it where that is judged. */
export function isRightAtOnce(item: RankingItem): boolean {
  const passageRank = passageRankOf(item);
  return item.rank === 1 && (passageRank === undefined || passageRank === 1);
}

const readsSpans = memoize((metric: string) => !!rankingMetricNamed(metric)?.readsSpans);

function findNotices({ baseline, candidate }: Pair<RankingFields>, metric: string): string[] {
  const isOlder = !hasPassages(baseline.items);
  if (!isOlder && !hasPassages(candidate.items)) return ["The baseline returned passages, and this run returns none."];
  // The first release took the span metrics over all ranges in the first `k` notes, and had no passage metrics.
  const mayBeCut = candidate.items.some(({ passages }) => passages?.length === candidate.k);
  return readsSpans(metric) && isOlder && mayBeCut
    ? [
        `An older baseline's ${metric} counts every range, and not just the first ${candidate.k}, so it may be too high.`,
      ]
    : [];
}

function compareItems(before: RankingItem, after: RankingItem, metric: string): Movement[] {
  const isByPassage = readsSpans(metric) && [before, after].every((item) => passageRankOf(item) !== undefined);
  const rankOf = (item: RankingItem): number | null | undefined => (isByPassage ? passageRankOf(item) : item.rank);
  const hasAnswer = (item: RankingItem): number => Number(rankOf(item) !== null || hasRightlyAbstained(item));
  const answers = hasAnswer(after) - hasAnswer(before);
  // An answer can come or go without moving the metric: below its cut-off, or where the right answer is no result.
  const change = (after.metrics[metric] ?? 0) - (before.metrics[metric] ?? 0) || answers;
  if (change === 0) return [];
  const note = isByPassage ? after.expected_notes[0] : findMovedAnswer(before, after, change);
  const describe = (item: RankingItem): string => {
    if (!isByPassage)
      return describeRank(item.expected_notes.length > 1 ? { ...item, rank: placeOf(note, item) } : item);
    // A passage can keep its rank and still hold more or less of what is expected.
    return rankOf(before) === rankOf(after) ? (item.metrics[metric] ?? 0).toFixed(3) : describePassageRank(item);
  };
  const [from, to] = [describe(before), describe(after)];
  return [
    {
      direction: change < 0 ? "worse" : "better",
      name: after.query,
      before: from,
      after: to,
      detail: `${note ?? "has no answer"}: ${from} → ${to}`,
      is_answer: answers * change > 0,
    },
  ];
}

/** Of several answers, the one that moved most in the direction of the `change`. */
function findMovedAnswer(before: RankingItem, after: RankingItem, change: number): string | undefined {
  const worth = (note: string, item: RankingItem): number => 1 / (placeOf(note, item) ?? Infinity);
  const moveOf = (note: string): number => (worth(note, after) - worth(note, before)) * change;
  return after.expected_notes.toSorted((a, b) => moveOf(b) - moveOf(a))[0];
}

function placeOf(note: string | undefined, { results }: RankingItem): number | null {
  return results.indexOf(note as string) + 1 || null;
}

export function describePassageRank(item: RankingItem): string {
  const rank = passageRankOf(item);
  return rank ? `passage ${rank}` : "passage not found";
}

export function describeRank(item: RankingItem): string {
  if (item.expected_notes.length === 0) return hasRightlyAbstained(item) ? "abstained" : "answered";
  return item.rank === null ? "not found" : `rank ${item.rank}`;
}
