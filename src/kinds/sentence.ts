// A query that its answer holds word for word rewards matching words, which people's questions don't. So a sentence is
// taken out of its note before it is asked. Nothing here looks at whether an engine could find it: a filter that did
// would favour that engine.
import type { NoteFacts } from "../notes/facts.ts";
import { type Cut, isAmong, offsetAfterCuts } from "../notes/sentences/cuts.ts";
import { remainderOf } from "../notes/sentences/draw-sentences.ts";
import { topicKey } from "../text/templates.ts";
import type { Candidate, QueryKind, VaultContext } from "./kind.ts";

/** A note with less prose left than this, or with less left than was taken, couldn't fairly be found. */
const MIN_WORDS_LEFT = 12;
/** A longer note answers more questions, and gets another query for every so many words. */
const WORDS_PER_QUERY = 200;

/** A sentence of the note, which the copy lacks. */
export const sentence: QueryKind<"sentence"> = {
  name: "sentence",
  purpose: "natural",
  catches: [],
  heldOut: "sentences",
  suspectShare: 0.75,
  cutting: {
    propose: ({ sentences }) => (sentences ? [...sentences.opening, ...sentences.scattered] : []),
    choose: (note, unique, limit, needed) => withWanted(chooseSentences(note, unique, limit), needed),
  },
  needs: { sentences: true },
  prepare: (context) => (note) => context.cutsOf(note).map((cut) => ask(cut, note, context)),
};

/** The opening sentence says what a note is about, as a question for it would. The others come from further in. */
function chooseSentences({ sentences }: NoteFacts, unique: readonly Cut[], limit: number): Cut[] {
  if (!sentences) return [];
  const wanted = Math.min(limit, Math.ceil(sentences.words / WORDS_PER_QUERY));
  const chosen: Cut[] = [];
  let wordsTaken = 0;
  for (const cut of unique) {
    if (chosen.length === wanted) break;
    if (sentences.opening.includes(cut) && chosen.some((other) => isAmong(sentences.opening, other))) continue;
    // Each cut is placed on the assumption that the paragraphs beside its own stay as they are.
    if (chosen.some(({ paragraph }) => Math.abs(paragraph - cut.paragraph) <= 1)) continue;
    const taken = wordsTaken + cut.words;
    if (sentences.words - taken < Math.max(MIN_WORDS_LEFT, taken)) continue;
    chosen.push(cut);
    wordsTaken = taken;
  }
  return chosen;
}

/** A sentence that a person has worked on is cut again, in place of one that was drawn. */
function withWanted(drawn: Cut[], wanted: readonly Cut[]): Cut[] {
  if (wanted.every((cut) => isAmong(drawn, cut))) return drawn;
  const clashes = (a: Cut, b: Cut): boolean => a.text === b.text || Math.abs(a.paragraph - b.paragraph) <= 1;
  const kept = wanted.filter(({ start }, index) => start >= (wanted[index - 1]?.end ?? 0));
  const others = drawn.filter((cut) => !wanted.some((other) => clashes(cut, other)));
  return [...kept, ...others].slice(0, Math.max(kept.length, drawn.length));
}

function ask(cut: Cut, note: NoteFacts, context: VaultContext): Candidate {
  const { text } = cut;
  const cuts = context.cutsOf(note);
  const remainder = remainderOf(cut, cuts);
  const start = offsetAfterCuts(remainder?.start ?? 0, cuts);
  return {
    kind: sentence,
    id: context.idOf(note, text),
    topic: text,
    key: topicKey(text),
    subject: text,
    isQualified: false,
    query: text,
    span: remainder && { note_path: note.path, start, end: start + remainder.text.length, text: remainder.text },
  };
}
