import { type DecodedText, decodeText } from "../io/encoding.ts";
import { MAX_NOTE_BYTES } from "../io/limits.ts";
import { absolutePath } from "../io/paths.ts";
import { type FileStamp, readInputFile } from "../io/read.ts";
import type { Problem } from "../io/warnings.ts";

export type NoteRead = (DecodedText & { stamp: FileStamp }) | { problem: Problem; stamp?: FileStamp };

export function readNote(root: string, note: string): NoteRead {
  const read = readInputFile(absolutePath(root, note), MAX_NOTE_BYTES);
  if ("problem" in read) return read;
  const decoded = decodeText(read.bytes);
  if (decoded) return { text: decoded.text, encoding: decoded.encoding, stamp: read.stamp };
  const message = "skipped: it is not UTF-8, or UTF-16 with a byte order mark";
  return { problem: { code: "bad-encoding", message }, stamp: read.stamp };
}
