// The built-in search engine. It ranks as MiniSearch does by default, which the tests hold it to: BM25+ in each field,
// added up over fields and terms, and multiplied by the number of the query's terms that a document has.
import { setImmediate as nextTurn } from "node:timers/promises";
import type { SearchDocument } from "../../corpus/corpus.ts";
import { fold } from "../../text/fold.ts";
import { splitTerms } from "../../text/words.ts";
import { type FieldIndex, FieldIndexBuilder } from "./field-index.ts";
import { keepUnlessNone, queryTerms } from "./query-terms.ts";

const FIELDS: readonly { textOf: (document: SearchDocument) => string; boost: number }[] = [
  { textOf: ({ title }) => title, boost: 2 },
  { textOf: ({ aliases }) => aliases.join("\n"), boost: 2 },
  { textOf: ({ body }) => body, boost: 1 },
];
/** How quickly repeats of a term stop counting, how much a long field is marked down, and what any match is worth. */
const [K1, B, DELTA] = [1.2, 0.7, 0.5];
const DOCUMENTS_PER_TURN = 200;

export type Tokenizer = (text: string) => string[];
export type SearchEngine = (query: string, k: number) => { note: string; score: number }[];

interface Term {
  id: number;
  /** How many documents hold it in any field, and the last one that did. */
  holders: number;
  lastHolder: number;
}

function splitFoldedTerms(text: string): string[] {
  return splitTerms(fold(text));
}

export async function buildBm25(
  documents: Iterable<SearchDocument>,
  tokenize: Tokenizer = splitFoldedTerms,
): Promise<SearchEngine> {
  const paths: string[] = [];
  const terms = new Map<string, Term>();
  const builders = FIELDS.map(() => new FieldIndexBuilder());

  function idOf(word: string): number {
    let term = terms.get(word);
    if (!term) {
      term = { id: terms.size, holders: 0, lastHolder: -1 };
      terms.set(word, term);
    }
    if (term.lastHolder !== paths.length) term.holders++;
    term.lastHolder = paths.length;
    return term.id;
  }

  for (const document of documents) {
    for (const [field, { textOf }] of FIELDS.entries())
      builders[field]?.addDocument(tokenize(textOf(document)).map(idOf));
    paths.push(document.path);
    // Lets Ctrl-C in.
    if (paths.length % DOCUMENTS_PER_TURN === 0) await nextTurn();
  }
  const rank = createRanker(
    builders.splice(0).map((builder) => builder.finish(terms.size)),
    paths,
  );

  return (query, k) => {
    const known = queryTerms(query, tokenize).flatMap((word) => terms.get(word) ?? []);
    // A word in over half the documents barely moves the ranking, and is most of the work.
    const kept = keepUnlessNone(known, ({ holders }) => holders * 2 <= paths.length);
    return rank(kept, k);
  };
}

/** Scores every document that holds a term, so the ranking is the same however much of it is asked for. */
function createRanker(
  fields: readonly FieldIndex[],
  paths: readonly string[],
): (terms: readonly Term[], k: number) => ReturnType<SearchEngine> {
  // By document. They are all 0 between queries.
  const termScores = new Float64Array(paths.length);
  const scores = new Float64Array(paths.length);
  const matchedTerms = new Int32Array(paths.length);

  /** Fills `termScores`, and returns the documents that have one. */
  function scoreTerm({ id }: Term): number[] {
    const holders: number[] = [];
    for (const [field, { starts, documents, counts, lengths, meanLength }] of fields.entries()) {
      const [first, end] = [starts[id] as number, starts[id + 1] as number];
      const rarity = Math.log(1 + (paths.length - (end - first) + 0.5) / (end - first + 0.5));
      const boost = FIELDS[field]?.boost as number;
      for (let posting = first; posting < end; posting++) {
        const document = documents[posting] as number;
        const count = counts[posting] as number;
        const damping = K1 * (1 - B + (B * (lengths[document] as number)) / meanLength);
        if (termScores[document] === 0) holders.push(document);
        (termScores[document] as number) += boost * (rarity * (DELTA + (count * (K1 + 1)) / (count + damping)));
      }
    }
    return holders;
  }

  return (terms, k) => {
    const matches: number[] = [];
    for (const term of terms) {
      for (const document of scoreTerm(term)) {
        if (matchedTerms[document] === 0) matches.push(document);
        (matchedTerms[document] as number)++;
        (scores[document] as number) += termScores[document] as number;
        termScores[document] = 0;
      }
    }
    for (const document of matches) (scores[document] as number) *= matchedTerms[document] as number;
    const best = takeBest(matches, scores, k).map((document) => ({
      note: paths[document] as string,
      score: scores[document] as number,
    }));
    for (const document of matches) scores[document] = matchedTerms[document] = 0;
    return best;
  };
}

/** The `k` with the highest scores, without sorting all. Of two with the same score, the earlier comes first. */
function takeBest(documents: readonly number[], scores: Float64Array, k: number): number[] {
  const best: number[] = [];
  let scoreToBeat = -Infinity;
  const trim = (): void => {
    best.sort((a, b) => (scores[b] as number) - (scores[a] as number)).splice(k);
    scoreToBeat = scores[best.at(-1) as number] as number;
  };
  for (const document of documents) {
    if ((scores[document] as number) <= scoreToBeat) continue;
    best.push(document);
    if (best.length === 2 * k) trim();
  }
  trim();
  return best;
}
