import { setImmediate as nextTurn } from "node:timers/promises";
import MiniSearch from "minisearch";
import type { NoteDocument } from "../../notes/documents.ts";
import { fold } from "../../text/fold.ts";
import { splitTerms } from "../../text/words.ts";
import { keepUnlessNone, queryTerms } from "./query-terms.ts";

const FIELDS = ["title", "aliases", "body"] as const;
const BOOST = { title: 2, aliases: 2 };
const CANDIDATES_PER_RESULT = 10;
const NOTES_PER_TURN = 200;

interface Term {
  /** What MiniSearch knows it by. Its tree tries a node's children one by one, and Chinese would give it thousands. */
  key: string;
  notes: number[];
}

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
  const terms = new Map<string, Term>();
  let keysOf: Record<string, string[]> = {};
  const index = new MiniSearch<Record<string, string | number>>({
    fields: [...FIELDS],
    tokenize: (text, field) => (field === undefined ? text.split(" ") : (keysOf[field] as string[])),
    processTerm: (key) => key,
    searchOptions: { boost: BOOST },
  });

  const toKeys = (text: string): string[] =>
    tokenize(text).map((word) => {
      let term = terms.get(word);
      if (!term) {
        term = { key: `t${terms.size.toString(8)}`, notes: [] };
        terms.set(word, term);
      }
      if (term.notes.at(-1) !== paths.length) term.notes.push(paths.length);
      return term.key;
    });

  for (const { path, title, aliases, body } of documents) {
    keysOf = { title: toKeys(title), aliases: toKeys(aliases.join("\n")), body: toKeys(body) };
    index.add({ id: paths.push(path) - 1, title: "", aliases: "", body: "" });
    // Lets Ctrl-C in.
    if (paths.length % NOTES_PER_TURN === 0) await nextTurn();
  }

  return (query, k) => {
    const known = queryTerms(query, tokenize).flatMap((word) => terms.get(word) ?? []);
    // A word in over half the notes barely moves the ranking, and is most of the work.
    const kept = keepUnlessNone(known, ({ notes }) => notes.length * 2 <= paths.length);
    if (kept.length === 0) return [];
    const isCandidate = markCandidates(kept, paths.length, k * CANDIDATES_PER_RESULT);
    const results = index.search(kept.map(({ key }) => key).join(" "), {
      boostDocument: (id) => isCandidate[id] as number,
    });
    return results.slice(0, k).map(({ id, score }) => ({ note: paths[id] as string, score }));
  };
}

/**
 * Marks the notes that hold the query's rarest terms, until there are plenty. The commoner terms then only add to those
 * notes' scores, which saves building and sorting thousands of results that could hardly reach the top.
 */
function markCandidates(terms: readonly Term[], noteCount: number, plenty: number): Uint8Array {
  const isCandidate = new Uint8Array(noteCount);
  let count = 0;
  for (const { notes } of terms.toSorted((a, b) => a.notes.length - b.notes.length)) {
    if (count >= plenty) break;
    for (const note of notes) {
      count += 1 - (isCandidate[note] as number);
      isCandidate[note] = 1;
    }
  }
  return isCandidate;
}
