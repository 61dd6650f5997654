import { describeMismatch } from "../../scoring/entities/describe-mismatch.ts";
import type { EntityItem, RankingItem, Result } from "../../scoring/result.ts";

const SHOWN_RESULTS = 5;

/** A row of the table of misses, as the page's script reads it. */
export interface Miss {
  title: string;
  id: string;
  /** What the outcome filter matches, and what the row's badge says. */
  outcome: string;
  badge: string;
  slices: string[];
  expected: string[];
  /** Shown under what was expected, with its middle part marked. */
  excerpt?: [before: string, marked: string, after: string];
  /** What came back: each with its rank, if it has one, and whether it was right. */
  returned: [text: string, rank?: number, isRight?: boolean][];
}

/** Failures first, then the worst ranks. */
export function listMisses(result: Result): Miss[] {
  if (result.task === "entities") return result.items.flatMap(entityMisses);
  const severity = ({ error, rank }: RankingItem): number =>
    error === undefined ? (rank ?? result.k + 1) : result.k + 2;
  return result.items
    .filter(({ rank, metrics }) => rank !== 1 && metrics.abstention_recall !== 1)
    .sort((a, b) => severity(b) - severity(a))
    .map(rankingMiss);
}

function rankingMiss({ id, query, rank, error, expected_notes, results, excerpt, ...item }: RankingItem): Miss {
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
    slices: [
      item.kind && `kind: ${item.kind}`,
      item.language && `language: ${item.language}`,
      ...item.tags.map((tag) => `tag: ${tag}`),
    ].filter((slice) => !!slice) as string[],
    expected: isAnswerable ? expected_notes : ["no result"],
    excerpt: excerpt && [excerpt.before, excerpt.text, excerpt.after],
    returned:
      error === undefined ? ranked.filter(([, place = 0]) => place <= SHOWN_RESULTS || place === rank) : [[error]],
  };
}

function entityMisses({ id, error, language, mismatches }: EntityItem): Miss[] {
  const slices = [`language: ${language}`];
  if (error !== undefined)
    return [{ title: id, id: "", outcome: "error", badge: "error", slices, expected: [], returned: [[error]] }];
  return mismatches.map((mismatch) => {
    const { kind, name, entity_type, line, source: [first, ...rest] = [] } = mismatch;
    return {
      title: name,
      id: "",
      outcome: kind,
      badge: kind,
      slices: [...slices, `entity type: ${entity_type}`],
      expected: [line === undefined ? id : `${id}:${line}`],
      excerpt: first === undefined ? undefined : ["", first, rest.map((text) => `\n${text}`).join("")],
      returned: describeMismatch(mismatch).map((text) => [text]),
    };
  });
}
