import { groupBy, lazy, only, Tally } from "../../io/collections.ts";
import { folderOf } from "../../io/paths.ts";
import type { Dialect } from "../../notes/dialect.ts";
import type { NoteFacts } from "../../notes/facts.ts";
import { nameOfNote, stripNoteExtension } from "../../notes/names.ts";
import { fold } from "../../text/fold.ts";
import type { Locale } from "../../text/locales.ts";
import { qualifyTopic, topicKey } from "../../text/templates.ts";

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
        for (const key of new Set(headings.map((heading) => heading.key))) this.headingNotes.add(key);
    }
    for (const group of this.byTitle.values()) if (group.length > 1) this.qualify(group, localeOf);
    this.owners = lazy(() => indexOwners(notes, dialect));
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

  /** Tries the end of the folder, then of the path without its extension, then of the whole path. */
  private qualify(group: readonly NoteFacts[], localeOf: (note: NoteFacts) => Locale): void {
    for (const placeOf of [folderOf, stripNoteExtension, (path: string): string => path]) {
      const places = group.map(({ path }) => placeOf(path));
      const starts = shortestDistinctEnds(places);
      for (const [index, note] of group.entries()) {
        const place = places[index] as string;
        let start = this.qualifiedTitles.has(note) ? undefined : starts[index];
        for (; start !== undefined; start = start === 0 ? undefined : segmentStart(place, start - 1)) {
          const end = place.slice(start);
          const qualified = qualifyTopic(note.title, end, localeOf(note));
          // "Log in Log" would tell nobody anything.
          if (end === "" || (placeOf !== folderOf && topicKey(end) === topicKey(note.title))) continue;
          if (this.isTitle(topicKey(qualified))) continue;
          this.qualifiedTitles.set(note, qualified);
          break;
        }
      }
      if (group.every((note) => this.qualifiedTitles.has(note))) return;
    }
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

function segmentStart(path: string, end: number): number {
  return end === 0 ? 0 : path.lastIndexOf("/", end - 1) + 1;
}

/** For each path, where its shortest end starts that no other path has; `undefined` where two are the same. */
function shortestDistinctEnds(paths: readonly string[]): (number | undefined)[] {
  const found: (number | undefined)[] = paths.map(() => undefined);
  const tied = [paths.map((path, index) => ({ path, index, start: path.length + 1 }))];
  for (let group = tied.pop(); group; group = tied.pop()) {
    const bySegment = groupBy(group, (member) => {
      if (member.start === 0) return undefined;
      const end = member.start - 1;
      member.start = segmentStart(member.path, end);
      return fold(member.path.slice(member.start, end));
    });
    for (const [segment, members] of bySegment) {
      const alone = only(members);
      if (alone) found[alone.index] = alone.start;
      else if (segment !== undefined) tied.push(members);
    }
  }
  return found;
}

/** Bare search text is compared by its words alone: `ash-glaze` is `Ash glaze`. */
export function nameKey(text: string): string {
  return topicKey(text).replace(/[\s._-]+/g, " ");
}
