import { countBelow, type Translation } from "../syntax/source-text.ts";

/** A doubled backslash starts no escape. */
const ESCAPE = /\\\\|\\u+([\da-fA-F]{4})/g;

/** Java decodes `\uXXXX` before it scans, so an escape can end a comment, close a string or spell a keyword. */
export function translateUnicodeEscapes(written: string): Translation | undefined {
  if (!written.includes("\\u")) return undefined;
  const escapeOffsets: number[] = [];
  /** How much shorter the code is after each number of escapes. */
  const savings = [0];
  let saved = 0;
  const code = written.replace(ESCAPE, (match: string, digits: string | undefined, offset: number) => {
    if (digits === undefined) return match;
    escapeOffsets.push(offset - saved);
    saved += match.length - 1;
    savings.push(saved);
    const character = String.fromCharCode(Number.parseInt(digits, 16));
    return character === "\r" ? "\n" : character;
  });
  return { code, writtenOffset: (offset) => offset + (savings[countBelow(escapeOffsets, offset)] as number) };
}
