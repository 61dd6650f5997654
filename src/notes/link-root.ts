// Links from the root may start higher up than the notes do: at the repository's root, or at a site's base path that no
// setting tells. The links themselves then show what stands before the notes' paths.
import { Tally } from "../io/collections.ts";

const MAX_DEPTH = 4;
/** Fewer pages than this could fit by chance. */
const MIN_PAGES = 3;

/**
 * The start, such as `/docs`, without which most of the targets lead to a note. It has to explain more of them than
 * lead somewhere as they are, or it may just be where another version or language of the notes is published.
 */
export function findLinkRoot(
  targets: ReadonlySet<string>,
  leadsToNote: (target: string) => boolean,
): string | undefined {
  const lost = [...targets].filter((target) => !leadsToNote(target));
  const [tried, found] = [new Tally(), new Tally()];
  for (const target of lost) {
    for (const { index } of [...target.matchAll(/(?<=.)\//g)].slice(0, MAX_DEPTH)) {
      tried.add(target.slice(0, index));
      if (leadsToNote(target.slice(index))) found.add(target.slice(0, index));
    }
  }
  const [root = "", count = 0] = Object.entries(found.toObject()).sort(([, a], [, b]) => b - a)[0] ?? [];
  const isClear = count >= MIN_PAGES && count > targets.size - lost.length && count * 2 > tried.count(root);
  return isClear ? root : undefined;
}
