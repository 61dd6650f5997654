import { fold } from "../text/fold.ts";
import type { Dialect } from "./dialects/dialect.ts";
import { dialectOfNote } from "./dialects/registry.ts";
import { type Body, type BodyParts, type Heading, scanBody } from "./markdown/body.ts";
import type { StretchList } from "./markdown/stretch-list.ts";
import { readMetadata } from "./metadata/read-metadata.ts";
import { MAX_TOPIC_LEVEL, type Section, sectionEnds } from "./sections.ts";

/** The parts of a document, by which labels are checked and found again. */
export interface Outline {
  headings(): readonly Heading[];
  paragraphs(): StretchList;
  /** The first heading that reads `topic`, of a level that makes queries if there is one. */
  findSection(topic: string): Section | undefined;
}

/** Parses on first use, since most labels are checked by their text alone, and once, since a note may have thousands. */
export class NoteOutline implements Outline {
  private readonly text: string;
  private readonly dialect: Dialect;
  private knownHeadings: Heading[] | undefined;
  private knownParagraphs: StretchList | undefined;
  private sectionsByTopic: Map<string, Section> | undefined;

  constructor(path: string, text: string, dialect: Dialect) {
    this.text = text;
    this.dialect = dialectOfNote(path, dialect);
  }

  headings(): readonly Heading[] {
    this.knownHeadings ??= this.scan({ headings: true }).headings;
    return this.knownHeadings;
  }

  paragraphs(): StretchList {
    this.knownParagraphs ??= this.scan({ paragraphs: true }).paragraphs;
    return this.knownParagraphs;
  }

  findSection(topic: string): Section | undefined {
    this.sectionsByTopic ??= indexSections(this.headings(), this.text.length);
    return this.sectionsByTopic.get(fold(topic));
  }

  private scan(parts: BodyParts): Body {
    return scanBody(this.text, readMetadata(this.text, this.dialect).bodyStart, this.dialect, parts);
  }
}

function indexSections(headings: readonly Heading[], textLength: number): Map<string, Section> {
  const ends = sectionEnds(headings, textLength);
  const byTopic = new Map<string, Section>();
  for (const [index, heading] of headings.entries()) {
    const earlier = byTopic.get(fold(heading.text));
    if (!earlier || (earlier.level > MAX_TOPIC_LEVEL && heading.level <= MAX_TOPIC_LEVEL)) {
      byTopic.set(fold(heading.text), { ...heading, sectionEnd: ends[index] as number });
    }
  }
  return byTopic;
}
