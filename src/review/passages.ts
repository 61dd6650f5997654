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
const LINE_WITH_WORDS = /[^\s][^\r\n]*/g;

/** `within` is the part of the note to look at. */
export function findPassages(
  document: Document,
  within: Range,
  query: string,
): Pick<NoteView, "passages" | "likeliest" | "hits"> {
  const wanted = new Set(queryTerms(query, (text) => splitTerms(fold(text))).map(toStem));
  const passages = listPassages(document, within);
  const hits: Range[] = [];
  const holders = new Tally();
  const stemsOfPassages = passages.map(({ start: offset, end }) => {
    const text = document.text.slice(offset, end);
    const stems = new Set<string>();
    forEachTerm(text, (from, to) => {
      const stem = toStem(fold(text.slice(from, to)));
      if (!wanted.has(stem)) return;
      stems.add(stem);
      hits.push({ start: offset + from, end: offset + to });
    });
    for (const stem of stems) holders.add(stem);
    return [...stems];
  });
  // A word that is all over the note says little about where to look.
  const weightOf = (stem: string): number => Math.log(1 + passages.length / holders.count(stem));
  const scores = stemsOfPassages.map((stems) => stems.reduce((sum, stem) => sum + weightOf(stem), 0));
  const likeliest = scores.reduce((best, score, index) => (score > (scores[best] as number) ? index : best), 0);
  return { passages, likeliest, hits };
}

/** The sentences of its paragraphs, and each line of the rest. */
function listPassages({ text, outline }: Document, { start, end }: Range): Range[] {
  const passages: Range[] = [];
  let done = start;
  function addLinesUpTo(limit: number): void {
    for (const { index, 0: line } of text.slice(done, limit).matchAll(LINE_WITH_WORDS)) {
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
