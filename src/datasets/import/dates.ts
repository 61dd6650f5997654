// A spreadsheet takes the name of a daily note, such as `2026-03-14`, for a date, and saves it in the local form.
import type { Corpus } from "../../corpus/corpus.ts";

const NUMERIC_DATE = /^(\d{4}|\d\d?)[./-](\d\d?)[./-](\d{4}|\d\d?)$/;
/** A whole year, or a short one as spreadsheets write it. `2.14.25` is a version. */
const HAS_YEAR = /\d{4}|\/\d\d$|^\d\d\D\d\d\D\d\d$/;

type DateParts = [string, string, string];

export function findNamedOrDated(corpus: Corpus, written: string): readonly string[] {
  const parts = NUMERIC_DATE.exec(written)?.slice(1);
  if (!parts || !HAS_YEAR.test(written)) return corpus.findNamed(written);
  // Taken as a path, `14/03/2026` would end in the name of a note for the year.
  const literal = corpus
    .findNamed(written)
    .filter((path) => corpus.nameOf(path) !== parts.at(-1) || path.includes(written));
  if (literal.length > 0) return literal;
  const days = listDays(parts.map((part) => part.padStart(2, "0")) as DateParts, corpus);
  const fits = days.flatMap((day) => corpus.findNamed(day));
  // `01/02/2026` may mean either day, even if only one of them has a note.
  return days.length > 1 && fits.length === 1 ? [] : fits;
}

/** The days that the numbers could mean, as daily notes are named. */
function listDays([first, second, third]: DateParts, corpus: Corpus): string[] {
  if (first.length === 4) return toDays([[first, second, third]]);
  const year = third.padStart(4, "20");
  const yearLast = toDays([
    [year, second, first],
    [year, first, second],
  ]);
  // Few places write a short year first, so that reading only casts doubt on the others, and only if it has a note.
  const yearFirst = third.length === 2 ? toDays([[`20${first}`, second, third]]) : [];
  return [...new Set([...yearLast, ...yearFirst.filter((day) => corpus.findNamed(day).length > 0)])];
}

function toDays(readings: readonly DateParts[]): string[] {
  return readings.filter(([, month]) => Number(month) <= 12).map((day) => day.join("-"));
}
