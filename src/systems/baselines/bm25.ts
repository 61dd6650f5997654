// The built-in search engine. It ranks as MiniSearch does by default, which the tests hold it to: BM25+ in each field,
// added up over fields and terms, and multiplied by the number of the query's terms that a document has.
import { setImmediate as nextTurn } from "node:timers/promises";
import type { SearchDocument } from "../../corpus/corpus.ts";
import { memoize } from "../../io/collections.ts";
import type { Tokenizer } from "../../text/tokenizer.ts";
import { InvertedIndex, type ScoredPostings, type Term } from "./inverted-index.ts";
import { keepUnlessNone, queryTerms } from "./query-terms.ts";
import { createRanker } from "./rank-documents.ts";
import type { RankedDocument } from "./scoreboard.ts";
import { TermBags, tokenizerFor } from "./term-bags.ts";

const FIELDS: readonly { textOf: (document: SearchDocument) => string; boost: number }[] = [
  { textOf: ({ title }) => title, boost: 2 },
  { textOf: ({ aliases }) => aliases.join("\n"), boost: 2 },
  { textOf: ({ body }) => body, boost: 1 },
];
const DOCUMENTS_PER_TURN = 200;

export type SearchEngine = (query: string, k: number) => { note: string; score: number }[];

export interface SearchIndex {
  /** By document. */
  paths: readonly string[];
  postings: ScoredPostings;
  /** What to rank a query by. A term's postings are scored only once this has given it. */
  termsOf(query: string): Term[];
}

/** For a corpus that is no prose. */
type SplitTerms = (text: string) => string[];

export async function buildBm25(documents: Iterable<SearchDocument>, splitTerms?: SplitTerms): Promise<SearchEngine> {
  return engineOf(await indexDocuments(documents, splitTerms));
}

export function indexDocuments(documents: Iterable<SearchDocument>, splitTerms?: SplitTerms): Promise<SearchIndex> {
  const bags = new TermBags(tokenizerFor(splitTerms));
  return buildIndex(
    documents,
    bags,
    (text) => bags.add(text),
    (query) => queryTerms(query, (text) => bags.split(text)),
  );
}

export function engineOf({ paths, postings, termsOf }: SearchIndex): SearchEngine {
  const rank = createRanker(postings);
  return (query, k) => nameDocuments(rank(termsOf(query), k), paths);
}

export function nameDocuments(ranked: readonly RankedDocument[], paths: readonly string[]): ReturnType<SearchEngine> {
  return ranked.map(({ document, score }) => ({ note: paths[document] as string, score }));
}

/** Builds indexes of variants of the same documents, and tokenizes a text or a query only the first time it comes. */
export function createIndexer(tokenize: Tokenizer): (documents: Iterable<SearchDocument>) => Promise<SearchIndex> {
  const bags = new TermBags(tokenize);
  // By path first, because V8 hashes a long string by its length alone.
  const bagsOfPath = memoize((_path: string) => memoize((text: string) => bags.add(text)));
  const wordsOf = memoize((query: string) => queryTerms(query, (text) => bags.split(text)));
  return (documents) => buildIndex(documents, bags, (text, path) => bagsOfPath(path)(text), wordsOf);
}

async function buildIndex(
  documents: Iterable<SearchDocument>,
  bags: TermBags,
  bagOf: (text: string, path: string) => number,
  wordsOf: (query: string) => readonly string[],
): Promise<SearchIndex> {
  const paths: string[] = [];
  const fields = FIELDS.map((field) => ({ ...field, bags: [] as number[] }));
  for (const document of documents) {
    for (const field of fields) field.bags.push(bagOf(field.textOf(document), document.path));
    paths.push(document.path);
    // Lets Ctrl-C in.
    if (paths.length % DOCUMENTS_PER_TURN === 0) await nextTurn();
  }
  const index = new InvertedIndex(bags, fields, paths.length);

  function termsOf(query: string): Term[] {
    const known: Term[] = [];
    for (const word of wordsOf(query)) {
      const id = bags.table.find(word);
      const term = id === undefined ? undefined : index.find(id);
      if (term) known.push(term);
    }
    // A word in over half the documents barely moves the ranking, and is most of the work.
    return keepUnlessNone(known, ({ start, end }) => (end - start) * 2 <= paths.length);
  }
  return { paths, postings: index.postings, termsOf };
}
