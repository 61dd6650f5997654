import { setImmediate as nextTurn } from "node:timers/promises";
import MiniSearch from "minisearch";
import { Tally } from "../../io/collections.ts";
import type { NoteDocument } from "../../notes/documents.ts";
import { fold } from "../../text/fold.ts";
import { splitTerms } from "../../text/words.ts";
import { keepUnlessNone, queryTerms } from "./query-terms.ts";

const FIELDS = ["title", "aliases", "body"] as const;
const BOOST = { title: 2, aliases: 2 };
const NOTES_PER_TURN = 200;
/** No term holds one, so terms can be handed to MiniSearch already split. */
const SEPARATOR = "\n";

export type Tokenizer = (text: string) => string[];
export type SearchEngine = (query: string, k: number) => { note: string; score: number }[];

function splitFoldedTerms(text: string): string[] {
  return splitTerms(fold(text));
}

/** BM25 over title, aliases and body. */
export async function buildBm25(
  documents: Iterable<NoteDocument>,
  tokenize: Tokenizer = splitFoldedTerms,
): Promise<SearchEngine> {
  const paths: string[] = [];
  const notesWithTerm = new Tally();
  let termsOf: Record<string, string[]> = {};
  const index = new MiniSearch<Record<string, string | number>>({
    fields: [...FIELDS],
    tokenize: (text, field) => (field === undefined ? text.split(SEPARATOR) : (termsOf[field] as string[])),
    processTerm: (term) => term,
    searchOptions: { boost: BOOST },
  });
  for (const { path, title, aliases, body } of documents) {
    termsOf = { title: tokenize(title), aliases: tokenize(aliases.join("\n")), body: tokenize(body) };
    for (const term of new Set(Object.values(termsOf).flat())) notesWithTerm.add(term);
    index.add({ id: paths.push(path) - 1, title: "", aliases: "", body: "" });
    // Lets Ctrl-C in.
    if (paths.length % NOTES_PER_TURN === 0) await nextTurn();
  }

  return (query, k) => {
    const known = queryTerms(query, tokenize).filter((term) => notesWithTerm.count(term) > 0);
    // A word in over half the notes barely moves the ranking, and is most of the work.
    const terms = keepUnlessNone(known, (term) => notesWithTerm.count(term) * 2 <= paths.length);
    if (terms.length === 0) return [];
    return index
      .search(terms.join(SEPARATOR))
      .slice(0, k)
      .map(({ id, score }) => ({ note: paths[id] as string, score }));
  };
}
