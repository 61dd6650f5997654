// Replies are cached by their whole prompt, so a change to these words makes every user's model answer again.
import type { ChatMessage } from "../../models/chat.ts";
import type { NoteFacts } from "../../notes/facts.ts";
import type { Passage } from "../../notes/passages.ts";
import { excerpt } from "../../text/fold.ts";

const MAX_TITLE_LENGTH = 200;

const INSTRUCTIONS = [
  "You write test questions for a search engine.",
  "Given a passage, reply with one short question that the passage answers, and nothing else.",
  "Write it as someone would who has never seen the passage:",
  "name the subject, use your own words, and never mention the passage or its author.",
  "Write in the language of the passage.",
].join(" ");

/** A small model follows an example where it would ignore an instruction. */
const EXAMPLES = [
  {
    title: "Sourdough starter",
    text: "A starter that smells of acetone has run out of food. Discard all but a spoonful, and feed it twice a day with equal weights of flour and water until it doubles again.",
    question: "How do I revive a sourdough starter that smells like nail polish?",
    subject: /sourdough|nail polish/i,
  },
  {
    title: "Tay Bridge",
    text: "The inquiry found that the designer had made no allowance for wind loading, and that the cast iron lugs holding the bracing had failed during the gale of December 1879.",
    question: "Why did the Tay Bridge collapse?",
    subject: /\bTay\b/i,
  },
];

export function promptFor(passage: Passage, note: NoteFacts): ChatMessage[] {
  return [
    { role: "system", content: INSTRUCTIONS },
    ...EXAMPLES.flatMap(({ title, text, question }): ChatMessage[] => [
      show(title, text),
      { role: "assistant", content: question },
    ]),
    show(note.title, passage.text),
  ];
}

/** The title says what a passage's "it" is. */
function show(title: string, text: string): ChatMessage {
  return { role: "user", content: `Title: ${excerpt(title, MAX_TITLE_LENGTH)}\n\n${text}` };
}

/** A small model sometimes asks about an example, in place of the passage. */
export function asksAboutExample(query: string, passage: string): boolean {
  return EXAMPLES.some(({ subject }) => subject.test(query) && !subject.test(passage));
}
