import { GigamindError } from "../io/errors.ts";
import { noteInput } from "../io/inputs.ts";
import { resolveRealPath } from "../io/paths.ts";
import { isInListing } from "../io/walk.ts";
import type { Corpus, CorpusOptions, CorpusType } from "./corpus.ts";
import { sourceTree } from "./source-tree.ts";
import { markdownVault } from "./vault.ts";

const CORPUS_TYPES: readonly CorpusType[] = [markdownVault, sourceTree];

/** The sorts of corpus for which the options name a folder. */
export function namedCorpusTypes(options: CorpusOptions): CorpusType[] {
  return CORPUS_TYPES.filter(({ option }) => options[option] !== undefined);
}

export function refuseOutputInCorpus(out: string, corpus: Corpus): void {
  if (!corpus.type.wouldReadReports) return;
  // A followed link may lead from the corpus to a file in `out`.
  for (const target of corpus.listing().linkTargets) noteInput("the link's target", target);
  if (isInListing(corpus.listing(), resolveRealPath(out), true)) {
    throw new GigamindError(
      `--out ${out} lies in --${corpus.type.option}, which is only read. Name a folder outside it, or under eval/.`,
    );
  }
}
