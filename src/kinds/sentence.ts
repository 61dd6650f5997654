// A query that its answer holds word for word rewards matching words, which people's questions don't. So a sentence is
// taken out of its note before it is asked. Nothing here looks at whether an engine could find it: a filter that did
// would favour that engine.
import type { NoteFacts } from "../notes/facts.ts";
import { type Cut, offsetAfterCuts } from "../notes/sentences/cuts.ts";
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
  cutting: {
    propose: ({ sentences }) => (sentences ? [...sentences.opening, ...sentences.scattered] : []),
    choose: chooseSentences,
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
    if (chosen.length > 0 && sentences.opening.includes(cut)) continue;
    // Each cut is placed on the assumption that the paragraphs beside its own stay as they are.
    if (chosen.some(({ paragraph }) => Math.abs(paragraph - cut.paragraph) <= 1)) continue;
    const taken = wordsTaken + cut.words;
    if (sentences.words - taken < Math.max(MIN_WORDS_LEFT, taken)) continue;
    chosen.push(cut);
    wordsTaken = taken;
  }
  return chosen;
}

function ask({ text, remainder }: Cut, note: NoteFacts, context: VaultContext): Candidate {
  const start = offsetAfterCuts(remainder?.start ?? 0, context.cutsOf(note));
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
