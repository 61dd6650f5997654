import { only } from "../../io/collections.ts";
import type { QueryRecord } from "../../tasks/search/records.ts";
import type { Question } from "./questions.ts";

/** No generator makes it, so like any hand-written record it counts as `natural`. */
export const IMPORTED_KIND = "imported";

/**
 * A question is labelled only if every one of its answers was found. With one left out, a system that returned that
 * note would be marked wrong.
 */
export function toRecord({ query, answers, tags, isUnanswerable }: Question, id: string): QueryRecord {
  const grades = new Map<string, number>();
  for (const { fits, grade } of answers) {
    const note = only(fits);
    if (note !== undefined) grades.set(note, Math.max(grade, grades.get(note) ?? grade));
  }
  const expected = [...grades].filter(([, grade]) => grade > 0).map(([note]) => note);
  const rest = { kind: IMPORTED_KIND, tags: tags.length > 0 ? tags : undefined };
  if (isUnanswerable && answers.length === 0) return { id, query, answerable: false, expected_notes: [], ...rest };
  if (expected.length === 0 || answers.some(({ fits }) => fits.length !== 1)) {
    const given = [...new Set(answers.filter(({ grade }) => grade > 0).map(({ written }) => written))];
    return {
      id,
      query,
      expected_notes: [],
      unlabelled: true,
      given_answers: given.length > 0 ? given : undefined,
      ...rest,
    };
  }
  const isGraded = [...grades.values()].some((grade) => grade !== 1);
  return { id, query, expected_notes: expected, relevance: isGraded ? Object.fromEntries(grades) : undefined, ...rest };
}
