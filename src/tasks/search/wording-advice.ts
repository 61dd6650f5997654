import { title } from "../../kinds/title.ts";
import { formatCount } from "../../text/counts.ts";
import type { RankingFields } from "../ranking/results.ts";

const MIN_QUERIES = 10;
/** A sound engine finds nearly every title. */
const SUSPECT_SHARE = 1 / 3;
const ENDS_AS_SENTENCE = /[?？.。]$/;

/** An engine that wants every word fails on "What is", and a gate can't guard the notes that its baseline misses. */
export function adviseOnWording({ items }: RankingFields): string[] {
  const asked = items.filter(({ kind, query, error }) => kind === title.name && !error && ENDS_AS_SENTENCE.test(query));
  const missed = asked.filter(({ rank }) => rank === null).length;
  if (asked.length < MIN_QUERIES || missed <= asked.length * SUSPECT_SHARE) return [];
  return [
    `It missed ${formatCount(missed)} of the ${formatCount(asked.length)} titles that were asked as questions, and a gate can't guard what its baseline misses. If its index is whole and it needs every word of a query, generate the queries with --wording bare.`,
  ];
}
