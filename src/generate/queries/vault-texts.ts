import { setImmediate as nextTurn } from "node:timers/promises";
import type { RunOptions } from "../../io/options.ts";
import { repeatsNotes } from "../../notes/project/left-out.ts";
import { readNote } from "../../notes/read-note.ts";
import { readingsOf } from "../../notes/sentences/readings.ts";
import type { Vault } from "../../notes/vault.ts";

/** The files in a copy that an engine may index as text. Datasets aren't among them, so one run can't sway the next. */
const TEXT_FILE = /\.(?:md|mdx|markdown|txt|text|rst|org|adoc|tex|html?|xml|csv|tsv|ya?ml|canvas|ipynb)$/i;
const FILES_PER_TURN = 200;

/** Each file in which an engine could find a text, and the ways in which it may read that file. */
export async function* readVaultTexts(
  vault: Vault,
  stage: string,
  { onProgress }: RunOptions,
): AsyncGenerator<{ file: string; text: string; readings: readonly string[] }> {
  const files = vault.files.filter((file) => TEXT_FILE.test(file) && !repeatsNotes(vault.whyLeftOut(file)));
  for (const [done, file] of files.entries()) {
    if (done % FILES_PER_TURN === 0) {
      onProgress?.({ stage, done, total: files.length });
      await nextTurn();
    }
    const read = readNote(vault.root, file);
    const text = "text" in read ? read.text : "";
    // A note is often named by its main sentence.
    yield { file, text, readings: readingsOf(`${file}\n${text}`, vault.dialect) };
  }
}
