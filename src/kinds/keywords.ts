import type { Document } from "../corpus/corpus.ts";
import { findByText, type Range } from "../corpus/spans.ts";
import { only, Tally } from "../io/collections.ts";
import { seededRandom } from "../io/random.ts";
import type { NoteFacts } from "../notes/facts.ts";
import type { TermIndex } from "../notes/term-index.ts";
import {
  hashTerms,
  isHan,
  MIN_KEYWORDS,
  type Paragraph,
  type ParagraphWord,
  standTogetherElsewhere,
  unpackWords,
} from "../notes/vocabulary.ts";
import { fold } from "../text/fold.ts";
import { TermTable } from "../text/term-table.ts";
import { splitTerms } from "../text/words.ts";
import { bareQuery, type Candidate, type Proposer, type QueryKind, type VaultContext } from "./kind.ts";

const MAX_KEYWORDS = 4;
const NEIGHBOURS = 4;
const STEM_LENGTH = 6;
const DRAWS_PER_PARAGRAPH = 4;
/** The rarest word's notes are looked through to prove a query unique. This bound keeps that linear. */
const MAX_FREQUENCY = 300;
/** In a smaller vault most words are in one note only, and can't be done without. */
const MIN_NOTES_TO_BE_CHOOSY = 50;

interface Word extends Omit<ParagraphWord, "count"> {
  stem: string;
  place: number;
  terms: number[];
  frequency: number;
  weight: number;
}

/** What the vault shows about words, in place of a dictionary. */
interface Lexicon {
  /** Words of titles, aliases and headings: what the author thinks of as subjects. */
  subjects: TermTable;
  /** In how many notes each run of Han stands by itself. One that does in several is a word, and no fragment. */
  hanWords: Tally;
}

/** A few words of one paragraph, which no other note holds all of, nor another paragraph of its own. */
export const keywords: QueryKind<"keywords"> = {
  name: "keywords",
  purpose: "lookup",
  catches: ["titles-only", "cut-bodies", "missing-notes", "case-sensitive", "no-segmentation"],
  isBareText: true,
  isSampled: true,
  hasRival: ({ query }, terms) => terms.findHolders(hashTerms(fold(query))).length > 1,
  needs: { headings: true, vocabulary: true },
  prepare(context): Proposer {
    const lexicon = buildLexicon(context);
    return (note) =>
      [...(note.vocabulary?.paragraphs ?? [])].flatMap((paragraph) => ask(paragraph, note, lexicon, context));
  },
  findSpanAgain(span, { query }, document): Range | undefined {
    return span.text === undefined ? undefined : (findByText(span, document) ?? findParagraph(query, document));
  },
};

/** An edited paragraph is still the answer if it is the only one with all the keywords. */
function findParagraph(query: string, { text, outline }: Document): Range | undefined {
  const wanted = splitTerms(fold(query));
  const matches = outline.paragraphs().filter(({ start, end }) => {
    const terms = new Set(splitTerms(fold(text.slice(start, end))));
    return wanted.every((term) => terms.has(term));
  });
  return only(matches);
}

function buildLexicon({ notes }: VaultContext): Lexicon {
  const lexicon: Lexicon = { subjects: new TermTable(), hanWords: new Tally() };
  for (const { vocabulary } of notes) {
    for (const word of vocabulary?.subjects.split(" ") ?? []) lexicon.subjects.add(word, 0, word.length);
    if (vocabulary?.hanWords) for (const word of vocabulary.hanWords.split(" ")) lexicon.hanWords.add(word);
  }
  return lexicon;
}

function ask(paragraph: Paragraph, note: NoteFacts, lexicon: Lexicon, context: VaultContext): Candidate[] {
  const index = context.terms;
  const words = weighWords(paragraph, note, lexicon, index);
  if (words.length < MIN_KEYWORDS) return [];
  const random = seededRandom(context.idOf(note, words.map(({ text }) => text).join(" ")));
  const draws: { drawn: Word[]; rarest: number }[] = [];
  for (let draw = 0; draw < DRAWS_PER_PARAGRAPH; draw++) {
    const whole = drawNeighbours(words, random);
    for (let length = MIN_KEYWORDS; length <= whole.length; length++) {
      const drawn = whole.slice(0, length);
      const rarest = drawn.reduce((least, { frequency }) => Math.min(least, frequency), Infinity);
      if (rarest <= MAX_FREQUENCY) draws.push({ drawn, rarest });
    }
  }
  // The draw whose rarest word is commonest goes first: there, no single word gives the note away.
  draws.sort((a, b) => b.rarest - a.rarest);
  const isInOneNote = (drawn: readonly Word[]): boolean =>
    index.findHolders(drawn.flatMap(({ terms }) => terms)).length === 1;
  const chosen = draws.find(({ drawn }) => !standTogetherElsewhere(drawn) && isInOneNote(drawn))?.drawn;
  if (!chosen) return [];
  const topic = chosen
    .sort((a, b) => a.place - b.place)
    .map(({ text }) => text)
    .join(" ");
  const span = { note_path: note.path, start: paragraph.start, end: paragraph.end, text: paragraph.text };
  return [{ span, ...bareQuery(keywords, note, topic, context) }];
}

/** A word of the title, or one that no other note has, would find the note by itself. One that most notes have adds nothing. */
function weighWords(paragraph: Paragraph, note: NoteFacts, lexicon: Lexicon, index: TermIndex): Word[] {
  const title = fold(note.title);
  const isChoosy = index.noteCount >= MIN_NOTES_TO_BE_CHOOSY;
  const words: Word[] = [];
  for (const [place, { text, count, others }] of unpackWords(paragraph).entries()) {
    if ((isChoosy && !isTopical(text, count, lexicon)) || title.includes(text)) continue;
    const terms = hashTerms(text);
    const frequency = index.frequency(terms);
    if (isChoosy && (frequency < 2 || frequency * 2 > index.noteCount)) continue;
    const weight = count * log2(1 + Math.floor(index.noteCount / frequency));
    words.push({ text, others, stem: text.slice(0, STEM_LENGTH), place, terms, frequency, weight });
  }
  return words;
}

/** People remember what a note is about, not its passing words. Longer runs of Han are mostly phrases. */
function isTopical(word: string, count: number, { subjects, hanWords }: Lexicon): boolean {
  const isSubject = (): boolean => subjects.find(word) !== undefined;
  if (!isHan(word)) return count > 1 || isSubject();
  const isAttested = hanWords.count(word) > 1;
  return word.length === 2 ? isSubject() || (count > 1 && isAttested) : isSubject() && (count > 1 || isAttested);
}

/** In whole numbers, which no machine rounds differently. */
function log2(value: number): number {
  return 31 - Math.clz32(value);
}

/** Draws words without putting them back. Words that stand close together are about one thing, so the first decides the rest. */
function drawNeighbours(words: readonly Word[], random: () => number): Word[] {
  const at = pickByWeight(words, random);
  const first = words[at] as Word;
  const pool = words.slice(Math.max(0, at - NEIGHBOURS), at + 1 + NEIGHBOURS);
  const distanceOf = ({ place }: Word): number => Math.abs(place - first.place);
  const neighbours = pool.sort((a, b) => distanceOf(a) - distanceOf(b)).slice(1, 1 + NEIGHBOURS);
  const drawn = [first];
  while (drawn.length < MAX_KEYWORDS && neighbours.length > 0) {
    const [word] = neighbours.splice(pickByWeight(neighbours, random), 1) as [Word];
    if (!drawn.some((other) => areAlike(word, other))) drawn.push(word);
  }
  return drawn;
}

/** The index of a word, each with a chance in proportion to its weight. */
function pickByWeight(words: readonly Word[], random: () => number): number {
  let rest = random() % words.reduce((sum, { weight }) => sum + weight, 0);
  let at = 0;
  for (; rest >= (words[at] as Word).weight; at++) rest -= (words[at] as Word).weight;
  return at;
}

/** `glaze` and `glazes` are one word to a reader. */
function areAlike(one: Word, other: Word): boolean {
  return one.text.includes(other.stem) || other.text.includes(one.stem);
}
