// Nothing here asks whether an engine could find the passage by its question: a filter that did would favour that engine.
import type { Passage } from "../../notes/passages.ts";
import { sharesScript } from "../../text/detect-language.ts";
import { fold } from "../../text/fold.ts";
import { countWords, splitSentences } from "../../text/sentences.ts";
import { splitTerms } from "../../text/words.ts";
import type { ReadReply } from "../kind.ts";
import { firstStatement } from "./first-statement.ts";
import { asksAboutExample } from "./prompt.ts";
import { speaksOfTheText } from "./speaks-of-text.ts";

const MIN_WORDS = 2;
const MAX_WORDS = 50;
/** A question copies its passage if the two have so many words in a row in common, or such a share of the question. */
const COPIED_WORDS = 8;
const COPIED_SHARE = 0.8;

/** The mark may stand inside a quote that ends the question. Japanese needs none, and Greek has its own. */
const QUESTION_END = /[?？؟]["”»」]?$|か。?$|\p{Script=Greek}[;\u037e]$/u;
/** The model speaks to us, as in "Could you provide the passage?". */
const ASKS_US =
  /^(?:(?:can|could|(?:what )?would) you (?:please )?(?:provide|clarify|share|like)\b|(?:i['’]m )?sorry,|很?抱歉)|\b(?:can i|may i|i can) (?:help|assist) you\b/i;

export function readReply(reply: string, passage: Passage): ReadReply {
  const query = firstStatement(reply);
  if (!isQuestion(query)) return { fault: "no-question" };
  if (asksAboutExample(query, passage.text)) return { fault: "off-topic" };
  // A small model asks in its own language whatever it reads, and no engine that matches words could then find the passage.
  if (!sharesScript(query, passage.text)) return { fault: "other-language" };
  if (speaksOfTheText(query, passage.text)) return { fault: "speaks-of-text" };
  return copies(query, passage.text) ? { fault: "copies-passage" } : { query };
}

function isQuestion(text: string): boolean {
  const words = countWords(text);
  if (words < MIN_WORDS || words > MAX_WORDS || /\p{Cc}|\p{Cs}/u.test(text)) return false;
  return QUESTION_END.test(text) && splitSentences(text).length === 1 && !ASKS_US.test(text);
}

function copies(query: string, passage: string): boolean {
  const terms = splitTerms(fold(query));
  // Chinese and Japanese have about two terms to a word.
  const termsPerWord = terms.length / countWords(query);
  const length = Math.ceil(Math.min(COPIED_WORDS * termsPerWord, COPIED_SHARE * terms.length));
  const written = ` ${splitTerms(fold(passage)).join(" ")} `;
  for (let start = 0; start + length <= terms.length; start++)
    if (written.includes(` ${terms.slice(start, start + length).join(" ")} `)) return true;
  return false;
}
