// A text that also stands elsewhere makes no query, since that other place would be a right answer too.
import type { RunOptions } from "../../io/options.ts";
import { packagePath } from "../../io/package.ts";
import { runInParallel } from "../../io/workers.ts";
import { repeatsNotes } from "../../notes/project/left-out.ts";
import searchFiles, { type FileToSearch, isFrom, type Sought } from "../../notes/sentences/search-files.ts";
import type { Vault } from "../../notes/vault.ts";
import { threadsFor } from "../../notes/workload.ts";
import { tablePassages } from "../../text/passage-finder.ts";

/** The files in a copy that an engine may index as text. Datasets aren't among them, so one run can't sway the next. */
const TEXT_FILE = /\.(?:md|mdx|markdown|txt|text|rst|org|adoc|tex|html?|xml|csv|tsv|ya?ml|canvas|ipynb)$/i;
const BATCH_SIZE = 100;

interface Search<Text> {
  /** By the path of the note that they are from. */
  texts: ReadonlyMap<string, Iterable<Text>>;
  /** Whether a second place in its own note counts too. */
  includesOwnNote: boolean;
  /** What the progress line says. */
  stage: string;
}

/** A file, and how many of the texts it repeats. */
interface Holder {
  file: string;
  count: number;
}

/** The notes that can make no natural query, since all that could be asked of them stands elsewhere too. */
export interface RepeatedNotes {
  count: number;
  /** The notes that had anything to ask. */
  out_of: number;
  /** One of them, and another file that has its text. */
  example: { note: string; also_in: string } | null;
}

/** Finds the texts that an engine could find in another place of the vault. `uniqueOf` gives a note's others. */
export async function findRepeats<Text extends Sought>(
  vault: Vault,
  { texts, includesOwnNote, stage }: Search<Text>,
  { jobs, onProgress }: RunOptions,
): Promise<{ uniqueOf(path: string): Text[]; repeatedNotes: RepeatedNotes }> {
  // The texts may be on a shelf, so they are known by their indexes, and never all held at once.
  const textsOf = (file: string): Text[] => [...(texts.get(file) ?? [])];
  const files = vault.files.filter((file) => TEXT_FILE.test(file) && !repeatsNotes(vault.whyLeftOut(file)));
  let total = 0;
  const items = files.map((file): FileToSearch => {
    const [own, firstIndex] = [textsOf(file), total];
    total += own.length;
    return { file, firstIndex, count: own.length, own: includesOwnNote ? own : [] };
  });
  function* listAll(): Generator<string> {
    for (const file of files) for (const { text } of textsOf(file)) yield text;
  }
  const { table, indistinct: repeated } = tablePassages(listAll(), total);
  const batches = runInParallel({
    run: searchFiles,
    module: packagePath("dist/notes/sentences/search-files.js"),
    items,
    settings: { root: vault.root, dialect: vault.dialect.name, table },
    batchSize: BATCH_SIZE,
    threads: threadsFor(items.length, jobs),
  });
  const foundIn = new Map<number, Holder>();
  let done = 0;
  for await (const batch of batches) {
    for (const indexes of batch) {
      const item = items[done++] as FileToSearch;
      const holder = { file: item.file, count: indexes.length };
      for (const index of indexes) {
        repeated.add(index);
        // The file that repeats the most is the one worth leaving out.
        if (!isFrom(item, index) && holder.count >= (foundIn.get(index)?.count ?? 0)) foundIn.set(index, holder);
      }
    }
    onProgress?.({ stage, done, total: items.length });
  }
  const firstIndexes = new Map(items.map(({ file, firstIndex }) => [file, firstIndex]));
  return {
    uniqueOf: (path) => textsOf(path).filter((_, place) => !repeated.has((firstIndexes.get(path) as number) + place)),
    repeatedNotes: summarize(items, repeated, foundIn),
  };
}

function summarize(
  files: readonly FileToSearch[],
  repeated: ReadonlySet<number>,
  foundIn: ReadonlyMap<number, Holder>,
): RepeatedNotes {
  const indexesOf = ({ firstIndex, count }: FileToSearch): number[] =>
    Array.from({ length: count }, (_, place) => firstIndex + place);
  const notes = files.filter(({ count }) => count > 0);
  const lost = notes.filter((note) => indexesOf(note).every((index) => repeated.has(index)));
  const examples = lost.flatMap((note) => {
    const other = indexesOf(note)
      .map((index) => foundIn.get(index)?.file)
      .find(Boolean);
    return other === undefined ? [] : [{ note: note.file, also_in: other }];
  });
  // Where one folder is the main cause, the middle of the list lies in it.
  return { count: lost.length, out_of: notes.length, example: examples[examples.length >> 1] ?? null };
}
