import { fnv } from "../io/hash.ts";
import { seededRandom, toIndex } from "../io/random.ts";
import { detach, fold } from "../text/fold.ts";
import { splitKeywords } from "../text/keywords.ts";
import type { Locale } from "../text/locales.ts";
import { Script, scriptAt } from "../text/scripts.ts";
import { rangeTokenizer } from "../text/tokenizer.ts";
import { forEachTerm } from "../text/words.ts";
import type { Dialect } from "./dialects/dialect.ts";
import type { Stretch } from "./markdown/hidden-spans.ts";
import { cutMarkup } from "./markdown/plain-text.ts";
import type { StretchList } from "./markdown/stretch-list.ts";
import { stripMarkup } from "./markdown/strip-markup.ts";

const PARAGRAPHS_PER_NOTE = 3;
const PARAGRAPH_DRAWS = 12;
const MIN_PARAGRAPH_LENGTH = 20;
const MAX_PARAGRAPH_LENGTH = 1500;
const MAX_SUBJECT_TERMS = 5;
/** Larger numbers are slow as keys. */
const TERM_HASH_BITS = 30;
/** In a longer note paragraphs share a bit, so that words may seem to stand together where they don't. */
const PARAGRAPH_BITS = 1000;
/** The fewest words of a keyword query. A paragraph with fewer is not kept. */
export const MIN_KEYWORDS = 3;
/** Links name other notes, and the rest is hidden or no prose. Tags, paths and `snake_case` are no words. */
const NOT_OWN_WORDS =
  /\[\[[^[\]]*\]\]|\{\{[^{}]*\}\}|%%[^%]*%%|\$[^$]*\$|\[!\w+\]|&\w+;|^.{0,40}::.*|\b\w+(?:[_/\\@.]\w+)+/gm;

const tokenize = rangeTokenizer(fold, forEachTerm);

export interface Paragraph extends Stretch {
  text: string;
  /** Its words that could be keywords, in order. `unpackWords` reads them. */
  words: string;
}

export interface ParagraphWord {
  text: string;
  /** How often the note has it. */
  count: number;
  /** A bit for each other paragraph of the note that has it, in hexadecimal. */
  others: string;
}

/** The words of a note, small enough to keep for a whole vault. */
export interface Vocabulary {
  /** The words of its title, aliases and short headings, with spaces between. */
  subjects: string;
  /** The distinct runs of Han among its paragraphs' words, likewise. */
  hanWords: string;
  /** A few paragraphs, drawn from anywhere in the note. */
  paragraphs: Iterable<Paragraph>;
}

interface NoteToTally {
  path: string;
  text: string;
  names: readonly string[];
  paragraphs: StretchList;
  locale: Locale;
  dialect: Dialect;
}

interface DrawnParagraph {
  start: number;
  text: string;
  words: { word: string; terms: number[] }[];
}

interface NoteWords {
  vocabulary: Vocabulary;
  /** A hash of each distinct search term in the whole file. The vault's `TermIndex` keeps them, in less memory. */
  terms: Int32Array;
}

/** They are kept in one string, which takes a fifth of the memory that arrays would. */
export function unpackWords({ words }: Paragraph): ParagraphWord[] {
  const parts = words.split(" ");
  const unpacked: ParagraphWord[] = [];
  for (let at = 0; at < parts.length; at += 3)
    unpacked.push({ text: parts[at] as string, count: Number(parts[at + 1]), others: parts[at + 2] as string });
  return unpacked;
}

/** Whether another paragraph of their note has all these words too. */
export function standTogetherElsewhere(words: readonly Pick<ParagraphWord, "others">[]): boolean {
  return words.reduce((common, { others }) => common & BigInt(`0x${others}`), -1n) !== 0n;
}

/** The hashes of the search terms in folded text: one for a word, one for each bigram in Chinese, Japanese or Korean. */
export function hashTerms(text: string): number[] {
  const hashes: number[] = [];
  forEachTerm(text, (start, end) => hashes.push(hashTerm(text, start, end)));
  return hashes;
}

function hashTerm(text: string, start: number, end: number): number {
  return fnv(text, start, end) >>> (32 - TERM_HASH_BITS);
}

/** The search terms of a note's file and name count; paragraphs come from its prose alone. */
export function readVocabulary(note: NoteToTally, seed: string): NoteWords {
  const drawn = drawParagraphs(note, seed);
  const { counts, holders } = tallyTerms(note, drawn);
  const paragraphs: Paragraph[] = [];
  const hanWords = new Set<string>();
  for (const [place, { start, text, words: all }] of drawn.entries()) {
    const words = all.flatMap(({ word, terms }) => {
      const count = terms.reduce((least, term) => Math.min(least, counts.get(term) ?? 0), Infinity);
      const others = terms.reduce((common, term) => common & (holders.get(term) as bigint), ~(1n << BigInt(place)));
      return count > 0 ? [{ word, packed: `${word} ${count} ${others.toString(16)}` }] : [];
    });
    if (words.length < MIN_KEYWORDS) continue;
    for (const { word } of words) if (isHan(word)) hanWords.add(word);
    paragraphs.push({ start, end: start + text.length, text, words: words.map(({ packed }) => packed).join(" ") });
  }
  const subjects = [...new Set(splitKeywords(fold(note.names.filter(isTerse).join("\n")), note.locale))].join(" ");
  return {
    terms: new Int32Array([...counts.keys()]),
    vocabulary: { subjects: detach(subjects), hanWords: [...hanWords].join(" "), paragraphs },
  };
}

function drawParagraphs(note: NoteToTally, seed: string): DrawnParagraph[] {
  const pool = note.paragraphs.filter(
    ({ start, end }) => end - start >= MIN_PARAGRAPH_LENGTH && end - start <= MAX_PARAGRAPH_LENGTH,
  );
  const random = seededRandom(seed);
  const drawn: DrawnParagraph[] = [];
  for (let draw = 0; draw < PARAGRAPH_DRAWS && pool.length > 0 && drawn.length < PARAGRAPHS_PER_NOTE; draw++) {
    const [{ start, end }] = pool.splice(toIndex(random(), pool.length), 1) as [Stretch];
    const text = detach(note.text.slice(start, end).trimEnd());
    const words = paragraphWords(cutMarkup(text, note.dialect), note.locale);
    if (words.length >= MIN_KEYWORDS)
      drawn.push({ start, text, words: words.map((word) => ({ word, terms: hashTerms(word) })) });
  }
  return drawn;
}

/** Counts every term. For a drawn paragraph's term, `holders` has a bit for each paragraph with it, the drawn ones lowest. */
function tallyTerms(
  { path, text, paragraphs }: NoteToTally,
  drawn: readonly DrawnParagraph[],
): { counts: Map<number, number>; holders: Map<number, bigint> } {
  const counts = new Map<number, number>();
  const holders = new Map<number, bigint>();
  for (const { words } of drawn) for (const { terms } of words) for (const term of terms) holders.set(term, 0n);
  function tally(part: string, bit = 0n): void {
    tokenize(part, (folded, start, end) => {
      const term = hashTerm(folded, start, end);
      counts.set(term, (counts.get(term) ?? 0) + 1);
      const known = holders.get(term);
      if (known !== undefined) holders.set(term, known | bit);
    });
  }
  tally(path);
  let [at, index] = [0, 0];
  for (const { start, end } of paragraphs) {
    const place = drawn.findIndex((paragraph) => paragraph.start === start);
    tally(text.slice(at, start));
    tally(text.slice(start, end), 1n << BigInt(place < 0 ? drawn.length + (index++ % PARAGRAPH_BITS) : place));
    at = end;
  }
  tally(text.slice(at));
  return { counts, holders };
}

export function isHan(word: string): boolean {
  return scriptAt(word, 0) === Script.Han;
}

/** A heading that is a whole sentence is full of words that name no subject. */
function isTerse(name: string): boolean {
  let count = 0;
  forEachTerm(name, () => count++);
  return count <= MAX_SUBJECT_TERMS;
}

function paragraphWords(markdown: string, locale: Locale): string[] {
  return [...new Set(splitKeywords(fold(stripMarkup(markdown).replace(NOT_OWN_WORDS, " ")), locale))];
}
