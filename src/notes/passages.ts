// Divides a note's prose into passages that say enough to be asked about, and are short enough to be an answer.
import { sha1 } from "../io/hash.ts";
import { compareText } from "../io/paths.ts";
import { collapseSpace, detach } from "../text/fold.ts";
import { countWords, splitSentences } from "../text/sentences.ts";
import type { Stretch } from "./markdown/hidden-spans.ts";
import { plainText } from "./markdown/plain-text.ts";
import { stripMarkup } from "./markdown/strip-markup.ts";
import { holdsPlaceholder } from "./names.ts";
import type { ScannedNote } from "./sentences/draw-sentences.ts";
import { isMostlyOwnWords } from "./sentences/prose.ts";

const MIN_WORDS = 8;
/** A shorter passage is drawn only where a note has no others. */
const FULL_WORDS = 25;
/** Only a single sentence can make a longer one. */
const MAX_WORDS = 100;
/** With its markup. This bounds what one request can cost. */
const MAX_LENGTH = 3000;
/** What may stand between two paragraphs of one passage: the marks of a list or a quote, and no heading, table or code. */
const PLAIN_GAP = /^(?:[\s>]|[-*+][ \t]|\d{1,3}[.)][ \t]){0,100}$/;
const CODE_SPAN = /`[^`]*`/g;
const COMMENT = /%%|<!--/;
/** Some will turn out to stand in other notes too. */
const SPARE_PASSAGES = 2;

export interface Passage extends Stretch {
  /** The note's text from `start` to `end`. */
  source: string;
  /** What a reader sees of it, a paragraph a line. */
  text: string;
}

/** A paragraph, or some whole sentences of a long one. */
interface Piece extends Stretch {
  words: number;
}

/**
 * `wanted` passages and a few to spare, which don't overlap. Their order is random, but comes from their own text. So
 * an edit elsewhere in the note seldom changes which are drawn, and a model's questions stay as they were.
 */
export function drawPassages(note: ScannedNote, seed: string, wanted: number): Passage[] {
  const pieces = [...note.body.paragraphs].flatMap((paragraph) => splitParagraph(note.text, paragraph));
  const groups = joinNeighbours(note.text, pieces).filter((group) => wordsIn(group) >= MIN_WORDS);

  function drawFrom(pool: readonly Piece[][]): Passage[] {
    const lots = pool.map((group) => {
      const { start, end } = extentOf(group);
      return { group, lot: sha1(`${seed}|${collapseSpace(note.text.slice(start, end))}`) };
    });
    const passages: Passage[] = [];
    for (const { group } of lots.sort((a, b) => compareText(a.lot, b.lot))) {
      const passage = readPassage(note, group);
      if (passage && passages.push(passage) === wanted + SPARE_PASSAGES) break;
    }
    return passages;
  }
  const full = drawFrom(groups.filter((group) => wordsIn(group) >= FULL_WORDS));
  return full.length > 0 ? full : drawFrom(groups.filter((group) => wordsIn(group) < FULL_WORDS));
}

function splitParagraph(text: string, { start, end }: Stretch): Piece[] {
  const markdown = text.slice(start, end);
  const measure = (from: number, to: number): Piece => ({
    start: start + from,
    end: start + to,
    words: countWords(stripMarkup(markdown.slice(from, to))),
  });
  const whole = measure(0, markdown.trimEnd().length);
  // Half of a comment would read as text.
  if (whole.words <= MAX_WORDS || COMMENT.test(markdown)) return [whole];

  const pieces: Piece[] = [];
  for (const { start: from, end: to } of splitSentences(markdown)) {
    const [last, sentence] = [pieces.at(-1), measure(from, to)];
    if (!last || last.words + sentence.words > MAX_WORDS) pieces.push(sentence);
    else pieces[pieces.length - 1] = { start: last.start, end: sentence.end, words: last.words + sentence.words };
  }
  return pieces;
}

/** A piece that is too short to stand alone, such as a list's item, is joined by those that follow it. */
function joinNeighbours(text: string, pieces: readonly Piece[]): Piece[][] {
  const groups: Piece[][] = [];
  for (const piece of pieces.filter(({ words }) => words > 0)) {
    const group = groups.at(-1) ?? [];
    const last = group.at(-1);
    const hasRoom = wordsIn(group) < FULL_WORDS && wordsIn(group) + piece.words <= MAX_WORDS;
    if (last && hasRoom && PLAIN_GAP.test(text.slice(last.end, piece.start))) group.push(piece);
    else groups.push([piece]);
  }
  return groups;
}

function readPassage({ text, body, dialect }: ScannedNote, group: readonly Piece[]): Passage | undefined {
  const { start, end } = extentOf(group);
  if (end - start > MAX_LENGTH) return undefined;
  const source = text.slice(start, end);
  if (holdsPlaceholder(source.replace(CODE_SPAN, ""))) return undefined;
  const seen = group
    .map((piece) => plainText(text.slice(piece.start, piece.end), dialect, body.definitions))
    .join("\n");
  if (countWords(seen) < MIN_WORDS || !isMostlyOwnWords(source, seen)) return undefined;
  return { start, end, source: detach(source), text: detach(seen) };
}

function extentOf(group: readonly Piece[]): Stretch {
  return { start: (group[0] as Piece).start, end: (group.at(-1) as Piece).end };
}

function wordsIn(group: readonly Piece[]): number {
  return group.reduce((sum, { words }) => sum + words, 0);
}
