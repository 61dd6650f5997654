import { setImmediate as nextTurn } from "node:timers/promises";
import { decodeSource } from "../../code/decode-source.ts";
import { applyCuts } from "../../code/documentation.ts";
import { decodeText } from "../../io/encoding.ts";
import { MAX_NOTE_BYTES } from "../../io/limits.ts";
import type { RunOptions } from "../../io/options.ts";
import { absolutePath } from "../../io/paths.ts";
import { readInputFile } from "../../io/read.ts";
import { lettersOf } from "../../text/comment-letters.ts";
import { cutsOf } from "./candidates.ts";
import { createPhraseFinder } from "./phrases.ts";
import type { SourceFacts } from "./read-sources.ts";

const FILES_PER_TURN = 100;

/** The candidates' phrases that stand anywhere but in their own comment: in any text file of the copy, source code or not. */
export async function findRepeatedPhrases(
  { root, files }: { root: string; files: readonly string[] },
  sources: readonly SourceFacts[],
  { onProgress }: RunOptions,
): Promise<Set<string>> {
  const repeated = new Set<string>();
  const findPhrases = createPhraseFinder(
    new Set(sources.flatMap(({ candidates }) => candidates.map(({ phrase }) => phrase))),
  );
  const search = (text: string, ownPhrase?: string): void => {
    for (const phrase of findPhrases(lettersOf(text))) if (phrase !== ownPhrase) repeated.add(phrase);
  };
  const sourceAt = new Map(sources.map((source) => [source.path, source]));
  for (const [done, file] of files.entries()) {
    if (done % FILES_PER_TURN === 0) {
      onProgress?.({ stage: "Looking for repeated text", done, total: files.length });
      await nextTurn();
    }
    const { language, candidates = [] } = sourceAt.get(file) ?? {};
    const text = readAnyText(absolutePath(root, file), language);
    search(applyCuts(text, cutsOf(candidates)));
    for (const { cuts, phrase } of candidates)
      search(cuts.map(({ start, end }) => text.slice(start, end)).join(""), phrase);
  }
  return repeated;
}

/** Empty for a file that is binary or can't be read. Of text in an unknown encoding, at least the ASCII is right. */
function readAnyText(file: string, language: string | undefined): string {
  const read = readInputFile(file, MAX_NOTE_BYTES);
  if ("problem" in read) return "";
  const source = language === undefined ? undefined : decodeSource(read.bytes, language, file);
  if (source && "text" in source) return source.text;
  return decodeText(read.bytes)?.text ?? (read.bytes.includes(0) ? "" : read.bytes.toString("latin1"));
}
