import { groupBy, lazy, memoizeFew, Tally } from "../../io/collections.ts";
import { wideHash } from "../../io/hash.ts";
import { countBelow } from "../../io/sorted.ts";
import type { Dialect } from "../../notes/dialects/dialect.ts";
import type { NoteFacts } from "../../notes/facts.ts";
import { nameOfNote } from "../../notes/names.ts";
import { titleInWords } from "../../notes/titles.ts";
import type { Locale } from "../../text/locales.ts";
import { replaceMatches } from "../../text/replace-matches.ts";
import { topicKey } from "../../text/templates.ts";
import { createQualifier, type NoteTitle } from "./shared-titles.ts";

/** Which notes go by which titles, headings and aliases. */
export class Topics {
  private readonly titleKeys: ReadonlySet<string>;
  private readonly headingNotes = new Tally();
  private readonly titles = new Map<NoteFacts, NoteTitle>();
  /** Each note's `hashNames`, ascending. */
  private readonly names: () => Float64Array;
  /** A note's queries are proposed one after another, so the last note's names are kept. */
  private readonly namesOf: (note: NoteFacts) => ReadonlySet<number>;

  constructor(notes: readonly NoteFacts[], dialect: Dialect, localeOf: (note: NoteFacts) => Locale) {
    for (const note of notes) {
      const words = titleInWords(note);
      this.titles.set(note, { note, words, key: topicKey(words), distinct: words });
    }
    const byTitle = groupBy(this.titles.values(), ({ key }) => key);
    this.titleKeys = new Set(byTitle.keys());
    for (const { headings } of notes) {
      for (const key of new Set([...headings].map((heading) => heading.key))) this.headingNotes.add(key);
    }
    const qualify = createQualifier(localeOf, (key) => this.isTitle(key));
    for (const group of byTitle.values()) if (group.length > 1) qualify(group);
    this.namesOf = memoizeFew(1, (note: NoteFacts) => hashNames(note, dialect));
    this.names = lazy(() => new Float64Array(notes.flatMap((note) => [...hashNames(note, dialect)])).sort());
  }

  titleOf(note: NoteFacts): Readonly<NoteTitle> {
    return this.titles.get(note) as NoteTitle;
  }

  isTitle(key: string): boolean {
    return this.titleKeys.has(key);
  }

  countNotesWithHeading(key: string): number {
    return this.headingNotes.count(key);
  }

  /** Whether the text is another note's title, file name, alias or heading. */
  namesAnother(text: string, note: NoteFacts): boolean {
    const [names, hash] = [this.names(), wideHash(nameKey(text))];
    const first = countBelow(names, hash);
    return names[first] === hash && (names[first + 1] === hash || !this.namesOf(note).has(hash));
  }
}

/** As text, the names of a large vault would take ten times the memory. */
function hashNames(note: NoteFacts, dialect: Dialect): Set<number> {
  const names = [
    note.title,
    nameOfNote(note.path, dialect),
    ...note.aliases,
    ...[...note.headings].map(({ text }) => text),
  ];
  return new Set(names.map((name) => wideHash(nameKey(name))));
}

/** Bare search text is compared by its words alone: `ash-glaze` is `Ash glaze`. */
export function nameKey(text: string): string {
  return topicKey(replaceMatches(text, /[\s._-]+/g, () => " "));
}
