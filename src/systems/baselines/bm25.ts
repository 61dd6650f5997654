// The built-in search engine. It ranks as MiniSearch does by default, which the tests hold it to: BM25+ in each field,
// added up over fields and terms, and multiplied by the number of the query's terms that a document has.
import { setImmediate as nextTurn } from "node:timers/promises";
import type { SearchDocument } from "../../corpus/corpus.ts";
import { memoize } from "../../io/collections.ts";
import { InvertedIndex, type Term } from "./inverted-index.ts";
import { keepUnlessNone, queryTerms } from "./query-terms.ts";
import { createRanker } from "./rank-documents.ts";
import type { Hit } from "./scoreboard.ts";
import { TermBags, type Tokenizer, tokenizerFor } from "./term-bags.ts";

const FIELDS: readonly { textOf: (document: SearchDocument) => string; boost: number }[] = [
  { textOf: ({ title }) => title, boost: 2 },
  { textOf: ({ aliases }) => aliases.join("\n"), boost: 2 },
  { textOf: ({ body }) => body, boost: 1 },
];
const DOCUMENTS_PER_TURN = 200;

export type SearchEngine = (query: string, k: number) => Hit[];

/** `splitTerms` is for a corpus that is no prose. */
export function buildBm25(
  documents: Iterable<SearchDocument>,
  splitTerms?: (text: string) => string[],
): Promise<SearchEngine> {
  const bags = new TermBags(tokenizerFor(splitTerms));
  return buildEngine(
    documents,
    bags,
    (text) => bags.add(text),
    (query) => queryTerms(query, (text) => bags.split(text)),
  );
}

/** Builds engines over variants of the same documents, and tokenizes a text or a query only the first time it comes. */
export function createBm25Builder(tokenize: Tokenizer): (documents: Iterable<SearchDocument>) => Promise<SearchEngine> {
  const bags = new TermBags(tokenize);
  // By path first, because V8 hashes a long string by its length alone.
  const bagsOfPath = memoize((_path: string) => memoize((text: string) => bags.add(text)));
  const wordsOf = memoize((query: string) => queryTerms(query, (text) => bags.split(text)));
  return (documents) => buildEngine(documents, bags, (text, path) => bagsOfPath(path)(text), wordsOf);
}

async function buildEngine(
  documents: Iterable<SearchDocument>,
  bags: TermBags,
  bagOf: (text: string, path: string) => number,
  wordsOf: (query: string) => readonly string[],
): Promise<SearchEngine> {
  const paths: string[] = [];
  const fields = FIELDS.map((field) => ({ ...field, bags: [] as number[] }));
  for (const document of documents) {
    for (const field of fields) field.bags.push(bagOf(field.textOf(document), document.path));
    paths.push(document.path);
    // Lets Ctrl-C in.
    if (paths.length % DOCUMENTS_PER_TURN === 0) await nextTurn();
  }
  const index = new InvertedIndex(bags, fields, paths.length);
  const rank = createRanker(index, paths);

  return (query, k) => {
    const known: Term[] = [];
    for (const word of wordsOf(query)) {
      const id = bags.table.find(word);
      const term = id === undefined ? undefined : index.find(id);
      if (term) known.push(term);
    }
    // A word in over half the documents barely moves the ranking, and is most of the work.
    const kept = keepUnlessNone(known, ({ start, end }) => (end - start) * 2 <= paths.length);
    return rank(kept, k);
  };
}
