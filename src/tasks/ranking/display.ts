import { detectLocale, isAllLatin } from "../../text/detect-language.ts";
import { builtInLocales, ENGLISH } from "../../text/locales.ts";
import type { Answer, Display, ItemRow, Row } from "../display.ts";
import { describeRank, hasRightlyAbstained, type RankingFields, type RankingItem } from "./results.ts";

const SHOWN_RESULTS = 5;
/** Ranks up to this get a bar each. */
const SINGLE_RANKS = 10;
const LANGUAGE_TAG = /^[a-z]{2,3}(?:[-_][a-z\d]{2,8})*$/i;

interface RankingWords {
  title: string;
  item: string;
  items: string;
  /** Heads the column of what was asked. */
  question: string;
  /** The note that an item is asked from, if any. */
  originOf?(item: RankingItem): string;
}

export function rankingDisplay(words: RankingWords): Display<RankingFields> {
  const rowOf = (item: RankingItem): Row => ({ ...toRow(item), origin: words.originOf?.(item) });
  return {
    title: words.title,
    nouns: { item: words.item, items: words.items, group: "note", groups: "notes", units: words.items },
    headlineMetrics: ["ndcg@10", "mrr", "hit@1", "recall@10"],
    describeRun: ({ k }) => [`k = ${k}`],
    distribution: (result) => ({ title: "Rank of the first right answer", bins: countRanks(result) }),
    rows: { columns: [words.question, "Expected", "Returned"], subject: "Expected note" },
    toRow: rowOf,
    toAnswer,
    missMeaning: "where the first result was not right",
    listMisses: (result) => findMisses(result).map((item): ItemRow => ({ item, row: rowOf(item) })),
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

/** The worst ranks first. */
function findMisses({ items, k }: RankingFields): RankingItem[] {
  return items
    .filter((item) => item.error === undefined && item.rank !== 1 && !hasRightlyAbstained(item))
    .sort((a, b) => (b.rank ?? k + 1) - (a.rank ?? k + 1));
}

function toAnswer(item: RankingItem): Answer {
  const { rank, expected_notes, results } = item;
  const returned = results
    .map((note, index): Row["returned"][number] => [note, index + 1, expected_notes.includes(note)])
    .filter(([, place = 0]) => place <= SHOWN_RESULTS || place === rank);
  const tone = rank === 1 || hasRightlyAbstained(item) ? "good" : rank === null ? "bad" : "warn";
  return { badge: describeRank(item), tone, returned, omitted: results.length - returned.length };
}

function toRow(item: RankingItem): Row {
  const { id, query, rank, expected_notes, excerpt } = item;
  const isAnswerable = expected_notes.length > 0;
  const outcome = rank !== null ? "ranked low" : isAnswerable ? "not found" : "should abstain";
  return {
    ...toAnswer(item),
    title: query,
    id,
    outcome,
    badge: rank === null ? outcome : `rank ${rank}`,
    subjects: expected_notes,
    expected: isAnswerable ? expected_notes : ["no result"],
    excerpt: excerpt && [excerpt.before, excerpt.text, excerpt.after],
    language: languageOf(item),
  };
}

/** A browser picks the shapes of Han characters by it, and a screen reader its voice. */
function languageOf({ language = "", query, excerpt }: RankingItem): string {
  if (LANGUAGE_TAG.test(language)) return language.replaceAll("_", "-");
  const text = [query, excerpt?.before, excerpt?.after].join(" ");
  const detected = detectLocale(text, builtInLocales()).language;
  // English is also what is left for a script that no locale has.
  return detected === ENGLISH && !isAllLatin(text) ? "" : detected;
}
