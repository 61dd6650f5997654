import { memoize } from "../../io/collections.ts";
import { folderOf } from "../../io/paths.ts";
import type { NoteFacts } from "../../notes/facts.ts";
import { nameInWords, stripNoteExtension } from "../../notes/names.ts";
import { fold } from "../../text/fold.ts";
import type { Locale } from "../../text/locales.ts";
import { topicKey } from "../../text/templates.ts";
import { qualifyTopic } from "../../text/wording.ts";

const SLASH = 47;

export interface NoteTitle {
  note: NoteFacts;
  /** As a query has it. */
  words: string;
  /** Their `topicKey`. */
  key: string;
  /** With as much of the note's path as tells it from the others that share the title. */
  distinct: string;
}

/** A folder or a path in words. */
interface Place {
  segments: string[];
  /** Folded, and with a `/` before its first segment too. */
  rooted: string;
}

/**
 * Makes what qualifies each title of a group with the shortest end of its folder that tells it from the others; failing
 * that, of its path without and then with the extension. Where nothing does, it stays as it is.
 */
export function createQualifier(
  localeOf: (note: NoteFacts) => Locale,
  isTitle: (key: string) => boolean,
): (group: readonly NoteTitle[]) => void {
  const placeOfFolder = memoize(toPlace);
  const folderPlace = (path: string): Place => placeOfFolder(folderOf(path));
  const ways = [folderPlace, (path: string): Place => toPlace(stripNoteExtension(path)), toPlace];
  const isOpen = ({ words, distinct }: NoteTitle): boolean => distinct === words;

  return (group) => {
    for (const placeOf of ways) {
      if (!group.some(isOpen)) return;
      const places = group.map(({ note }) => placeOf(note.path));
      const shared = countSharedSegments(places);
      group.forEach((title, index) => {
        const { segments, rooted } = places[index] as Place;
        if (shared[index] === Infinity || rooted === "/") return;
        const fewest = Math.min((shared[index] as number) + 1, segments.length);
        for (let count = fewest; count <= segments.length && isOpen(title); count++) {
          const end = segments.slice(-count).join("/");
          const qualified = qualifyTopic(title.words, end, localeOf(title.note));
          // "Log in Log" would tell nobody anything.
          const isEcho = placeOf !== folderPlace && topicKey(end) === title.key;
          if (!isEcho && !isTitle(topicKey(qualified))) title.distinct = qualified;
        }
      });
    }
  };
}

function toPlace(path: string): Place {
  const words = inWords(path);
  return { segments: words.split("/"), rooted: `/${fold(words)}` };
}

/** No id gets into a query, even where it is all that tells two pages apart. */
function inWords(place: string): string {
  const stem = stripNoteExtension(place);
  return stem.split("/").map(nameInWords).join("/") + place.slice(stem.length);
}

/** How many of its last segments each path shares with another at most; `Infinity` if another is the same. */
function countSharedSegments(places: readonly Place[]): number[] {
  const paths = places.map(({ rooted }, index) => ({ path: rooted, index }));
  // Sorted from their ends, the paths that share the most are neighbours. Two are so in any order.
  if (paths.length > 2) paths.sort((a, b) => compareFromEnd(a.path, b.path));
  const shared = places.map(() => 0);
  for (let place = 1; place < paths.length; place++) {
    const { path, index } = paths[place] as (typeof paths)[number];
    const before = paths[place - 1] as (typeof paths)[number];
    let count = path === before.path ? Infinity : 0;
    for (let at = path.length - commonEndLength(path, before.path); at < path.length; at++)
      if (path.charCodeAt(at) === SLASH) count++;
    shared[index] = count;
    shared[before.index] = Math.max(shared[before.index] as number, count);
  }
  return shared;
}

function compareFromEnd(a: string, b: string): number {
  const common = commonEndLength(a, b);
  const unitOf = (text: string): number => (common < text.length ? text.charCodeAt(text.length - 1 - common) : 0);
  return unitOf(a) - unitOf(b);
}

function commonEndLength(a: string, b: string): number {
  const most = Math.min(a.length, b.length);
  let length = 0;
  while (length < most && a.charCodeAt(a.length - 1 - length) === b.charCodeAt(b.length - 1 - length)) length++;
  return length;
}
