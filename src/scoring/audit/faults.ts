import type { SearchDocument } from "../../corpus/corpus.ts";
import { sha1 } from "../../io/hash.ts";
import { compareText } from "../../io/paths.ts";
import type { Tokenizer } from "../../systems/baselines/bm25.ts";
import { fold, sliceWhole, toNfc } from "../../text/fold.ts";
import { countLetters } from "../../text/scripts.ts";
import { splitRuns, splitTerms } from "../../text/words.ts";

const CUT_LENGTH = 200;
const MISSING_SHARE = 0.1;
const MIN_UNSPACED_SHARE = 0.05;

type Documents = readonly SearchDocument[];

/** A way in which a search engine can be broken. */
export interface PlantedFault {
  name: string;
  appliesTo?: (documents: Documents) => boolean;
  damage?: (documents: Documents, seed: number) => Documents;
  tokenize?: Tokenizer;
}

export const PLANTED_FAULTS: readonly PlantedFault[] = [
  {
    name: "titles-only",
    damage: (documents) => documents.map((note) => ({ ...note, aliases: [], body: "" })),
  },
  {
    name: "no-titles",
    damage: (documents) => documents.map((note) => ({ ...note, title: "" })),
  },
  {
    name: "cut-bodies",
    damage: (documents) => documents.map((note) => ({ ...note, body: sliceWhole(note.body, 0, CUT_LENGTH) })),
  },
  {
    name: "missing-notes",
    damage(documents, seed): Documents {
      const drawn = documents
        .map((note) => ({ note, key: sha1(`${toNfc(note.path)}|${seed}`) }))
        .sort((a, b) => compareText(a.key, b.key));
      const missing = new Set(drawn.slice(0, Math.ceil(documents.length * MISSING_SHARE)).map(({ note }) => note));
      return documents.filter((note) => !missing.has(note));
    },
  },
  {
    name: "case-sensitive",
    tokenize: (text) => splitTerms(toNfc(text)),
  },
  {
    name: "no-segmentation",
    appliesTo(documents): boolean {
      const counts = documents.map(({ title, body }) => countLetters(`${title}\n${body}`));
      const total = (key: "letters" | "unspaced"): number => counts.reduce((sum, count) => sum + count[key], 0);
      return total("unspaced") > 0 && total("unspaced") >= total("letters") * MIN_UNSPACED_SHARE;
    },
    tokenize: (text) => splitRuns(fold(text)),
  },
];
