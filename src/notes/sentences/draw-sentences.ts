import { lazy } from "../../io/collections.ts";
import { seededRandom, toIndex } from "../../io/random.ts";
import { detach } from "../../text/fold.ts";
import { countWords, splitSentences } from "../../text/sentences.ts";
import type { Dialect } from "../dialects/dialect.ts";
import type { Body } from "../markdown/body.ts";
import { stripMarkup } from "../markdown/strip-markup.ts";
import { applyCuts, type Cut, type Excerpt } from "./cuts.ts";
import { placeCut } from "./place-cut.ts";
import { continues, readProse } from "./prose.ts";

const MIN_WORDS = 6;
const MAX_WORDS = 40;
/** Even with its markup, no sentence of that many words is longer. */
const MAX_SENTENCE_LENGTH = 1000;
/** Only so much of a paragraph is looked at, which keeps the time linear. */
const MAX_PARAGRAPH_LENGTH = 10_000;
/** What is left of a paragraph is the passage that answers, unless it is too long to be called one. */
const MAX_REMAINDER_LENGTH = 2000;

/** More are drawn than will be asked, since some will turn out to stand in other notes too. */
const OPENING_SENTENCES = 3;
const WORDS_PER_DRAW = 60;
const USUAL_DRAWS = 24;
const DRAWS_PER_QUERY = 2;

/** The sentences of a note that could be cut out, few enough to keep for a whole vault. */
export interface DrawnSentences {
  /** The first ones, in order. */
  opening: Cut[];
  /** From the other paragraphs, in random order. A longer note has more. */
  scattered: Cut[];
  /** Those that were asked for by their text, and can still be cut. */
  wanted?: Cut[] | undefined;
  /** In all its prose. */
  words: number;
}

export interface ScannedNote {
  text: string;
  bodyStart: number;
  body: Body;
  dialect: Dialect;
}

/** `limit` is how many of a note's sentences may be asked. */
export function drawSentences(
  note: ScannedNote,
  seed: string,
  limit: number,
  wanted?: readonly string[],
): DrawnSentences {
  const { paragraphs } = note.body;
  const pool: number[] = [];
  let words = 0;
  for (let paragraph = 0; paragraph < paragraphs.length; paragraph++) {
    const length = countWords(stripMarkup(textOfParagraph(note, paragraph)));
    if (length >= MIN_WORDS) pool.push(paragraph);
    words += length;
  }

  const opening: Cut[] = [];
  let used = 0;
  while (used < pool.length && opening.length < OPENING_SENTENCES) {
    for (const cut of cutsIn(note, pool[used++] as number)) if (opening.push(cut) === OPENING_SENTENCES) break;
  }

  const most = Math.max(USUAL_DRAWS, limit * DRAWS_PER_QUERY);
  const draws = Math.min(most, Math.ceil(words / WORDS_PER_DRAW), pool.length - used);
  const scattered = draws > 0 ? drawScattered(note, pool.slice(used), draws, seed) : [];
  // A dataset that already asks the end of a sentence keeps it.
  const wantedIn = (paragraph: number): Cut[] =>
    [...cutsIn(note, paragraph, { allowsTail: true })].filter(({ text }) => wanted?.includes(text));
  const found = wanted && pool.flatMap(wantedIn);
  return { opening, scattered, wanted: found, words };
}

function drawScattered(note: ScannedNote, paragraphs: number[], draws: number, seed: string): Cut[] {
  const random = seededRandom(seed);
  const cuts: Cut[] = [];
  for (let draw = 0; draw < draws; draw++) {
    const [paragraph] = paragraphs.splice(toIndex(random(), paragraphs.length), 1) as [number];
    const [cut] = cutsIn(note, paragraph, { random: random() });
    if (cut) cuts.push(cut);
  }
  return cuts;
}

/** The cuts that a paragraph allows, each worked out when it is asked for. `random` picks the sentence to start at. */
function* cutsIn(note: ScannedNote, paragraph: number, { random = 0, allowsTail = false } = {}): Generator<Cut> {
  const { text, bodyStart, body, dialect } = note;
  const whole = body.paragraphs.at(paragraph);
  const isTooLong = whole.end - whole.start > MAX_PARAGRAPH_LENGTH;
  const markdown = text.slice(whole.start, Math.min(whole.end, whole.start + MAX_PARAGRAPH_LENGTH));
  const sentences = splitSentences(blankQuoteMarks(markdown)).map(({ start, end, isClosed }) => ({
    start: whole.start + start,
    end: whole.start + end,
    isClosed,
  }));
  // The last sentence of a paragraph that was cut short may go on.
  const count = sentences.length - Number(isTooLong);
  const excerpt = lazy((): Excerpt => ({ start: whole.start, text: detach(text.slice(whole.start, whole.end)) }));

  for (let step = 0; step < count; step++) {
    const index = (toIndex(random, count) + step) % count;
    const { start, end, isClosed } = sentences[index] as (typeof sentences)[number];
    if (!isClosed || end - start > MAX_SENTENCE_LENGTH) continue;
    if (index === 0 && !allowsTail && continues(paragraph, (other) => textOfParagraph(note, other))) continue;
    const prose = readProse(text.slice(start, end), text.slice(whole.start, start), dialect, body.definitions);
    const words = countWords(prose ?? "");
    const place = words >= MIN_WORDS && words <= MAX_WORDS && placeCut(text, bodyStart, sentences, index);
    if (!place) continue;
    const lengthLeft = whole.end - whole.start - (place.end - place.start);
    const around = lengthLeft > 0 && lengthLeft <= MAX_REMAINDER_LENGTH ? excerpt() : undefined;
    yield { start: place.start, end: place.end, text: detach(prose as string), words, paragraph, around };
  }
}

function textOfParagraph({ text, body }: ScannedNote, paragraph: number): string {
  const { start, end } = body.paragraphs.at(paragraph);
  return text.slice(start, end);
}

/** The `>` that opens each line of a quote would keep a sentence from ending before it. */
function blankQuoteMarks(markdown: string): string {
  if (!markdown.includes(">")) return markdown;
  return markdown.replace(/(?<=[\r\n])[ \t]*>[ \t>]*/g, (marks) => " ".repeat(marks.length));
}

/** What a note's `cuts` leave of the paragraph of one of them, if that is enough to be a passage. */
export function remainderOf({ paragraph, around }: Cut, cuts: readonly Cut[]): Excerpt | undefined {
  if (!around) return undefined;
  // The cut of a whole paragraph reaches past its ends.
  const within = cuts
    .filter((cut) => cut.paragraph === paragraph)
    .map(({ start, end }) => ({ start: Math.max(0, start - around.start), end: end - around.start }));
  const left = applyCuts(around.text, within).trimEnd();
  return countWords(left) < MIN_WORDS ? undefined : { start: around.start, text: left };
}
