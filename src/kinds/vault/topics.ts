import { groupBy, lazy, Tally } from "../../io/collections.ts";
import type { Dialect } from "../../notes/dialects/dialect.ts";
import type { NoteFacts } from "../../notes/facts.ts";
import { nameOfNote } from "../../notes/names.ts";
import { titleInWords } from "../../notes/titles.ts";
import type { Locale } from "../../text/locales.ts";
import { topicKey } from "../../text/templates.ts";
import { qualifySharedTitle } from "./shared-titles.ts";

/** Which notes go by which titles, headings and aliases. */
export class Topics {
  private readonly byTitle: Map<string, NoteFacts[]>;
  private readonly headingNotes = new Tally();
  private readonly qualifiedTitles = new Map<NoteFacts, string>();
  /** `null` where several notes have the name. */
  private readonly owners: () => Map<string, NoteFacts | null>;

  constructor(notes: readonly NoteFacts[], dialect: Dialect, localeOf: (note: NoteFacts) => Locale) {
    this.byTitle = groupBy(notes, (note) => topicKey(titleInWords(note)));
    for (const { headings } of notes) {
      if (headings.length > 0)
        for (const key of new Set(headings.map((heading) => heading.key))) this.headingNotes.add(key);
    }
    for (const group of this.byTitle.values()) {
      if (group.length < 2) continue;
      const titles = qualifySharedTitle(group, localeOf, (key) => this.isTitle(key));
      for (const [index, note] of group.entries()) this.qualifiedTitles.set(note, titles[index] ?? titleInWords(note));
    }
    this.owners = lazy(() => indexOwners(notes, dialect));
  }

  /** The title in words, with as much of the note's path as tells it from the others that share the title. */
  distinctTitle(note: NoteFacts): string {
    return this.qualifiedTitles.get(note) ?? titleInWords(note);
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
