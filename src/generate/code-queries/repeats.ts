import type { RunOptions } from "../../io/options.ts";
import { packagePath } from "../../io/package.ts";
import { runInParallel } from "../../io/workers.ts";
import { withoutDocMarkup } from "../../text/comment-letters.ts";
import { tablePassages } from "../../text/passage-finder.ts";
import type { Candidate } from "./candidates.ts";
import type { SourceFacts } from "./read-sources.ts";
import searchSources from "./search-sources.ts";

const BATCH_SIZE = 20;
/** A worker takes about as long to start as this thread takes to search so many files. */
const FILES_PER_THREAD = 1000;
/** The shortest query has three words. */
const MIN_LETTERS = 3;

/** The candidates whose text stands anywhere but in their own comment, each with the reason that the summary gives. */
export type Repeats = ReadonlyMap<Candidate, "shared" | "text-remains">;

export interface RepeatExample {
  file: string;
  also_in: string;
}

/** Looks in every text file of the copy, source code or not. */
export async function findRepeats(
  { root, files }: { root: string; files: readonly string[] },
  sources: readonly SourceFacts[],
  { jobs, onProgress }: RunOptions & { jobs: number },
): Promise<{ repeats: Repeats; example: RepeatExample | undefined }> {
  const all: Candidate[] = [];
  const sourceAt = new Map(sources.map((source) => [source.path, source]));
  const items = files.map((file) => {
    const { language, candidates = [] } = sourceAt.get(file) ?? {};
    const comments = candidates.map((candidate) => ({ cuts: candidate.cuts, index: all.push(candidate) - 1 }));
    return { file, language, comments };
  });
  const texts = all.map(({ query }) => withoutDocMarkup(query));
  const { table, indistinct } = tablePassages(texts, all.length, MIN_LETTERS);
  const batches = runInParallel({
    run: searchSources,
    module: packagePath("dist/generate/code-queries/search-sources.js"),
    items,
    settings: { root, table },
    batchSize: BATCH_SIZE,
    threads: Math.min(jobs, Math.ceil(items.length / FILES_PER_THREAD)),
  });
  const repeats = new Map<Candidate, "shared" | "text-remains">();
  const owners = items.flatMap(({ file, comments }) => comments.map(() => file));
  const examples: RepeatExample[] = [];
  let done = 0;
  for await (const batch of batches) {
    for (const indexes of batch) {
      const also_in = files[done++] as string;
      for (const index of indexes) repeats.set(all[index] as Candidate, "text-remains");
      const others = indexes.map((index) => owners[index] as string).filter((file) => file !== also_in);
      for (const file of new Set(others)) examples.push({ file, also_in });
    }
    onProgress?.({ stage: "Looking for repeated text", done, total: items.length });
  }
  for (const index of indistinct) repeats.set(all[index] as Candidate, "shared");
  for (const index of tablePassages(texts.map(withoutMoodOrArticles), all.length, MIN_LETTERS).indistinct)
    repeats.set(all[index] as Candidate, "shared");
  // Where one folder is the main cause, the middle of the list lies in it.
  return { repeats, example: examples[examples.length >> 1] };
}

/** "Sends the request" and "Send a request" say the same. */
function withoutMoodOrArticles(sentence: string): string {
  return sentence.replace(/^(\p{L}{3,})s /u, "$1 ").replace(/(?<=^| )(?:an?|[Tt]he) /g, "");
}
