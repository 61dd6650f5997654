// Finds where in a note a question is likely to be answered, so that nobody has to read all of it.
import type { Document } from "../corpus/corpus.ts";
import type { Range } from "../corpus/spans.ts";
import { Tally } from "../io/collections.ts";
import { queryTerms } from "../systems/baselines/query-terms.ts";
import { fold } from "../text/fold.ts";
import { splitSentences } from "../text/sentences.ts";
import { forEachTerm, splitTerms } from "../text/words.ts";
import type { NoteView } from "./protocol.ts";

/** Words that begin alike for so many letters count as one, as "crackle" and "cracks" do. */
const STEM_LENGTH = 5;
/** Images, addresses and tags. Their words would draw the eye to text in which a reader sees none of them. */
const UNSEEN = /!\[[^[\]]*(?:\[[^[\]]*\])?\]|(?<=\])\([^()\s]*\)|https?:\/\/\S+|<\/?[a-z][^<>]*>/g;
const FILLED_LINE = /\S[^\r\n]*/g;

/** Makes the function that finds the question's words in a text. */
export function createHitFinder(query: string): (text: string) => (Range & { stem: string })[] {
  const wanted = new Set(queryTerms(query, (text) => splitTerms(fold(text))).map(toStem));
  return (text) => {
    const hits: (Range & { stem: string })[] = [];
    forEachTerm(text, (start, end) => {
      const stem = toStem(fold(text.slice(start, end)));
      if (wanted.has(stem)) hits.push({ start, end, stem });
    });
    return hits;
  };
}

/** `within` is the part of the note to look at. */
export function findPassages(
  document: Document,
  within: Range,
  query: string,
): Pick<NoteView, "passages" | "matches" | "hits"> {
  const findHits = createHitFinder(query);
  const passages = listPassages(document, within);
  const hits: Range[] = [];
  const holders = new Tally();
  const stemsOfPassages = passages.map(({ start: offset, end }) => {
    const found = findHits(document.text.slice(offset, end).replace(UNSEEN, (unseen) => " ".repeat(unseen.length)));
    for (const hit of found) hits.push({ start: offset + hit.start, end: offset + hit.end });
    const stems = [...new Set(found.map(({ stem }) => stem))];
    for (const stem of stems) holders.add(stem);
    return stems;
  });
  // A word that is all over the note says little about where to look.
  const weightOf = (stem: string): number => Math.log(1 + passages.length / holders.count(stem));
  const scores = stemsOfPassages.map((stems) => stems.reduce((sum, stem) => sum + weightOf(stem), 0));
  // An opening heading only repeats the title.
  const [opening] = document.outline.headings();
  if (opening && passages.length > 1 && opening.start === passages[0]?.start) scores[0] = -1;
  const best = [...scores.keys()].sort((a, b) => (scores[b] as number) - (scores[a] as number));
  return { passages, matches: best.filter((index, place) => place === 0 || (scores[index] as number) > 0), hits };
}

/** The sentences of its paragraphs, and each line of the rest. */
function listPassages({ text, outline }: Document, { start, end }: Range): Range[] {
  const passages: Range[] = [];
  let done = start;
  function addLinesUpTo(limit: number): void {
    for (const { index, 0: line } of text.slice(done, limit).matchAll(FILLED_LINE)) {
      if (/\p{L}/u.test(line)) passages.push({ start: done + index, end: done + index + line.trimEnd().length });
    }
  }
  for (const paragraph of outline.paragraphs().filter((stretch) => stretch.start >= start && stretch.end <= end)) {
    addLinesUpTo(paragraph.start);
    for (const sentence of splitSentences(text.slice(paragraph.start, paragraph.end))) {
      passages.push({ start: paragraph.start + sentence.start, end: paragraph.start + sentence.end });
    }
    done = paragraph.end;
  }
  addLinesUpTo(end);
  return passages;
}

function toStem(term: string): string {
  return term.replace(/(?<=.{3})s$/, "").slice(0, STEM_LENGTH);
}
