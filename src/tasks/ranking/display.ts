import type { Display, Miss } from "../display.ts";
import { describeRank, hasRightlyAbstained, type RankingFields, type RankingItem, slicesOf } from "./results.ts";

const SHOWN_RESULTS = 5;
/** Ranks up to this get a bar each. */
const SINGLE_RANKS = 10;

/** `question` heads the column of what was asked. */
export function rankingDisplay(words: {
  title: string;
  item: string;
  items: string;
  question: string;
}): Display<RankingFields> {
  return {
    title: words.title,
    nouns: { item: words.item, items: words.items, groups: "notes" },
    headlineMetrics: ["ndcg@10", "mrr", "hit@1", "recall@10"],
    describeRun: ({ k }) => [`k = ${k}`],
    distribution: (result) => ({ title: "Rank of the first right answer", bins: countRanks(result) }),
    misses: { meaning: "where the first result was not right", columns: [words.question, "Expected", "Returned"] },
    listMisses,
    toTestCase: (item) => ({ name: `${item.query} (${item.id})`, output: describeRank(item) }),
    listRankings: ({ items }) => items,
  };
}

function countRanks({ items, k }: RankingFields): [string, number][] {
  const ranks = items
    .filter(({ error, expected_notes }) => error === undefined && expected_notes.length > 0)
    .map(({ rank }) => rank);
  const bins: [string, number][] = Array.from({ length: Math.min(k, SINGLE_RANKS) }, (_, index) => [
    String(index + 1),
    ranks.filter((rank) => rank === index + 1).length,
  ]);
  if (k > SINGLE_RANKS) bins.push([`${SINGLE_RANKS + 1}+`, ranks.filter((rank) => (rank ?? 0) > SINGLE_RANKS).length]);
  bins.push(["none", ranks.filter((rank) => rank === null).length]);
  return bins;
}

/** Failures first, then the worst ranks. */
function listMisses({ items, k }: RankingFields): Miss[] {
  const severity = ({ error, rank }: RankingItem): number => (error === undefined ? (rank ?? k + 1) : k + 2);
  return items
    .filter((item) => item.rank !== 1 && !hasRightlyAbstained(item))
    .sort((a, b) => severity(b) - severity(a))
    .map(toMiss);
}

function toMiss(item: RankingItem): Miss {
  const { id, query, rank, error, expected_notes, results, excerpt } = item;
  const isAnswerable = expected_notes.length > 0;
  const outcome =
    error !== undefined ? "error" : rank !== null ? "ranked low" : isAnswerable ? "not found" : "should abstain";
  const ranked = results.map((note, index): Miss["returned"][number] => [
    note,
    index + 1,
    expected_notes.includes(note),
  ]);
  const isElsewhere = excerpt && !expected_notes.includes(excerpt.note);
  return {
    title: query,
    id: isElsewhere ? `in ${excerpt.note} · ${id}` : id,
    outcome,
    badge: rank === null ? outcome : `rank ${rank}`,
    slices: slicesOf(item).map(({ dimension, value }) => `${dimension}: ${value}`),
    expected: isAnswerable ? expected_notes : ["no result"],
    excerpt: excerpt && [excerpt.before, excerpt.text, excerpt.after],
    returned:
      error === undefined ? ranked.filter(([, place = 0]) => place <= SHOWN_RESULTS || place === rank) : [[error]],
  };
}
