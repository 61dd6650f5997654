import { only } from "../../io/collections.ts";
import type { QueryRecord } from "../../tasks/search/records.ts";
import type { Answer } from "./answers.ts";
import type { Question } from "./questions.ts";

/** No generator makes it, so like any hand-written record it counts as `natural`. */
export const IMPORTED_KIND = "imported";

/**
 * A question is labelled only if every one of its answers was found. With one left out, a system that returned that
 * note would be marked wrong.
 */
export function toRecord({ query, answers, tags, isUnanswerable }: Question, id: string): QueryRecord {
  const grades = highestGrades(answers, ({ fits }) => only(fits));
  const expected = [...grades].filter(([, grade]) => grade > 0).map(([note]) => note);
  const rest = { kind: IMPORTED_KIND, tags: tags.length > 0 ? tags : undefined };
  // Beside such a mark, people write "N/A" or a few words for the answer.
  if (isUnanswerable && answers.every(({ fits, grade }) => fits.length === 0 || grade <= 0))
    return { id, query, answerable: false, expected_notes: [], ...rest };
  if (expected.length === 0 || answers.some(({ fits }) => fits.length !== 1)) {
    const given = [...new Set(answers.filter(({ grade }) => grade > 0).map(({ written }) => written))];
    return {
      id,
      query,
      expected_notes: [],
      unlabelled: true,
      given_answers: given.length > 0 ? given : undefined,
      given_grades: answers.some(({ grade }) => grade !== 1)
        ? Object.fromEntries(highestGrades(answers, ({ written }) => written))
        : undefined,
      ...rest,
    };
  }
  const isGraded = [...grades.values()].some((grade) => grade !== 1);
  return { id, query, expected_notes: expected, relevance: isGraded ? Object.fromEntries(grades) : undefined, ...rest };
}

function highestGrades(
  answers: Question["answers"],
  keyOf: (answer: Answer) => string | undefined,
): Map<string, number> {
  const grades = new Map<string, number>();
  for (const answer of answers) {
    const key = keyOf(answer);
    if (key !== undefined) grades.set(key, Math.max(answer.grade, grades.get(key) ?? answer.grade));
  }
  return grades;
}
