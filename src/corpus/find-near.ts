// Suggests documents for a name that fits none. A suggestion is only ever shown to a person, and is never a label.
import { addTo, lazy, memoize } from "../io/collections.ts";
import { fileNameOf } from "../io/paths.ts";
import { fold } from "../text/fold.ts";
import { readName } from "./written-name.ts";

/** Of the letter pairs of two names, this share is common to both. One typo in a short word still reaches it. */
const MIN_LIKENESS = 0.5;
const MAX_NAME_LENGTH = 200;

/** The finder returns the documents with a title or a file name like the one written, the most alike first. */
export function createNearFinder(documents: readonly { path: string; title: string }[]): (written: string) => string[] {
  const index = lazy(() => {
    const names = documents.flatMap(({ path: document, title }) =>
      [...new Set([title, fileNameOf(document).replace(/\.\w+$/, "")])].map((name) => ({
        document,
        pairs: pairsOf(name),
      })),
    );
    const byPair = new Map<string, number[]>();
    for (const [place, { pairs }] of names.entries()) for (const pair of pairs) addTo(byPair, pair, place);
    return { names, byPair };
  });
  return memoize((written) => {
    const { names, byPair } = index();
    const text = readName(written).at(-1)?.text ?? written;
    const pairs = pairsOf(fileNameOf(text.replaceAll("\\", "/").replace(/(?:\/index)?\.\w{1,8}$|\/$/, "")));
    const shared = new Uint16Array(names.length);
    for (const pair of pairs) for (const place of byPair.get(pair) ?? []) shared[place] = (shared[place] as number) + 1;
    const alike: { document: string; likeness: number }[] = [];
    for (const [place, name] of names.entries()) {
      const likeness = (2 * (shared[place] as number)) / (pairs.size + name.pairs.size);
      if (likeness >= MIN_LIKENESS) alike.push({ document: name.document, likeness });
    }
    return [...new Set(alike.sort((a, b) => b.likeness - a.likeness).map(({ document }) => document))];
  });
}

function pairsOf(name: string): Set<string> {
  const letters = ` ${fold(name.slice(0, MAX_NAME_LENGTH))} `.replace(/[^\p{L}\p{M}\p{N}]+/gu, " ");
  return new Set(Array.from({ length: letters.length - 1 }, (_, at) => letters.slice(at, at + 2)));
}
