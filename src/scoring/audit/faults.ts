import type { SearchDocument } from "../../corpus/corpus.ts";
import { Tally } from "../../io/collections.ts";
import { sha1 } from "../../io/hash.ts";
import { compareText } from "../../io/paths.ts";
import { hasNoteExtension } from "../../notes/names.ts";
import { fold, sliceWhole, toNfc } from "../../text/fold.ts";
import { countLetters } from "../../text/scripts.ts";
import { rangeTokenizer, type Tokenizer } from "../../text/tokenizer.ts";
import { forEachRun, forEachTerm } from "../../text/words.ts";
import { foldersAbove } from "../folders.ts";

const CUT_LENGTH = 200;
/** In a quote or a list too. Three backticks that close on their own line are inline code. */
const FENCE = /^[ \t>*+-]*(`{3,}(?![^`]*`)|~{3,})/;
const CAPITAL = /\p{Lu}/u;
const MISSING_SHARE = 0.1;
/** A fault in how text is read applies where so much of the text would show it. */
const MIN_AFFECTED_SHARE = 0.05;

type Documents = readonly SearchDocument[];

/** A way in which a search engine can be broken. */
export interface PlantedFault {
  name: string;
  /** The hand-written queries that would show it, as in "write queries …". */
  shownBy: string;
  appliesTo?: (documents: Documents, queries: readonly string[]) => boolean;
  damage?: (documents: Documents, seed: number) => Documents;
  tokenize?: Tokenizer;
}

export const PLANTED_FAULTS: readonly PlantedFault[] = [
  {
    name: "titles-only",
    shownBy: "whose words are in a note's body and not in its title",
    damage: (documents) => documents.map((note) => ({ ...note, aliases: [], body: "" })),
  },
  {
    name: "no-titles",
    shownBy: "whose words are in a note's title and not in its body",
    damage: (documents) => documents.map((note) => ({ ...note, title: "" })),
  },
  {
    name: "cut-bodies",
    shownBy: "about the end of long notes",
    appliesTo: (documents) => documents.some(({ body }) => body.length > CUT_LENGTH),
    damage: (documents) => documents.map((note) => ({ ...note, body: sliceWhole(note.body, 0, CUT_LENGTH) })),
  },
  {
    name: "no-code-blocks",
    shownBy: "for names that are only in code blocks",
    appliesTo: (documents) =>
      documents.some(({ path, body }) => hasNoteExtension(path) && withoutCodeBlocks(body) !== body),
    damage: (documents) => documents.map((note) => ({ ...note, body: withoutCodeBlocks(note.body) })),
  },
  {
    name: "missing-notes",
    shownBy: "for more of the notes",
    damage(documents, seed): Documents {
      const paths = documents.map(({ path }) => path);
      const missing = new Set(shuffle(paths, seed).slice(0, Math.ceil(paths.length * MISSING_SHARE)));
      return documents.filter(({ path }) => !missing.has(path));
    },
  },
  {
    name: "missing-folder",
    shownBy: "for the notes of every folder",
    appliesTo: (documents) => listLosableFolders(documents).length > 0,
    damage(documents, seed): Documents {
      const [folder] = shuffle(listLosableFolders(documents), seed);
      return documents.filter(({ path }) => !path.startsWith(`${folder}/`));
    },
  },
  {
    name: "case-sensitive",
    shownBy: "that are typed in another case than their notes",
    // A query's first word is mostly one that isn't searched for.
    appliesTo: (documents, queries) =>
      areEnough(documents, ({ title, body }) => CAPITAL.test(title) || CAPITAL.test(body)) ||
      areEnough(queries, (query) => CAPITAL.test(query.slice(1))),
    tokenize: rangeTokenizer(toNfc, forEachTerm),
  },
  {
    name: "no-segmentation",
    shownBy: "for words from the middle of a sentence without spaces",
    appliesTo(documents): boolean {
      const counts = documents.map(({ title, body }) => countLetters(`${title}\n${body}`));
      const total = (key: "letters" | "unspaced"): number => counts.reduce((sum, count) => sum + count[key], 0);
      return total("unspaced") > 0 && total("unspaced") >= total("letters") * MIN_AFFECTED_SHARE;
    },
    tokenize: rangeTokenizer(fold, forEachRun),
  },
];

function areEnough<Item>(items: readonly Item[], isAffected: (item: Item) => boolean): boolean {
  return items.filter(isAffected).length >= items.length * MIN_AFFECTED_SHARE;
}

function shuffle(paths: readonly string[], seed: number): string[] {
  return paths
    .map((path) => ({ path, key: sha1(`${toNfc(path)}|${seed}`) }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ path }) => path);
}

/** The folders that hold several notes, but not all. */
function listLosableFolders(documents: Documents): string[] {
  const sizes = new Tally();
  for (const { path } of documents) for (const folder of foldersAbove(path)) sizes.add(folder);
  return Object.entries(sizes.toObject()).flatMap(([folder, size]) =>
    size > 1 && size < documents.length ? [folder] : [],
  );
}

/** As an indexer that skips fenced code would read it: from a fence to the next that is as long, or to the end. */
function withoutCodeBlocks(body: string): string {
  if (!body.includes("```") && !body.includes("~~~")) return body;
  let opening: string | undefined;
  const isProse = (line: string): boolean => {
    const fence = FENCE.exec(line)?.[1];
    const wasOpen = opening !== undefined;
    if (opening === undefined) opening = fence;
    else if (fence?.startsWith(opening)) opening = undefined;
    return !wasOpen && opening === undefined;
  };
  return body.split("\n").filter(isProse).join("\n");
}
