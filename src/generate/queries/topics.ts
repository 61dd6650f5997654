import { groupBy, lazy, Tally } from "../../io/collections.ts";
import { folderOf } from "../../io/paths.ts";
import type { Dialect } from "../../notes/dialect.ts";
import type { NoteFacts } from "../../notes/facts.ts";
import { nameOfNote, stripNoteExtension } from "../../notes/names.ts";
import { fold } from "../../text/fold.ts";
import type { Locale } from "../../text/locales.ts";
import { qualifyTopic, stripClosingMarks } from "../../text/templates.ts";

/** The form in which two topics are the same to someone who searches. */
export function topicKey(topic: string): string {
  return fold(stripClosingMarks(topic));
}

/** Which notes go by which titles, headings and aliases. */
export class Topics {
  private readonly byTitle: Map<string, NoteFacts[]>;
  private readonly headingNotes = new Tally();
  private readonly qualifiedTitles = new Map<NoteFacts, string>();
  /** `null` where several notes have the name. */
  private readonly owners: () => Map<string, NoteFacts | null>;

  constructor(notes: readonly NoteFacts[], dialect: Dialect, localeOf: (note: NoteFacts) => Locale) {
    this.byTitle = groupBy(notes, (note) => topicKey(note.title));
    for (const { headings } of notes) {
      if (headings.length > 0)
        for (const key of new Set(headings.map(({ text }) => topicKey(text)))) this.headingNotes.add(key);
    }
    for (const group of this.byTitle.values()) if (group.length > 1) this.qualify(group, localeOf);
    this.owners = lazy(() => {
      const owners = new Map<string, NoteFacts | null>();
      for (const note of notes) {
        const names = [
          note.title,
          nameOfNote(note.path, dialect),
          ...note.aliases,
          ...note.headings.map(({ text }) => text),
        ];
        for (const key of names.map(nameKey))
          owners.set(key, (owners.get(key) ?? note) === note && owners.get(key) !== null ? note : null);
      }
      return owners;
    });
  }

  /** The title, with as much of the note's path as tells it from the others that share the title. */
  distinctTitle(note: NoteFacts): string {
    return this.qualifiedTitles.get(note) ?? note.title;
  }

  isTitle(key: string): boolean {
    return this.byTitle.has(key);
  }

  countNotesWithHeading(key: string): number {
    return this.headingNotes.count(key);
  }

  /** Whether the text is another note's title, file name, alias or heading. */
  namesAnother(text: string, note: NoteFacts): boolean {
    const owner = this.owners().get(nameKey(text));
    return owner !== undefined && owner !== note;
  }

  private qualify(group: readonly NoteFacts[], localeOf: (note: NoteFacts) => Locale): void {
    for (const place of [folderOf, stripNoteExtension, (path: string): string => path]) {
      const places = group.map(({ path }) => place(path).split("/"));
      const deepest = places.reduce((most, segments) => Math.max(most, segments.length), 0);
      for (let depth = 1; depth <= deepest; depth++) {
        const ends = places.map((segments) => segments.slice(-depth).join("/"));
        const counts = new Tally();
        for (const end of ends) counts.add(topicKey(end));
        for (const [index, note] of group.entries()) {
          const end = ends[index] as string;
          const key = topicKey(end);
          // "Log in Log" would tell nobody anything.
          const isTelling =
            end !== "" && counts.count(key) === 1 && (place === folderOf || key !== topicKey(note.title));
          if (!isTelling || this.qualifiedTitles.has(note)) continue;
          const qualified = qualifyTopic(note.title, end, localeOf(note));
          if (!this.isTitle(topicKey(qualified))) this.qualifiedTitles.set(note, qualified);
        }
        if (group.every((note) => this.qualifiedTitles.has(note))) return;
      }
    }
  }
}

/** Bare search text is compared by its words alone: `ash-glaze` is `Ash glaze`. */
export function nameKey(text: string): string {
  return topicKey(text).replace(/[\s._-]+/g, " ");
}
