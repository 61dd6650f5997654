import { passageMrr } from "../../metrics/ranking/passages.ts";
import { detectLocale, isAllLatin } from "../../text/detect-language.ts";
import { builtInLocales, ENGLISH } from "../../text/locales.ts";
import type { Answer, Display, ItemRow, Row } from "../display.ts";
import {
  describePassageRank,
  describeRank,
  hasRightlyAbstained,
  isRightAtOnce,
  type RankingFields,
  type RankingItem,
  SHOWN_RESULTS,
} from "./results.ts";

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
  const rowOf = (item: RankingItem): Row => ({ origin: words.originOf?.(item), ...toRow(item) });
  return {
    title: words.title,
    nouns: { item: words.item, items: words.items, group: "note", groups: "notes", units: words.items },
    headlineMetrics: ["ndcg@10", "mrr", "hit@1", "recall@10", passageMrr.name],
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
    .filter((item) => item.error === undefined && !isRightAtOnce(item) && !hasRightlyAbstained(item))
    .sort((a, b) => (b.rank ?? k + 1) - (a.rank ?? k + 1));
}

function toAnswer(item: RankingItem): Answer {
  const results = listResults(item);
  const firstRight = results.findIndex(([, , isRight]) => isRight);
  const returned = results.filter((_, index) => index < SHOWN_RESULTS || index === firstRight);
  const tone = isRightAtOnce(item) || hasRightlyAbstained(item) ? "good" : item.rank === null ? "bad" : "warn";
  const badge = isWrongPassage(item) ? describePassageRank(item) : describeRank(item);
  return { badge, tone, returned, omitted: results.length - returned.length };
}

function isWrongPassage(item: RankingItem): boolean {
  return item.rank === 1 && !isRightAtOnce(item);
}

function toRow(item: RankingItem): Row {
  const { id, query, rank, expected_notes, excerpt } = item;
  const isAnswerable = expected_notes.length > 0;
  const miss = isAnswerable ? "not found" : "should abstain";
  const outcome = rank === null ? miss : isWrongPassage(item) ? "wrong passage" : "ranked low";
  const { badge, ...answer } = toAnswer(item);
  return {
    title: query,
    id,
    outcome,
    badge: rank === null ? miss : badge,
    subjects: expected_notes,
    expected: isAnswerable ? expected_notes : ["no result"],
    excerpt: excerpt && [excerpt.before, excerpt.text, excerpt.after],
    language: languageOf(item),
    ...answer,
  };
}

/** The passages, if the system gave any. One is right by its note where no span is expected. */
function listResults({ results, passages, expected_notes }: RankingItem): Row["returned"] {
  if (!passages) return results.map((note, index) => [note, index + 1, expected_notes.includes(note)]);
  return passages.map(({ note, start, is_expected, opening }, index) => [
    note,
    index + 1,
    is_expected ?? expected_notes.includes(note),
    start === undefined && is_expected === false ? "(not found in the note)" : opening,
  ]);
}

/** A browser picks the shapes of Han characters by it, and a screen reader its voice. */
function languageOf({ language = "", query, excerpt }: RankingItem): string {
  if (LANGUAGE_TAG.test(language)) return language.replaceAll("_", "-");
  const text = [query, excerpt?.before, excerpt?.after].join(" ");
  const detected = detectLocale(text, builtInLocales()).locale.language;
  // English is also what is left for a script that no locale has.
  return detected === ENGLISH && !isAllLatin(text) ? "" : detected;
}
