import { groupBy, lazy, Tally } from "../../io/collections.ts";
import type { Dialect } from "../../notes/dialects/dialect.ts";
import type { NoteFacts } from "../../notes/facts.ts";
import { nameOfNote } from "../../notes/names.ts";
import { titleInWords } from "../../notes/titles.ts";
import type { Locale } from "../../text/locales.ts";
import { topicKey } from "../../text/templates.ts";
import { createQualifier, type NoteTitle } from "./shared-titles.ts";

/** Which notes go by which titles, headings and aliases. */
export class Topics {
  private readonly byTitle: Map<string, NoteTitle[]>;
  private readonly headingNotes = new Tally();
  private readonly titles = new Map<NoteFacts, NoteTitle>();
  /** `null` where several notes have the name. */
  private readonly owners: () => Map<string, NoteFacts | null>;

  constructor(notes: readonly NoteFacts[], dialect: Dialect, localeOf: (note: NoteFacts) => Locale) {
    for (const note of notes) {
      const words = titleInWords(note);
      this.titles.set(note, { note, words, key: topicKey(words), distinct: words });
    }
    this.byTitle = groupBy(this.titles.values(), ({ key }) => key);
    for (const { headings } of notes) {
      if (headings.length > 0)
        for (const key of new Set(headings.map((heading) => heading.key))) this.headingNotes.add(key);
    }
    const qualify = createQualifier(localeOf, (key) => this.isTitle(key));
    for (const group of this.byTitle.values()) if (group.length > 1) qualify(group);
    this.owners = lazy(() => indexOwners(notes, dialect));
  }

  titleOf(note: NoteFacts): Readonly<NoteTitle> {
    return this.titles.get(note) as NoteTitle;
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
}

function indexOwners(notes: readonly NoteFacts[], dialect: Dialect): Map<string, NoteFacts | null> {
  const owners = new Map<string, NoteFacts | null>();
  for (const note of notes) {
    const names = [
      note.title,
      nameOfNote(note.path, dialect),
      ...note.aliases,
      ...note.headings.map(({ text }) => text),
    ];
    for (const key of names.map(nameKey)) owners.set(key, owners.has(key) && owners.get(key) !== note ? null : note);
  }
  return owners;
}

/** Bare search text is compared by its words alone: `ash-glaze` is `Ash glaze`. */
export function nameKey(text: string): string {
  return topicKey(text).replace(/[\s._-]+/g, " ");
}
