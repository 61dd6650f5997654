// Nobody asks a search engine what "the text" says. A model may answer in any language, whatever the note's, so all are tried.
import { fold } from "../../text/fold.ts";

const ENGLISH_NOUN =
  "(?:text|passage|paragraph|excerpt|extract|snippet|article|document|note|paper|study|report|section|author|writer)s?";

const SPACED_PHRASES = [
  // "The author of Emma" and "the passage of time" are about something else.
  `(?:the|this|these)(?: given| above| provided| following)? ${ENGLISH_NOUN}(?!-| of (?!th(?:e|is) ${ENGLISH_NOUN}))`,
  "this (?:guide|page|post|tutorial|chapter)",
  "(?:given|provided) (?:context|information)|(?:context|information) (?:given|provided)|(?:mentioned|described) (?:above|here)",
  "(?:de[rmns]|diese[rmns]|im|laut) (?:text|abschnitt|absatz|artikel|autor)(?:e?s)?|(?:die|der) autorin(?! (?:de[rs]|von) )|dieser passage|(?:in|laut) der passage",
  "(?:d?el|este) (?:texto|pasaje|párrafo|fragmento|artículo|autor)",
  "(?:le|ce|du) (?:texte|passage|paragraphe|document)|(?:l['’]|cet )(?:extrait|article|auteur)",
  "(?:[dn]?o|[dn]?es[ts]e) (?:texto|trecho|parágrafo|artigo|autor)",
  "(?:в|из|согласно|эт\\p{L}+|данн\\p{L}+) (?:текст|отрыв|стать|абзац)\\p{L}*|автор",
];
const UNSPACED_PHRASES = [
  "[这這](?:段[话話文]|篇)|[本该該上]文(?![件档檔本字])|(?<![中英日论論])文中|根[据據](?:文[本章]|段落|上述|以上)|^文章(?:主要|中)",
  "^作者(?:为什么|为何|对|建议)|(?<!的)作者(?:认为|認為|提到)",
  "この(?:文章|テキスト|記事|段落|文書)|文章(?:では|によると)|筆者|^著者[はが]",
  "(?<!\\p{L})(?:[이위] (?:글(?![꼴자])|문서|텍스트|문단)|본문|지문에|글쓴이|텍스트에 따르면)|^저자[는가]",
];

/** With the word after it, if any, which tells "the text editor" from "the text says". */
const PHRASE = new RegExp(
  `(?<!\\p{L})(?:${SPACED_PHRASES.join("|")})(?!\\p{L})(?<next> \\p{L}+)?|${UNSPACED_PHRASES.join("|")}`,
  "gu",
);

/** Words that follow "the text" in a passage as readily as in a question about it. */
const LINKING_WORD = /^ (?:is|are|was|were|has|have|and|or|in|on|to|for|that|with|about|can|will)$/;

export function speaksOfTheText(query: string, passage: string): boolean {
  const folded = fold(passage);
  return [...fold(query).matchAll(PHRASE)].some(({ 0: phrase, groups }) => {
    const isCompound = groups?.next !== undefined && !LINKING_WORD.test(groups.next) && !/^th(?:is|ese) /.test(phrase);
    return !(isCompound && folded.includes(phrase));
  });
}
