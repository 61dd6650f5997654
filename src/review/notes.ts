// The notes as they were at one moment, and a search over them.
import { statSync } from "node:fs";
import type { Corpus, Document, SearchDocument } from "../corpus/corpus.ts";
import { createNearFinder } from "../corpus/find-near.ts";
import { lazy } from "../io/collections.ts";
import { GigamindError } from "../io/errors.ts";
import { sha1 } from "../io/hash.ts";
import { absolutePath } from "../io/paths.ts";
import { buildBm25, type SearchEngine } from "../systems/baselines/bm25.ts";
import { fold } from "../text/fold.ts";

interface Index {
  engine: SearchEngine;
  /** `names` are the title, the aliases and the path, folded, a line each. */
  documents: Map<string, { title: string; names: string }>;
  findNear(written: string): string[];
}

export class Notes {
  readonly corpus: Corpus;
  /** Differs once a note is added, removed or saved. */
  readonly version: string;

  readonly index = lazy(async (): Promise<Index> => {
    const { corpus } = this;
    const documents: Index["documents"] = new Map();
    function* read(): Generator<SearchDocument> {
      for (const document of corpus.searchDocuments([])) {
        const { path, title, aliases } = document;
        documents.set(path, { title, names: fold([title, ...aliases, path].join("\n")) });
        yield document;
      }
    }
    const engine = await buildBm25(read(), corpus.type.splitTerms);
    return {
      engine,
      documents,
      findNear: createNearFinder([...documents].map(([path, { title }]) => ({ path, title }))),
    };
  });

  constructor(corpus: Corpus) {
    this.corpus = corpus;
    const stamps = corpus.paths().map((path) => {
      const stats = statSync(absolutePath(corpus.root, path), { throwIfNoEntry: false });
      return `${path} ${stats?.size} ${stats?.ctimeMs}`;
    });
    this.version = sha1(stamps.join("\n"));
  }

  /** Notes with all that was typed in their names come first, since half a word is no term of the index. */
  async search(typed: string, limit: number): Promise<string[]> {
    const { engine, documents } = await this.index();
    const words = fold(typed).split(/\s+/).filter(Boolean);
    if (words.length === 0) return [];
    const named = [...documents]
      .filter(([, { names }]) => words.every((word) => names.includes(word)))
      .map(([path, { title, names }]) => ({ path, title, place: names.indexOf(words[0] as string) }))
      .sort((a, b) => a.place - b.place || a.title.length - b.title.length)
      .map(({ path }) => path);
    const ranked = engine(typed, limit).map(({ note }) => note);
    const firstNamed = named.slice(0, Math.ceil(limit / 2));
    return [...new Set([...this.corpus.findNamed(typed), ...firstNamed, ...ranked, ...named])].slice(0, limit);
  }
}

/** The only way from a name in a request to a file. A name that is no document of the corpus leads nowhere. */
export function readDocument(corpus: Corpus, written: string): Document & { path: string } {
  const path = corpus.find(written);
  if (path === undefined) throw new GigamindError(`${corpus.explainMissing(written)}.`);
  const read = corpus.read(path);
  if ("problem" in read) throw new GigamindError(`${path} was ${read.problem.message}.`);
  return { ...read, path };
}
