const MONTH_NAME = String.raw`(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`;
const YEAR = String.raw`(?:19|20|21)\d\d`;
const MONTH = "(?:0?[1-9]|1[0-2])";
const DAY = String.raw`(?:0?[1-9]|[12]\d|3[01])`;
const WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)(?:s|r|rs)?(?:day|nesday|urday)?|(?:星期|周|週).|.曜日|.요일)";

const DATES = [
  `${YEAR}[-_./ ]${MONTH}[-_./ ]${DAY}`,
  String.raw`${YEAR}[-_](?:0[1-9]|1[0-2]|w\d\d?|q[1-4])`,
  String.raw`${YEAR}(?:0[1-9]|1[0-2])[0-3]\d`,
  `${YEAR}[年년] ?${MONTH}[月월](?: ?${DAY}[日일])?`,
  `${DAY}[-_./]${DAY}[-_./]${YEAR}`,
  `${MONTH_NAME} ${DAY}(?:st|nd|rd|th)?,? ${YEAR}`,
  `${DAY}(?:st|nd|rd|th)? ${MONTH_NAME},? ${YEAR}`,
];
const TIME = String.raw`[-_ t]?\d\d[-:.]?\d\d(?:[-:.]?\d\d)?`;

const DATE_TITLE = new RegExp(
  `^(?:${WEEKDAY},? )?(?:${DATES.join("|")})(?:${TIME})?(?:[-_, ]*[(（]?${WEEKDAY}[)）]?)?$`,
  "i",
);

/** Whether a title or file name is a date and nothing else, as a journal's are. */
export function isDate(name: string): boolean {
  return name.length < 60 && /\d{4}/.test(name) && DATE_TITLE.test(name);
}
