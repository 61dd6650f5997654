// Models think aloud, introduce their reply, and put labels, quotes and emphasis around it. None of that is the question.
import { isObject, parseJson } from "../../io/json-values.ts";
import { collapseSpace } from "../../text/fold.ts";

const MAX_LENGTH = 500;

/** A server may keep the opening tag to itself, and a reply that was cut off has no closing one. */
const THINKING = /^.*<\/think(?:ing)?>|<think(?:ing)?>.*/s;
/** Other models' marks count only at the start, since a question may be about them. */
const OTHER_THINKING =
  /^\s*(?:[<[◁](think|thought|reasoning)[>\]▷](?:.*[<[◁]\/\1[>\]▷]|.*)|<\|channel\|>(?:.*final<\|message\|>|.*))/is;
/** A model's own marks, such as `<|im_end|>`, which some servers pass on. */
const TOKEN_AT_ENDS = /^\s*<\|\w+\|>|<\|\w+\|>\s*$/g;
const IN_TAG = /^\s*<(answer|question)>(.*)<\/\1>\s*$/is;

const QUESTION_WORD = "question|query|frage|pregunta|pergunta|domanda|вопрос|问题|問題|質問|질문";
/** How a chat model agrees to the task. */
const ASSENT = "sure|certainly|of course|ok(?:ay)?";
/** A code fence, or a line such as "Here is a question:", "Sure!" or "## Question". */
const PREAMBLE = new RegExp(
  `^\`\`\`|[:：][*_]*$|^(?:${ASSENT})[!.]$|^(?:(?:${ASSENT})[!.,] )?here(?: is|['’]s) [^:?]*\\.$|^[#*_ ]*(?:${QUESTION_WORD})[*_]*$`,
  "i",
);
const LIST_MARK = /(?:[-*>#•]+ |q?\d+[.)] |\(\d+\) |\d+、)*/.source;
/** What may stand before a colon. "SQL query: …" and "性能问题：…" may open the question itself, and are none of these. */
const LABEL_TEXT = [
  String.raw`[^:：?]{0,60}\b(?:question|frage|pregunta|pergunta|domanda|here it is)`,
  `(?:(?:${ASSENT})[!.,] )?(?:here(?: is|['’]s) [^:：?]{1,60}|how about(?: this(?: one)?)?)`,
  "(?:(?:suggested|possible|example|user) )?(?:search )?query|q|answer|assistant",
  "(?:a user|someone) (?:might|could|would) ask",
  "вот [^:?]{0,30}вопрос",
  "(?:好的[，！。])?(?:(?:以下是|这是)[^:：?]{0,9}问题|问题如下)|根据[^:：?]{0,9}，问题(?:是|如下)|问",
  "[^:：?]{0,12}(?:質問です|질문입니다)",
  QUESTION_WORD,
].join("|");
const LABEL = new RegExp(
  `^${LIST_MARK}(?:[*_]*(?:${LABEL_TEXT}) ?\\d?[*_]*[:：](?!:)[*_]* ?|(?:${ASSENT})[!.] )?`,
  "i",
);
/** `__init__` keeps its underscores. */
const EMPHASIS_AT_ENDS = /^\*+|^_+(?=.*_$)|[*_]+$/g;
const QUOTED = /^["“„«「'‘`] ?(.*[?？؟。;か]) ?["”“»」'’`]$/;
/** Captures the stars that are no bold: those of `2**8`, `2 ** 8` and a glob. */
const DOUBLE_STAR = /([a-z\d]\*\*[a-z\d]| \*\* |\*\*\/\*|\/\*\*\/)|\*\*/gi;

/** The reply's first line that says something, bare. */
export function firstStatement(reply: string): string {
  const said = reply.replace(THINKING, "").replace(OTHER_THINKING, "").replace(TOKEN_AT_ENDS, "").replace(IN_TAG, "$2");
  const lines = (questionInJson(said) ?? said).split(/[\r\n]/).map(collapseSpace);
  const line = lines.find((text) => text !== "" && !PREAMBLE.test(text)) ?? "";
  if (line.length > MAX_LENGTH) return "";
  return withoutBold(line).replace(LABEL, "").replace(EMPHASIS_AT_ENDS, "").replace(QUOTED, "$1").trim();
}

function questionInJson(reply: string): string | undefined {
  const value = parseJson(reply.trim().replace(/^```\w*|```$/g, ""));
  const question = isObject(value) ? (value.question ?? value.query) : undefined;
  return typeof question === "string" ? question : undefined;
}

/** A mark without a partner is the question's own, as in `**kwargs`. */
function withoutBold(line: string): string {
  const marks = [...line.matchAll(DOUBLE_STAR)].filter(([, own]) => !own);
  return marks.length % 2 === 0 ? line.replace(DOUBLE_STAR, "$1") : line;
}
