import { folderOf } from "../../io/paths.ts";
import type { NoteFacts } from "../../notes/facts.ts";
import { nameInWords, stripNoteExtension } from "../../notes/names.ts";
import { titleInWords } from "../../notes/titles.ts";
import { fold } from "../../text/fold.ts";
import type { Locale } from "../../text/locales.ts";
import { topicKey } from "../../text/templates.ts";
import { qualifyTopic } from "../../text/wording.ts";

const SLASH = 47;
const PLACES = [folderOf, stripNoteExtension, (path: string): string => path];

/**
 * Qualifies each note's title with the shortest end of its folder that tells it from the others of the group; failing
 * that, of its path without and then with the extension. `undefined` where nothing does.
 */
export function qualifySharedTitle(
  group: readonly NoteFacts[],
  localeOf: (note: NoteFacts) => Locale,
  isTitle: (key: string) => boolean,
): (string | undefined)[] {
  const titles: (string | undefined)[] = group.map(() => undefined);
  for (const placeOf of PLACES) {
    if (!titles.includes(undefined)) break;
    const places = group.map(({ path }) => inWords(placeOf(path)));
    const shared = countSharedSegments(places.map(fold));
    for (const [index, note] of group.entries()) {
      const segments = (places[index] as string).split("/");
      const fewest = Math.min((shared[index] as number) + 1, segments.length);
      if (shared[index] === Infinity || places[index] === "") continue;
      for (let count = fewest; count <= segments.length && titles[index] === undefined; count++) {
        const end = segments.slice(-count).join("/");
        const qualified = qualifyTopic(titleInWords(note), end, localeOf(note));
        // "Log in Log" would tell nobody anything.
        const isEcho = placeOf !== folderOf && topicKey(end) === topicKey(titleInWords(note));
        if (!isEcho && !isTitle(topicKey(qualified))) titles[index] = qualified;
      }
    }
  }
  return titles;
}

/** No id gets into a query, even where it is all that tells two pages apart. */
function inWords(place: string): string {
  const stem = stripNoteExtension(place);
  return stem.split("/").map(nameInWords).join("/") + place.slice(stem.length);
}

/** How many of its last segments each path shares with another at most; `Infinity` if another is the same. */
function countSharedSegments(paths: readonly string[]): number[] {
  const rooted = paths.map((path, index) => ({ path: `/${path}`, index }));
  // Sorted from their ends, the paths that share the most are neighbours.
  rooted.sort((a, b) => {
    const common = commonEndLength(a.path, b.path);
    return (a.path.charCodeAt(a.path.length - 1 - common) || 0) - (b.path.charCodeAt(b.path.length - 1 - common) || 0);
  });
  const shared = paths.map(() => 0);
  for (let place = 1; place < rooted.length; place++) {
    const pair = rooted.slice(place - 1, place + 1);
    const [{ path }, { path: other }] = pair as [(typeof pair)[0], (typeof pair)[0]];
    let count = path === other ? Infinity : 0;
    for (let at = path.length - commonEndLength(path, other); at < path.length; at++)
      if (path.charCodeAt(at) === SLASH) count++;
    for (const { index } of pair) shared[index] = Math.max(shared[index] as number, count);
  }
  return shared;
}

function commonEndLength(a: string, b: string): number {
  const most = Math.min(a.length, b.length);
  let length = 0;
  while (length < most && a.charCodeAt(a.length - 1 - length) === b.charCodeAt(b.length - 1 - length)) length++;
  return length;
}
