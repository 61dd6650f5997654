import type { Document } from "../corpus/corpus.ts";
import { findByText, type Range } from "../corpus/spans.ts";
import { only, Tally } from "../io/collections.ts";
import { seededRandom } from "../io/random.ts";
import type { NoteFacts } from "../notes/facts.ts";
import type { TermIndex } from "../notes/term-index.ts";
import { hashTerms, MIN_KEYWORDS, type Paragraph, unpackWords } from "../notes/vocabulary.ts";
import { fold } from "../text/fold.ts";
import { Script, scriptAt } from "../text/scripts.ts";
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

interface Word {
  text: string;
  place: number;
  terms: number[];
  frequency: number;
  weight: number;
}

/** What the vault shows about words, in place of a dictionary. */
interface Lexicon {
  /** Words of titles, aliases and headings: what the author thinks of as subjects. */
  subjects: Set<string>;
  /** In how many notes each run of Han stands by itself. One that does in several is a word, and no fragment. */
  hanWords: Tally;
}

/** A few words of one paragraph, which no other note holds all of. */
export const keywords: QueryKind<"keywords"> = {
  name: "keywords",
  purpose: "lookup",
  catches: ["titles-only", "cut-bodies", "missing-notes", "case-sensitive", "no-segmentation"],
  isBareText: true,
  needs: { headings: true, vocabulary: true },
  prepare(context): Proposer {
    const lexicon = buildLexicon(context);
    return (note) => (note.vocabulary?.paragraphs ?? []).flatMap((paragraph) => ask(paragraph, note, lexicon, context));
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
  const lexicon: Lexicon = { subjects: new Set(), hanWords: new Tally() };
  for (const { vocabulary } of notes) {
    for (const word of vocabulary?.subjects.split(" ") ?? []) lexicon.subjects.add(word);
    const words = (vocabulary?.paragraphs ?? []).flatMap((paragraph) => paragraph.words.split(" ").filter(isHan));
    for (const word of new Set(words)) lexicon.hanWords.add(word);
  }
  return lexicon;
}

function isHan(word: string): boolean {
  return scriptAt(word, 0) === Script.Han;
}

function ask(paragraph: Paragraph, note: NoteFacts, lexicon: Lexicon, context: VaultContext): Candidate[] {
  const index = context.terms;
  const words = weighWords(paragraph, note, lexicon, index);
  if (words.length < MIN_KEYWORDS) return [];
  const random = seededRandom(context.idOf(note, words.map(({ text }) => text).join(" ")));
  // The draw whose rarest word is commonest goes first: there, no single word gives the note away.
  const draws = Array.from({ length: DRAWS_PER_PARAGRAPH }, () => drawByWeight(words, random))
    .flatMap((drawn) => [drawn.slice(0, MIN_KEYWORDS), drawn])
    .map((drawn) => ({ drawn, rarest: Math.min(...drawn.map(({ frequency }) => frequency)) }))
    .filter(({ drawn, rarest }) => drawn.length >= MIN_KEYWORDS && rarest <= MAX_FREQUENCY)
    .sort((a, b) => b.rarest - a.rarest);
  const isInOneNote = (drawn: readonly Word[]): boolean =>
    index.findHolders(drawn.flatMap(({ terms }) => terms)).length === 1;
  const chosen = draws.find(({ drawn }) => isInOneNote(drawn))?.drawn;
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
  for (const [place, { text, count }] of unpackWords(paragraph).entries()) {
    if ((isChoosy && !isTopical(text, count, lexicon)) || title.includes(text)) continue;
    const terms = hashTerms(text);
    const frequency = index.frequency(terms);
    if (isChoosy && (frequency < 2 || frequency * 2 > index.noteCount)) continue;
    const weight = count * log2(1 + Math.floor(index.noteCount / frequency));
    words.push({ text, place, terms, frequency, weight });
  }
  return words;
}

/** People remember what a note is about, not its passing words. Longer runs of Han are mostly phrases. */
function isTopical(word: string, count: number, { subjects, hanWords }: Lexicon): boolean {
  if (!isHan(word)) return count > 1 || subjects.has(word);
  const isAttested = hanWords.count(word) > 1;
  return word.length === 2
    ? subjects.has(word) || (count > 1 && isAttested)
    : subjects.has(word) && (count > 1 || isAttested);
}

/** In whole numbers, which no machine rounds differently. */
function log2(value: number): number {
  return 31 - Math.clz32(value);
}

/** Draws words without putting them back, each with a chance in proportion to its weight. */
function drawByWeight(words: readonly Word[], random: () => number): Word[] {
  let pool = [...words];
  const drawn: Word[] = [];
  while (drawn.length < MAX_KEYWORDS && pool.length > 0) {
    let rest = random() % pool.reduce((sum, { weight }) => sum + weight, 0);
    let at = 0;
    for (; rest >= (pool[at] as Word).weight; at++) rest -= (pool[at] as Word).weight;
    const [word] = pool.splice(at, 1) as [Word];
    // `glaze` and `glazes` are one word to a reader.
    const isAlike = ({ text }: Word): boolean =>
      text.includes(word.text.slice(0, STEM_LENGTH)) || word.text.includes(text.slice(0, STEM_LENGTH));
    if (!drawn.some(isAlike)) drawn.push(word);
    // Words that stand close together are about one thing.
    if (drawn[0] === word)
      pool = pool.sort((a, b) => Math.abs(a.place - word.place) - Math.abs(b.place - word.place)).slice(0, NEIGHBOURS);
  }
  return drawn;
}
