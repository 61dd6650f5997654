// Nothing here asks whether an engine could find the passage by its question: a filter that did would favour that engine.
import { isObject, parseJson } from "../../io/json-values.ts";
import type { Passage } from "../../notes/passages.ts";
import { collapseSpace, fold } from "../../text/fold.ts";
import { countWords, splitSentences } from "../../text/sentences.ts";
import { splitTerms } from "../../text/words.ts";
import type { ReadReply } from "../kind.ts";
import { asksAboutExample } from "./prompt.ts";
import { speaksOfTheText } from "./speaks-of-text.ts";

const MIN_WORDS = 2;
const MAX_WORDS = 50;
const MAX_LENGTH = 500;
/** A question copies its passage if the two have so many words in a row in common, or such a share of the question. */
const COPIED_WORDS = 8;
const COPIED_SHARE = 0.8;

const THINKING = /^.*<\/think(?:ing)?>|<think(?:ing)?>.*/s;
/** A code fence, or a line such as "Here is a question:". */
const PREAMBLE = /^```|[:：][*_]*$/;
const LABEL =
  /^(?:[-*>#]+ |\d+[.)] )*[*_]*(?:(?:[^:：?]{0,60}\bquestion|q|frage|pregunta|pergunta|вопрос|问题|問題|質問|질문) ?\d?[*_]*[:：][*_]* ?)?/i;
const WRAPPED = /^[*_]*(?:["“„«「'`] ?(.*[?？؟。]) ?["”“»」'`]|(.*?))[*_]*$/;
/** Japanese may close a question with a full stop. */
const QUESTION_END = /[?？؟]$|か。$/;
/** The model speaks to us, as in "Could you provide the passage?". */
const ASKS_US =
  /^(?:(?:can|could|would) you (?:please )?(?:provide|clarify|share|like)|how (?:can|may) i (?:help|assist) you)\b/i;

export function readReply(reply: string, passage: Passage): ReadReply {
  const query = firstStatement(reply);
  if (!isQuestion(query)) return { fault: "no-question" };
  if (asksAboutExample(query, passage.text)) return { fault: "off-topic" };
  if (speaksOfTheText(query, passage.text)) return { fault: "speaks-of-text" };
  return copies(query, passage.text) ? { fault: "copies-passage" } : { query };
}

/** The first line that says something, without the labels, quotes and emphasis that models put around it. */
function firstStatement(reply: string): string {
  const said = reply.replace(THINKING, "");
  const lines = (questionInJson(said) ?? said).split(/[\r\n]/).map(collapseSpace);
  const line = lines.find((text) => text !== "" && !PREAMBLE.test(text)) ?? "";
  if (line.length > MAX_LENGTH) return "";
  const [, quoted, bare] = WRAPPED.exec(line.replace(LABEL, "")) ?? [];
  return (quoted ?? bare ?? "").replaceAll("**", "").trim();
}

function questionInJson(reply: string): string | undefined {
  const value = parseJson(reply.trim().replace(/^```\w*|```$/g, ""));
  return isObject(value) && typeof value.question === "string" ? value.question : undefined;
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
