import { mapLazily } from "../../io/write.ts";
import type { ExportFormat } from "./format.ts";

/**
 * trec_eval and its ports split a line at any white space, and would misread most note paths. A line that starts with
 * `#` is a comment to them.
 */
export function encodeTrecId(id: string): string {
  return id.replace(/^#|[\s%\p{Cc}]/gu, encodeURIComponent);
}

export const trec: ExportFormat = ({ topics, judgments }) => ({
  "qrels.txt": mapLazily(judgments, ({ id, note, grade }) => `${encodeTrecId(id)} 0 ${encodeTrecId(note)} ${grade}\n`),
  "topics.tsv": mapLazily(
    topics,
    ({ id, text }) => `${encodeTrecId(id)}\t${text.replace(/[\s\p{Cc}]+/gu, " ").trim()}\n`,
  ),
});
