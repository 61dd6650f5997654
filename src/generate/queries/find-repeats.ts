// A text that also stands elsewhere makes no query, since that other place would be a right answer too.
import type { RunOptions } from "../../io/options.ts";
import { packagePath } from "../../io/package.ts";
import { runInParallel } from "../../io/workers.ts";
import { repeatsNotes } from "../../notes/project/left-out.ts";
import searchFiles, { type Sought } from "../../notes/sentences/search-files.ts";
import type { Vault } from "../../notes/vault.ts";
import { threadsFor } from "../../notes/workload.ts";
import { tablePassages } from "../../text/passage-finder.ts";

/** The files in a copy that an engine may index as text. Datasets aren't among them, so one run can't sway the next. */
const TEXT_FILE = /\.(?:md|mdx|markdown|txt|text|rst|org|adoc|tex|html?|xml|csv|tsv|ya?ml|canvas|ipynb)$/i;
const BATCH_SIZE = 100;

interface Search<Text> {
  /** By the path of the note that they are from. */
  texts: ReadonlyMap<string, readonly Text[]>;
  /** Whether a second place in its own note counts too. */
  includesOwnNote: boolean;
  /** What the progress line says. */
  stage: string;
}

/** The notes that can make no natural query, since all that could be asked of them stands elsewhere too. */
export interface RepeatedNotes {
  count: number;
  /** The notes that had anything to ask. */
  out_of: number;
  /** One of them, and another file that has its text. */
  example: { note: string; also_in: string } | null;
}

/** The texts that an engine could find in another place of the vault. */
export async function findRepeats<Text extends Sought>(
  vault: Vault,
  { texts, includesOwnNote, stage }: Search<Text>,
  { jobs, onProgress }: RunOptions,
): Promise<{ repeated: Set<Text>; repeatedNotes: RepeatedNotes }> {
  const all: Text[] = [];
  const items = vault.files
    .filter((file) => TEXT_FILE.test(file) && !repeatsNotes(vault.whyLeftOut(file)))
    .map((file) => {
      const own = texts.get(file) ?? [];
      for (const text of own) all.push(text);
      return { file, own, firstIndex: all.length - own.length };
    });
  const { table, indistinct } = tablePassages(all.map(({ text }) => text));
  const batches = runInParallel({
    run: searchFiles,
    module: packagePath("dist/notes/sentences/search-files.js"),
    items,
    settings: { root: vault.root, dialect: vault.dialect.name, table, includesOwnNote },
    batchSize: BATCH_SIZE,
    threads: threadsFor(items.length, jobs),
  });
  const repeated = new Set(all.filter((_, index) => indistinct.has(index)));
  const foundIn = new Map<Text, string>();
  let done = 0;
  for await (const batch of batches) {
    for (const indexes of batch) {
      const { file, own } = items[done++] as (typeof items)[number];
      for (const text of indexes.map((index) => all[index] as Text)) {
        repeated.add(text);
        if (!own.includes(text)) foundIn.set(text, file);
      }
    }
    onProgress?.({ stage, done, total: items.length });
  }
  return { repeated, repeatedNotes: summarize(items, repeated, foundIn) };
}

function summarize<Text>(
  files: readonly { file: string; own: readonly Text[] }[],
  repeated: ReadonlySet<Text>,
  foundIn: ReadonlyMap<Text, string>,
): RepeatedNotes {
  const notes = files.filter(({ own }) => own.length > 0);
  const lost = notes.filter(({ own }) => own.every((text) => repeated.has(text)));
  const examples = lost.flatMap(({ file, own }) => {
    const other = own.map((text) => foundIn.get(text)).find(Boolean);
    return other === undefined ? [] : [{ note: file, also_in: other }];
  });
  // Where one folder is the main cause, the middle of the list lies in it.
  return { count: lost.length, out_of: notes.length, example: examples[examples.length >> 1] ?? null };
}
