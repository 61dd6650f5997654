// In a transcript, what was said follows a time and perhaps a name. Those go with a sentence's cut, and are no part of its query.

const TIME = String.raw`\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?`;
/** It may link to that place in the recording. */
const BRACKETED_TIME = String.raw`(?:\[${TIME}\](?:\([^\s()]*\))?|\(${TIME}\))`;
const NAME = String.raw`\p{Lu}[\p{L}.'’-]{0,30}(?: (?:\p{Lu}[\p{L}.'’-]{0,30}|\d{1,2})){0,3}`;
const BOLD = String.raw`(?:\*\*)?`;
const LABELS = [
  // `[00:01:10] Name:`
  `${BOLD}${BRACKETED_TIME}${BOLD}(?: [-–—])?(?: ${BOLD}${NAME}(?:${BOLD}:|:${BOLD}))?`,
  // `Name (00:01:10):`
  `${BOLD}${NAME}${BOLD} ${BRACKETED_TIME}(?:${BOLD}:|:${BOLD})`,
  // `Name  1:10`, on a line of its own.
  String.raw`${BOLD}${NAME}${BOLD} {2,}${TIME}(?= *[\r\n])`,
];

/** With the space after it. */
export const TRANSCRIPT_LABEL = new RegExp(String.raw`^(?:${LABELS.join("|")})\s+`, "u");
