import { countBelow } from "../../io/sorted.ts";
import type { Translation } from "../syntax/source-text.ts";

/** A doubled backslash starts no escape. It is matched so that its second half is passed over. */
const ESCAPE = /\\\\|\\u+([\da-fA-F]{4})/g;

/** Java decodes `\uXXXX` before it scans, so an escape can end a comment, close a string or spell a keyword. */
export function translateUnicodeEscapes(written: string): Translation | undefined {
  if (!written.includes("\\u")) return undefined;
  /** Where each escape's character is in the decoded text. */
  const escapeOffsets: number[] = [];
  /** How much shorter the decoded text is after no escapes, after one, after two and so on. */
  const savings = [0];
  let saved = 0;
  const code = written.replace(ESCAPE, (match: string, digits: string | undefined, offset: number) => {
    if (digits === undefined) return match;
    escapeOffsets.push(offset - saved);
    saved += match.length - 1;
    savings.push(saved);
    const character = String.fromCharCode(Number.parseInt(digits, 16));
    // The scanner knows only one kind of line break.
    return character === "\r" ? "\n" : character;
  });
  const writtenOffset = (offset: number): number => {
    const escapesBefore = countBelow(escapeOffsets, offset);
    return offset + (savings[escapesBefore] as number);
  };
  return { code, writtenOffset };
}
