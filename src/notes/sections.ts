import type { Heading } from "./markdown/body.ts";

/** Deeper headings are details, and make no queries. */
export const MAX_TOPIC_LEVEL = 3;

export interface Section extends Heading {
  sectionEnd: number;
}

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
