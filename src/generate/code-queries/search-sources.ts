import { decodeSource } from "../../code/decode-source.ts";
import { applyCuts, type Cut } from "../../code/documentation.ts";
import type { Range } from "../../corpus/spans.ts";
import { decodeText } from "../../io/encoding.ts";
import { MAX_NOTE_BYTES } from "../../io/limits.ts";
import { absolutePath } from "../../io/paths.ts";
import { readInputFile } from "../../io/read.ts";
import type { Batch } from "../../io/workers.ts";
import { readingsOfSource, withoutDocMarkup } from "../../text/comment-letters.ts";
import { countPassages, type PassageTable } from "../../text/passage-finder.ts";
import { cutsOf } from "./candidates.ts";

/** A comment that stays may complete a query that begins in the code before it, or ends in the code after it. */
const MARGIN = 200;

/** A doc comment that could become a query. */
interface Comment {
  cuts: readonly Cut[];
  /** Of its query in the table. */
  index: number;
}

interface FileToSearch {
  file: string;
  /** Only for a file that was read for queries. */
  language: string | undefined;
  comments: readonly Comment[];
}

/** Plain data, since it is sent to workers. */
interface SearchSettings {
  root: string;
  table: PassageTable;
}

/** For each file, the indexes of the queries that it holds out of their own comment. Runs in workers too. */
export default function searchSources({ items, settings }: Batch<FileToSearch, SearchSettings>): number[][] {
  return items.map((item) => searchFile(item, settings));
}

function searchFile({ file, language, comments }: FileToSearch, { root, table }: SearchSettings): number[] {
  const found = new Set<number>();
  function search(part: string, own?: number): void {
    for (const reading of readingsOfSource(part).map(withoutDocMarkup)) {
      for (const index of countPassages(table, reading).keys()) if (index !== own) found.add(index);
    }
  }
  const text = readAnyText(absolutePath(root, file), language);
  search(applyCuts(text, cutsOf(comments)));
  for (const { start, end, index } of withMargins(comments)) search(text.slice(start, end), index);
  return [...found];
}

/** Each comment with the code around it, but no part of another of them. */
function withMargins(comments: readonly Comment[]): (Range & { index: number })[] {
  const ranges = comments
    .map(({ cuts, index }) => ({ start: (cuts[0] as Range).start, end: (cuts.at(-1) as Range).end, index }))
    .sort((a, b) => a.start - b.start);
  return ranges.map(({ start, end, index }, position) => ({
    start: Math.max(start - MARGIN, ranges[position - 1]?.end ?? 0),
    end: Math.min(end + MARGIN, ranges[position + 1]?.start ?? Infinity),
    index,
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
