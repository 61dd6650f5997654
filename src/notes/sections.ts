import { fold } from "../text/fold.ts";
import type { Dialect } from "./dialect.ts";
import { type Heading, scanBody } from "./markdown/body.ts";
import { readMetadata } from "./metadata/read-metadata.ts";

/** Deeper headings are details, and make no queries. */
export const MAX_TOPIC_LEVEL = 3;

export interface Section extends Heading {
  sectionEnd: number;
}

/** A note's records come one after another, and it may have thousands. */
let lastIndexed: { text: string; dialect: Dialect; byTopic: Map<string, Section> } | undefined;

/** Where the section under each heading ends: at the next heading of the same or a higher level, or with the text. */
export function sectionEnds(headings: readonly Heading[], textLength: number): number[] {
  const ends = headings.map(() => textLength);
  const open: number[] = [];
  for (const [index, heading] of headings.entries()) {
    while ((headings[open.at(-1) ?? -1]?.level ?? 0) >= heading.level) ends[open.pop() as number] = heading.start;
    open.push(index);
  }
  return ends;
}

/** The first heading that reads `topic`, of a level that makes queries if there is one. */
export function findSection(text: string, topic: string, dialect: Dialect): Section | undefined {
  if (lastIndexed?.text !== text || lastIndexed.dialect !== dialect) {
    lastIndexed = { text, dialect, byTopic: indexSections(text, dialect) };
  }
  return lastIndexed.byTopic.get(fold(topic));
}

function indexSections(text: string, dialect: Dialect): Map<string, Section> {
  const { headings } = scanBody(text, readMetadata(text, dialect).bodyStart, dialect, { headings: true });
  const ends = sectionEnds(headings, text.length);
  const byTopic = new Map<string, Section>();
  for (const [index, heading] of headings.entries()) {
    const earlier = byTopic.get(fold(heading.text));
    if (!earlier || (earlier.level > MAX_TOPIC_LEVEL && heading.level <= MAX_TOPIC_LEVEL)) {
      byTopic.set(fold(heading.text), { ...heading, sectionEnd: ends[index] as number });
    }
  }
  return byTopic;
}
