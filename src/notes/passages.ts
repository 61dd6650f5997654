// Divides a note's prose into passages that say enough to be asked about, and are short enough to be an answer.
import { sha1 } from "../io/hash.ts";
import { compareText } from "../io/paths.ts";
import { collapseSpace, detach } from "../text/fold.ts";
import { countWords, splitSentences } from "../text/sentences.ts";
import type { Stretch } from "./markdown/hidden-spans.ts";
import { plainText } from "./markdown/plain-text.ts";
import { StretchList } from "./markdown/stretch-list.ts";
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

/** Pieces in a row, which may make a passage. They are those of a list from `first` on. */
interface Group extends Piece {
  first: number;
  count: number;
}

/**
 * `wanted` passages and a few to spare, which don't overlap. Their order is random, but comes from their own text. So
 * an edit elsewhere in the note seldom changes which are drawn, and a model's questions stay as they were.
 */
export function drawPassages(note: ScannedNote, seed: string, wanted: number): Passage[] {
  const { pieces, groups } = groupPieces(note);

  function drawFrom(pool: readonly Group[]): Passage[] {
    const lots = pool.map((group) => ({
      group,
      lot: sha1(`${seed}|${collapseSpace(note.text.slice(group.start, group.end))}`),
    }));
    const passages: Passage[] = [];
    for (const { group } of lots.sort((a, b) => compareText(a.lot, b.lot))) {
      const passage = readPassage(note, group, pieces);
      if (passage && passages.push(passage) === wanted + SPARE_PASSAGES) break;
    }
    return passages;
  }
  const full = drawFrom(groups.filter(({ words }) => words >= FULL_WORDS));
  return full.length > 0 ? full : drawFrom(groups.filter(({ words }) => words < FULL_WORDS));
}

/** A piece that is too short to stand alone, such as a list's item, is joined by those that follow it. */
function groupPieces({ text, body }: ScannedNote): { pieces: StretchList; groups: Group[] } {
  const pieces = new StretchList();
  const groups: Group[] = [];
  let group: Group | undefined;
  function close(): void {
    if (group && group.words >= MIN_WORDS && group.end - group.start <= MAX_LENGTH) groups.push(group);
  }
  for (const paragraph of body.paragraphs) {
    for (const piece of splitParagraph(text, paragraph)) {
      const { start, end, words } = piece;
      if (words === 0) continue;
      const hasRoom = group && group.words < FULL_WORDS && group.words + words <= MAX_WORDS;
      if (group && hasRoom && PLAIN_GAP.test(text.slice(group.end, start))) {
        group.end = end;
        group.words += words;
        group.count++;
      } else {
        close();
        group = { start, end, words, first: pieces.length, count: 1 };
      }
      pieces.push(piece);
    }
  }
  close();
  return { pieces, groups };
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

function readPassage({ text, body, dialect }: ScannedNote, group: Group, pieces: StretchList): Passage | undefined {
  const { start, end, first, count } = group;
  const source = text.slice(start, end);
  if (holdsPlaceholder(source.replace(CODE_SPAN, ""))) return undefined;
  const seen = Array.from({ length: count }, (_, place) => pieces.at(first + place))
    .map((piece) => plainText(text.slice(piece.start, piece.end), dialect, body.definitions))
    .join("\n");
  if (countWords(seen) < MIN_WORDS || !isMostlyOwnWords(source, seen)) return undefined;
  return { start, end, source: detach(source), text: detach(seen) };
}
