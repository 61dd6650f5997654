// A text's letters and digits, folded: what is left of it when case, spacing and punctuation don't count.
import { fold } from "./fold.ts";
import { splitIntoPieces } from "./pieces.ts";
import { replaceMatches } from "./replace-matches.ts";
import { Script, scriptAt, unpack } from "./scripts.ts";

/** An entry of the table is a folded code unit, and above it these flags. */
const LETTER_SHIFT = 16;
const IS_KNOWN = 1 << 17;
const FOLDS_ALONE = 1 << 18;
/** What folds, or counts as a letter, by its neighbours: marks, joiners, jamo, and pairs but emoji. */
const NEEDS_CONTEXT = /(?!\ufe0f)\p{M}|\p{Join_Control}|[\u1100-\u11ff\ud800-\ud83b\ud83f-\udbff]/u;
const EMOJI_BLOCKS = /[\u{1f000}-\u{1fbff}]/gu;

const entries = new Int32Array(0x10000);

/** The code units are good until the next text is unpacked. */
export function keepLetters(text: string): Uint16Array {
  const units = unpack(text);
  const { count, flags } = keepByTable(units, text.length);
  if (flags & FOLDS_ALONE) return units.subarray(0, count);
  if (flags & IS_KNOWN) return keepInContext(foldFully(replaceMatches(text, EMOJI_BLOCKS, () => " ")));
  for (let at = 0; at < text.length; at++) entries[text.charCodeAt(at)] ||= describe(text.charAt(at));
  return keepLetters(text);
}

export function joinLetters(text: string): string {
  let letters = "";
  for (const piece of splitIntoPieces(text)) {
    const { buffer, byteOffset, byteLength } = keepLetters(piece);
    letters += Buffer.from(buffer, byteOffset, byteLength).toString("utf16le");
  }
  return letters;
}

/**
 * This loop sees every character of a vault, so it has no call and no branch. `flags` are those that all the characters
 * have, and say afterwards whether its work was right.
 */
function keepByTable(units: Uint16Array, length: number): { count: number; flags: number } {
  let count = 0;
  let flags = IS_KNOWN | FOLDS_ALONE;
  for (let at = 0; at < length; at++) {
    const entry = entries[units[at] as number] as number;
    units[count] = entry;
    count += (entry >>> LETTER_SHIFT) & 1;
    flags &= entry;
  }
  return { count, flags };
}

function keepInContext(folded: string): Uint16Array {
  const units = unpack(folded);
  let count = 0;
  for (let at = 0; at < folded.length; at++)
    if (scriptAt(folded, at) !== Script.None) units[count++] = units[at] as number;
  return units.subarray(0, count);
}

/** Capitals don't tell `ı` from `i`, or `ς` from `σ`. */
function foldFully(text: string): string {
  return replaceMatches(fold(text), /[ıς]/g, ([letter]) => (letter === "ı" ? "i" : "σ"));
}

function describe(character: string): number {
  const folded = foldFully(character);
  if (folded.length !== 1 || NEEDS_CONTEXT.test(character)) return IS_KNOWN;
  const isLetter = scriptAt(folded, 0) !== Script.None;
  return IS_KNOWN | FOLDS_ALONE | (Number(isLetter) << LETTER_SHIFT) | folded.charCodeAt(0);
}
