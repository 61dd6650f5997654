// The sentence with which a docstring says what its entity is for.

import type { DocStyle } from "../../code/documentation.ts";
import { lazy } from "../../io/collections.ts";
import { builtInLocales, ENGLISH, isListed, type Locale } from "../../text/locales.ts";
import { splitSentences } from "../../text/sentences.ts";
import { REMARK } from "./boilerplate.ts";

/** No opening sentence needs more of its docstring than this. */
const OPENING_LENGTH = 3000;
/** Nobody wraps comments narrower than this, so a shorter line was ended on purpose. */
const NARROWEST_WRAP = 50;

const PARAGRAPH_END = /\n\s*(?:\n|@\w|:(?:param|returns?)\b)/;

const SECTION_NAMES =
  "args|arguments|attributes|author|examples?|inputs?|keyword arg(?:ument)?s|kwargs|notes?|outputs?|" +
  "param(?:eter)?s?|raises|returns?|see(?: also)?|throws|usage|yields";

/** Lines that are no prose, and so end the paragraph above them. */
const NO_PROSE = [
  /^@\w/,
  // A reStructuredText field or directive, and a doctest.
  /^(?::\w[^:]{0,80}:|:(?:param|returns?|type|rtype)\b|\.\. |>>>)/,
  new RegExp(`^(?:${SECTION_NAMES})\\s*(?:[:：]|$)`, "i"),
  /^(?:参数|返回值?|引数|戻り値)\s*[:：]/,
  // An item of a list, a heading, a code fence, a row of a table, and a rule.
  /^(?:[-*+•] |\d\d?[.)] |#{1,6} |```|~~~|\||[-=~^*#_]{3,}$)/,
  // An admonition, and a banner: `!!! note` and `=== Parsing ===`.
  /^(?:(?:!!!|\?\?\?\+?|:::+) ?[\w{]|> ?\[!)/,
  /^([-=~*#/])\1{2,} .* \1{3,}$/,
  // A word to a linter or a generator: `+k8s:openapi-gen=true`, `nolint:funlen` or `eslint-disable`.
  /^(?:\+[a-z][\w.-]*(?:[:=]|$)|[a-z]+:(?:ignore|disable)|swagger:|#?no(?:lint|sec)\b|eslint-(?:dis|en)able|(?:istanbul|c8|v8) ignore\b)/,
  // A parameter and its meaning: `size -- how many` or `size (int): how many`.
  /^\*{0,2}[a-z_]\w*(?: -- | : | \([^()]{1,40}\): )/,
];
/** What a template puts before the sentence. */
const LABEL = /^\s*(?:[@\\]brief\b|(?:description|summary|purpose|(?:功能)?(?:描述|说明))\s?[:：])/i;
const LINTER_COMMENT = /(?<=\S) +# (?:noqa|pylint:|type:|pragma:).*/;
/** Extension modules and older libraries open with a call: `pack(items, size) -> list`. */
const SIGNATURE = /^[\w.]+\(.*\)(?:\s*(?:-+>|=>|<==>).*)?[:;]?$/;
/** The same, where the sentence follows on its line: `pack(items) -- put them in a box`. */
const CALL_BEFORE_SENTENCE = /^[\w.]+\([^()]*\)(?: -> \S+)?(?::| --?) /;

/** A small letter that ends a sentence. The letters of `e. g.` and `z. B.` don't. */
const SHORT_LAST_WORD = /(?<=\S[ '’]-?)(?<!\b[a-z]\. )[a-z](?=\. (?!\d|\w\w?\. ))/g;
/** As in `0`, `n-1` or `UTF-8`. */
const LAST_NUMBER = /(?<=\S[ '’]-?|\w[-+*/^=])\d\d?(?=\. (?:[A-Z][a-z ]|[\u3040-\u9fff]))/g;
/** A word's last character, before a full stop and a word with a capital. After `e.g.`, an example may have one. */
const STOP_BEFORE_WORD = /\w(?<!\b(?:e\.?g|i\.?e|cf|vs))(?=\. (\p{Lu}\p{Ll}*) )/gu;
/** Abbreviations in other prose, and names in code. */
const SHORT_NAME = /\b(?:abs|dec|env|eq|etc|ex|fig|gen|inc|ms|refs?|resp|rev|sec|sep|vol)(?=\. [A-Z][a-z]+ )/g;
const SMALL_OPENING_LETTER = /(?<=(?:\w\w|[_)\]'"])\. [^\w\s]{0,8})[a-z]/g;
const ADDRESS_ALONE = /^<?https?:\/\/\S+$/;
const LEADS_TO_ADDRESS = /^(?:see|visit|via|per|using|like)$|[见考看照]$/i;
/** How a sentence can end in Chinese or Japanese: with a noun or a verb's last form, and not with a particle. */
const UNSPACED_END = /(?![的和或与及把将])[うくすつぶむるただいか\u30a1-\u30fc\u3400-\u9fff]$/;
const LAST_WORD = /[\p{L}\p{N}_]+(?=[)\]'"]*$)/u;
/** What leads to a list or an example, and is no part of the query. */
const LEAD_IN = /(?:[，,] ?(?:例如|比如|如|[^，,]{0,8}如下))?[ :：,;，]*$/;
/** No sentence ends with these. */
const LOOSE_END =
  /[ (](?:an?|the|and|or|(?<=\b(?:an?|the) \w+ |, )(?:that|which)|such (?:as|that)|(?:defined|given) (?:as|by)|the following|e\.g\.|i\.e\.)[ :,]*$/;

/** At most how much longer these lines of the first paragraph were with their markup. */
type MarkupLength = (...lines: string[]) => number;

/** The opening sentence of a docstring in plain text, on one line. Empty if it opens with no prose, or with half a sentence. */
export function openingSentence(docstring: string, style: DocStyle): string {
  const written = docstring.slice(0, OPENING_LENGTH);
  const inParagraph = lazy(() => {
    const [paragraph = ""] = written.split(PARAGRAPH_END, 1);
    return paragraph.length - style.plainText(paragraph).length;
  });
  const writtenLines = lazy(() => written.split("\n").map((line) => line.trim()));
  const markupLength: MarkupLength = (...lines) =>
    lines.every((line) => writtenLines().includes(line)) ? 0 : inParagraph();
  const lines = joinLines(openingLines(style.plainText(written).replace(LABEL, ""), markupLength));
  const paragraph = REMARK.test(lines) ? lines : lines.replace(CALL_BEFORE_SENTENCE, "");
  const [first] = splitSentences(withNamesAsWords(paragraph));
  const sentence = paragraph.slice(first?.start, first?.end);
  return isUnfinished(sentence) ? "" : sentence.replace(LEAD_IN, "");
}

/** As `Works the same as:` is without the code below it. With no colon, `the file to write to` is whole. */
function isUnfinished(sentence: string): boolean {
  const beforeColon = / ([a-z]+) ?:+$/.exec(sentence)?.[1];
  return LOOSE_END.test(sentence) || beforeColon === "like" || (beforeColon !== undefined && isCommonWord(beforeColon));
}

/**
 * About code, a sentence may open with a name in small letters, or end in `n`, `T` or `-1`. In other prose either
 * would mean that the full stop ends no sentence. This hides both, and moves nothing.
 */
function withNamesAsWords(paragraph: string): string {
  const hide = ({ length }: string): string => "_".repeat(length);
  return paragraph
    .replace(SHORT_LAST_WORD, hide)
    .replace(LAST_NUMBER, hide)
    .replace(SHORT_NAME, hide)
    .replace(STOP_BEFORE_WORD, (last, next: string) => (isCommonWord(next) ? "_" : last))
    .replace(SMALL_OPENING_LETTER, (letter) => letter.toUpperCase());
}

function openingLines(text: string, markupLength: MarkupLength): string[] {
  const lines: string[] = [];
  const all = text.split("\n").map((written) => written.replace(LINTER_COMMENT, "").trim());
  for (const [index, line] of all.entries()) {
    const previous = lines.at(-1);
    if (previous === undefined && (line === "" || (SIGNATURE.test(line) && !REMARK.test(line)))) continue;
    if (line === "" || (NO_PROSE.some((pattern) => pattern.test(line)) && !goesOn(line, previous))) break;
    if (previous !== undefined && (/^(?:todo|fixme)\b/i.test(line) || startsAfresh(line, previous, markupLength)))
      break;
    if (previous !== undefined && isReference(line, previous, all[index + 1])) break;
    lines.push(line);
  }
  return lines;
}

/** A full line may be wrapped before a word that only looks like a section, a parameter or a tag. */
function goesOn(line: string, previous = ""): boolean {
  const lastWord = /[A-Za-z]+$/.exec(previous)?.[0];
  if (lastWord === undefined || previous.length < NARROWEST_WRAP || /^\w+:$/.test(line)) return false;
  return /^[a-z]/.test(line) || (/^@[A-Z_]/.test(line) && isCommonWord(lastWord));
}

/** Many authors end a summary with a line break and no full stop. The next word then has a capital, and would have fit. */
function startsAfresh(line: string, previous: string, markupLength: MarkupLength): boolean {
  // These have no capitals, and could have been wrapped anywhere.
  if (UNSPACED_END.test(previous) && widthOf(previous) + markupLength(previous, line) < NARROWEST_WRAP) return true;
  const word = /^\p{Lu}\p{Ll}*(?=[ ,:]|$)/u.exec(line)?.[0];
  const lastWord = LAST_WORD.exec(previous)?.[0];
  if (word === undefined || lastWord === undefined) return false;
  if (isCommonWord(word) && word.length > 1) return true;
  const room = NARROWEST_WRAP - previous.length - word.length;
  // A line that a link had filled only looks short.
  return !isCommonWord(lastWord) && room > 0 && room > markupLength(previous, line);
}

/** An address never fits on the line before it, so only the words around it tell if it is part of the sentence. */
function isReference(line: string, previous: string, next = ""): boolean {
  if (!ADDRESS_ALONE.test(line) || /^\p{Ll}+ /u.test(next)) return false;
  const lastWord = LAST_WORD.exec(previous)?.[0];
  return lastWord !== undefined && !isCommonWord(lastWord) && !LEADS_TO_ADDRESS.test(lastWord);
}

function widthOf(line: string): number {
  return line.length + (line.match(/[\u3000-\u9fff\uff00-\uff60]/g)?.length ?? 0);
}

/** A name has a capital anywhere, but such a word as `The` or `If` only at the start of a sentence. */
function isCommonWord(word: string): boolean {
  return isListed(word.toLowerCase(), builtInLocales().get(ENGLISH) as Locale, "commonWords");
}

/** Chinese and Japanese are wrapped between any two characters, with no space. */
function joinLines(lines: readonly string[]): string {
  return lines
    .join("\n")
    .replace(/(?<=[\u3000-\u30ff\u3400-\u9fff\uff00-\uff65])\n(?=[\u3000-\u30ff\u3400-\u9fff\uff00-\uff65])/g, "")
    .replace(/\s+/g, " ");
}
