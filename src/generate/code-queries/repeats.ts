import { setImmediate as nextTurn } from "node:timers/promises";
import { decodeSource } from "../../code/decode-source.ts";
import { applyCuts } from "../../code/documentation.ts";
import type { Range } from "../../corpus/spans.ts";
import { decodeText } from "../../io/encoding.ts";
import { MAX_NOTE_BYTES } from "../../io/limits.ts";
import type { RunOptions } from "../../io/options.ts";
import { absolutePath } from "../../io/paths.ts";
import { readInputFile } from "../../io/read.ts";
import { readingsOfSource } from "../../text/comment-letters.ts";
import { type Candidate, cutsOf } from "./candidates.ts";
import { createPhraseFinder } from "./phrases.ts";
import type { SourceFacts } from "./read-sources.ts";

const FILES_PER_TURN = 100;
/** A comment that stays may complete a phrase that begins in the code before it, or ends in the code after it. */
const MARGIN = 200;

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
    for (const phrase of findPhrases(readingsOfSource(text))) if (phrase !== ownPhrase) repeated.add(phrase);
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
    for (const { start, end, phrase } of withMargins(candidates)) search(text.slice(start, end), phrase);
  }
  return repeated;
}

/** Each candidate's comment with the code around it, but no part of another candidate's. */
function withMargins(candidates: readonly Candidate[]): (Range & { phrase: string })[] {
  const comments = candidates
    .map(({ cuts, phrase }) => ({ start: (cuts[0] as Range).start, end: (cuts.at(-1) as Range).end, phrase }))
    .sort((a, b) => a.start - b.start);
  return comments.map(({ start, end, phrase }, index) => ({
    start: Math.max(start - MARGIN, comments[index - 1]?.end ?? 0),
    end: Math.min(end + MARGIN, comments[index + 1]?.start ?? Infinity),
    phrase,
  }));
}

/** Empty for a file that is binary or can't be read. Of text in an unknown encoding, at least the ASCII is right. */
function readAnyText(file: string, language: string | undefined): string {
  const read = readInputFile(file, MAX_NOTE_BYTES);
  if ("problem" in read) return "";
  const source = language === undefined ? undefined : decodeSource(read.bytes, language, file);
  if (source && "text" in source) return source.text;
  return decodeText(read.bytes)?.text ?? (read.bytes.includes(0) ? "" : read.bytes.toString("latin1"));
}
