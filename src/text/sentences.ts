// Finds where sentences end, by rules of its own: `Intl.Segmenter` differs between Node versions. Where a mark may or
// may not end a sentence, it doesn't. Two sentences taken for one are still whole, and half of one is not.
import { Script, scriptAt, scriptOfUnit, unpack } from "./scripts.ts";
import { forEachRun } from "./words.ts";

export interface Sentence {
  start: number;
  /** After its closing mark, and any quote, bracket or emphasis that closes with it. */
  end: number;
  /** False for text that stops without such a mark, as a heading or the line before a list does. */
  isClosed: boolean;
}

/** The dots that lead to a page's number in a table of contents. */
export const DOT_LEADER = /(?:\. ?){6}[ *_]{0,3}\d/;

const OPENING_BRACKETS = "([“„«（「『【《";
const BRACKETS = `${OPENING_BRACKETS})]”»）」』】》`;
/** German closes a quote with a mark that opens one elsewhere. */
const GERMAN_QUOTES = ["„“", "»«"];
const GERMAN_GUILLEMET = /(?<!\S)»\p{L}/uy;
const MARKS = /[.?!…。？！．؟।]+|[([“„«（「『【《)\]”»）」』】》]/g;
/** What belongs to the sentence before it. French sets its closing quote after a space. */
const TRAILING = /(?:["'’“”»«)\]）」』】》*_~]|==|[ \u00a0\u202f]»){0,8}/y;
const SPACE = /\s*/y;
/** These need no space after them. */
const FULL_WIDTH = /[。？！．]/;
const NEXT_LETTER = /\s+[^\p{L}\p{N}\s]{0,8}([\p{L}\p{N}])/uy;
/** Code, a link or a name in bold may open a sentence with a small letter. */
const MARKED_WORD = /\s+(?:[`[]|\*\*)/y;
const FIRST_LETTER = /[^\p{L}]{0,8}(\p{L})/uy;
/** A bracket that is still open so much later was never meant to close. */
const MAX_BRACKET_LENGTH = 400;
const MAX_ABBREVIATION_LENGTH = 12;
/** Words in their own right, and abbreviations before a number: `max. 20`, `chap. 4`, `gem. § 6`. */
const BEFORE_NUMBER = /\b(?:art|cap|ch|chap|dez|gem|mar|max|min|mind|okt|par|para|sect|std|tab|thm)$/i;
const NUMBER = /\s+(?:§\s?|Art\. )?\d/y;
/** A number of three digits is mostly a value, and an ordinal only after a German article, as in `das 100. Fest`. */
const LARGE_ORDINAL = /\b(?:d(?:as|e[mnrs]|ie)|[ai]m|zu[mr]|(?:ihr|sein)(?:e[mnrs]?)?) \d{3}$/i;
/** In Japanese, these quote what comes before them. */
const QUOTATIVE = /と(?:い[うっわ]|[\p{sc=Han}、])|って/uy;
const BEYOND_PLAIN_LATIN = /[\u02b0-\u200d\u2070-\uffff]/;

const ABBREVIATIONS = new Set(
  [
    "aka al approx ca cf co corp dept dr eg eq eqs esp etc fig figs ft gen ie inc incl jr lt ltd mr mrs ms mt no nos pp prof",
    "ref refs resp rev sec sq sr st viz vol vs wrt jan feb apr jun jul aug sep sept oct nov dec",
    "abb abs abschn anm bspw bzgl bzw engl evtl exkl ggf inkl kap mio mrd nr sog usw vgl zb zzgl",
    "aprox av avda dra ee ej env ex ing lic mlle mme núm pág profa sra srta ste ud uds",
    "англ гг гл др им млн млрд напр пр проф рис руб св см ср ст стр табл тыс ул",
  ].flatMap((line) => line.split(" ")),
);

/** The sentences of one paragraph, in order, without the white space between them. */
export function splitSentences(text: string): Sentence[] {
  const sentences: Sentence[] = [];
  const lastEnd = text.trimEnd().length;
  let start = skipSpace(text, 0);
  let opened: number[] = [];
  // Unlike `matchAll`, this makes no new pattern for each paragraph.
  for (let found = execAt(MARKS, text, 0); found; found = MARKS.exec(text)) {
    const { index, 0: mark } = found;
    if (index < start) continue;
    if (BRACKETS.includes(mark)) trackBracket(opened, text, index);
    else {
      const trailing = execAt(TRAILING, text, index + mark.length)?.[0] ?? "";
      const end = index + mark.length + trailing.length;
      const stillOpen = opened.length && opened.length - (trailing.match(/[)\]“”»«）」』】》]/g)?.length ?? 0);
      const isInBrackets = stillOpen > 0 && index - (opened[stillOpen - 1] as number) < MAX_BRACKET_LENGTH;
      if (end < lastEnd && (isInBrackets || !endsSentence(text, { start, index, mark, end }))) continue;
      sentences.push({ start, end, isClosed: true });
      start = skipSpace(text, end);
      opened = [];
    }
  }
  if (start < lastEnd) sentences.push({ start, end: lastEnd, isClosed: false });
  return sentences;
}

/** Adds the place of a bracket or quote to those that are `opened`, or takes off the one that it closes. */
function trackBracket(opened: number[], text: string, index: number): void {
  const mark = text.charAt(index);
  const innermost = opened.length > 0 ? text.charAt(opened.at(-1) as number) : "";
  const opens = OPENING_BRACKETS.includes(mark) || (innermost !== "«" && execAt(GERMAN_GUILLEMET, text, index));
  if (opens && !GERMAN_QUOTES.includes(innermost + mark)) opened.push(index);
  else opened.pop();
}

/** `mark` stands at `index`, in a sentence that would reach from `start` to `end`. */
function endsSentence(
  text: string,
  { start, index, mark, end }: { start: number; index: number; mark: string; end: number },
): boolean {
  const isBetweenCharacters = scriptAt(text, index - 1) >= Script.Han && scriptAt(text, end) >= Script.Han;
  if (FULL_WIDTH.test(mark) || (isBetweenCharacters && /^[?!]/.test(mark))) {
    // In `「行く。」と言った` and `なぜ？という` the sentence goes on after the quote, and `３．５` is a number.
    const isQuoted = end > index + mark.length || (/[？！?!]/.test(mark) && execAt(QUOTATIVE, text, end));
    const goesOn = isQuoted && scriptAt(text, end) === Script.Hiragana;
    return !goesOn && !(mark === "．" && scriptAt(text, end) === Script.Digit);
  }
  if (!/\s/.test(text.charAt(end))) return false;
  const before = text.slice(Math.max(start, index - MAX_ABBREVIATION_LENGTH), index);
  if (mark === "." && (isAbbreviated(before) || (execAt(NUMBER, text, index + 1) && BEFORE_NUMBER.test(before))))
    return false;
  if (!/\p{Ll}/u.test(execAt(NEXT_LETTER, text, end)?.[1] ?? "")) return true;
  if (mark === "." && end === index + 1 && execAt(MARKED_WORD, text, end)) return true;
  // Any other small letter opens the next sentence only where the author uses no capitals, which code doesn't show.
  if (text[start] === "`" && end > index + 1) return false;
  return mark.length === 1 && mark !== "…" && !/\p{Lu}/u.test(execAt(FIRST_LETTER, text, start)?.[1] ?? "");
}

/** Whether a full stop after this text may belong to its last word: `Dr`, an initial, `e.g`, or an ordinal as in `3. Mai`. */
function isAbbreviated(before: string): boolean {
  // The last letter of "isn't" is no initial.
  const word = /(?:\p{L}['’](?=\p{Ll}))?[\p{L}\p{N}.]*$/u.exec(before.replaceAll("\\", ""))?.[0] ?? "";
  if (word.length === 3 && LARGE_ORDINAL.test(before)) return true;
  return ABBREVIATIONS.has(word.toLowerCase()) || /^(?:\p{Cased}{1,2}\.)*\p{Cased}$|^\d\d?$/u.test(word);
}

function skipSpace(text: string, from: number): number {
  return from + (execAt(SPACE, text, from)?.[0].length ?? 0);
}

function execAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** About how many words a text has. Where words aren't spaced, as in Chinese and Japanese, two characters count as one. */
export function countWords(text: string): number {
  if (!BEYOND_PLAIN_LATIN.test(text)) return countLatinWords(text);
  let count = 0;
  forEachRun(text, (start, end, hasBigrams) => {
    const isUnspaced = hasBigrams && scriptAt(text, start) !== Script.Hangul;
    count += isUnspaced ? Math.ceil((end - start) / 2) : 1;
  });
  return count;
}

/** Without marks or other scripts, a word begins wherever a letter follows something else. */
function countLatinWords(text: string): number {
  const units = unpack(text);
  const { None } = Script;
  let count = 0;
  for (let at = 0, wasLetter = 0, { length } = text; at < length; at++) {
    const isLetter = (None - scriptOfUnit(units[at] as number, text, at)) >>> 31;
    count += isLetter & ~wasLetter;
    wasLetter = isLetter;
  }
  return count;
}
