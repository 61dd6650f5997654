import { memoizeFew } from "../io/collections.ts";
import { createPhraseTest, lettersOf, readingsOfSource } from "../text/comment-letters.ts";
import type { Kind } from "./kind.ts";

/** The opening sentence of a doc comment, which the copy of the source lacks. `generate-code-queries` makes these. */
export const docstring: Kind<"docstring"> = {
  name: "docstring",
  purpose: "natural",
  heldOut: "doc comments",
  suspectShare: 0.6,
  holdsQuery: createQueryTest((source) => [source]),
  showsQuery: createQueryTest(readingsOfSource),
};

function createQueryTest(read: (source: string) => string[]): (source: string, query: string) => boolean {
  // A file's records follow each other.
  const phraseTestFor = memoizeFew(1, (source: string) => createPhraseTest(read(source).map(lettersOf).join(" ")));
  return (source, query) => phraseTestFor(source)(lettersOf(query));
}
