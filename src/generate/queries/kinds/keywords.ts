import { Tally } from "../../../io/collections.ts";
import { seededRandom } from "../../../io/random.ts";
import type { NoteFacts } from "../../../notes/facts.ts";
import { hashTerms, type Paragraph } from "../../../notes/vocabulary.ts";
import { fold } from "../../../text/fold.ts";
import { Script, scriptAt } from "../../../text/scripts.ts";
import { bareQuery, type Candidate, type KindDefinition, type Proposer, type VaultContext } from "../kind.ts";
import type { TermIndex } from "../term-index.ts";

const MIN_WORDS = 3;
const MAX_WORDS = 4;
const DRAWS_PER_PARAGRAPH = 2;
/** The rarest word's notes are looked through to prove a query unique. This bound keeps that linear. */
const MAX_FREQUENCY = 300;
/** In a smaller vault most words are in one note only, and can't be done without. */
const MIN_NOTES_TO_BE_CHOOSY = 50;

interface Word {
  text: string;
  place: number;
  terms: number[];
  weight: number;
}

export const keywords: KindDefinition = {
  needs: ({ seed }) => ({ vocabulary: { seed } }),
  prepare(context): Proposer {
    const attested = countWholeWords(context.notes);
    return (note) =>
      (note.vocabulary?.paragraphs ?? []).flatMap((paragraph) => ask(paragraph, note, attested, context));
  },
};

/** In how many notes each run of Han stands by itself. One that does in several is a word, and no fragment. */
function countWholeWords(notes: readonly NoteFacts[]): Tally {
  const tally = new Tally();
  for (const { vocabulary } of notes) {
    const words = (vocabulary?.paragraphs ?? []).flatMap((paragraph) => paragraph.words.filter(isHan));
    for (const word of new Set(words)) tally.add(word);
  }
  return tally;
}

function isHan(word: string): boolean {
  return scriptAt(word, 0) === Script.Han;
}

function ask(paragraph: Paragraph, note: NoteFacts, attested: Tally, context: VaultContext): Candidate[] {
  const index = context.terms();
  const words = weighWords(paragraph, note, attested, index);
  if (words.length < MIN_WORDS) return [];
  const random = seededRandom(context.idOf(note, paragraph.words.join(" ")));
  for (let draw = 0; draw < DRAWS_PER_PARAGRAPH; draw++) {
    const drawn = drawByWeight(words, random);
    const chosen = [drawn.slice(0, MIN_WORDS), drawn].find((some) => isUnique(some, index));
    if (!chosen) continue;
    const topic = chosen
      .toSorted((a, b) => a.place - b.place)
      .map(({ text }) => text)
      .join(" ");
    const span = { note_path: note.path, start: paragraph.start, end: paragraph.end, text: paragraph.text };
    return [{ ...bareQuery("keywords", note, topic, context), span }];
  }
  return [];
}

/** A word of the title, or one that no other note has, would find the note by itself and test nothing. */
function weighWords({ words, counts }: Paragraph, note: NoteFacts, attested: Tally, index: TermIndex): Word[] {
  const title = fold(note.title);
  const minNotes = index.noteCount < MIN_NOTES_TO_BE_CHOOSY ? 1 : 2;
  return words.flatMap((text, place) => {
    if (title.includes(text) || (isHan(text) && attested.count(text) < minNotes)) return [];
    const terms = hashTerms(text);
    const frequency = index.frequency(terms);
    if (frequency < minNotes) return [];
    return [
      {
        text,
        place,
        terms,
        weight: log2(1 + (counts[place] as number)) * log2(1 + Math.floor(index.noteCount / frequency)),
      },
    ];
  });
}

/** In whole numbers: `Math.log` may differ in its last digit between machines. */
function log2(value: number): number {
  return 31 - Math.clz32(value);
}

function drawByWeight(words: readonly Word[], random: () => number): Word[] {
  const pool = [...words];
  const drawn: Word[] = [];
  while (drawn.length < MAX_WORDS && pool.length > 0) {
    let rest = random() % pool.reduce((sum, { weight }) => sum + weight, 0);
    let at = 0;
    for (; rest >= (pool[at] as Word).weight; at++) rest -= (pool[at] as Word).weight;
    const [word] = pool.splice(at, 1) as [Word];
    // `glaze` and `glazes` are one word to a reader.
    if (!drawn.some(({ text }) => text.includes(word.text) || word.text.includes(text))) drawn.push(word);
  }
  return drawn;
}

function isUnique(words: readonly Word[], index: TermIndex): boolean {
  const terms = words.flatMap((word) => word.terms);
  return words.length >= MIN_WORDS && index.frequency(terms) <= MAX_FREQUENCY && index.countHolders(terms, 2) === 1;
}
