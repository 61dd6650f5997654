import type { Title } from "../../notes/titles.ts";
import { isDate } from "./date-title.ts";

const IDS = [
  // A timestamp, with the suffix that tells apart the notes of one minute.
  String.raw`\d{9,}[a-z]?`,
  String.raw`\d{8}[-_t]\d{4,6}`,
  // A hash or a UUID.
  String.raw`(?=.*\d)[\da-f]{12,}`,
  String.raw`[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}`,
  // Random letters and digits, which change from one to the other more often than any name's do.
  String.raw`(?=(?:[a-z]*\d+[a-z]){3})[\da-z]{16,32}`,
];
const ID = new RegExp(`^(?:${IDS.join("|")})$`, "i");
/** Any number names a file, as `page_034` does, but not a year, and an author who typed `404` as a title meant it. */
const SERIAL_NUMBER = /^(?:(?:page|slide|chunk)[-_ ]?|(?!(?:19|20)\d\d$))\d+$/i;

/** Whether a title is an id and nothing else, so that nobody would search for it. */
export function isIdTitle({ title, titleSource }: Title): boolean {
  if (title.length > 64 || !/\d/.test(title)) return false;
  return ID.test(title) || (titleSource === "name" && SERIAL_NUMBER.test(title) && !isDate(title));
}
