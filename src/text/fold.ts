import { replaceMatches } from "./replace-matches.ts";

/** Leaves out what normalizing never changes or combines: Latin-1, and most of Chinese. */
const MAYBE_NOT_NFC = /[\u0300-\u3000\u302a-\u309a\ua000-\ufeff]/;
/** With the dot and the breve that `İ` and `ğ` have when they are decomposed. */
const TURKISH_LETTER = /[İıĞğ]|[Ii]\u0307|[Gg]\u0306/;
/** A word from its first `I` on. It captures the letters before that. */
const FROM_CAPITAL_I = /I(?<=([\p{L}\p{M}]*)I)[\p{L}\p{M}]*/gu;

export function toNfc(text: string): string {
  return MAYBE_NOT_NFC.test(text) ? text.normalize("NFC") : text;
}

/** The form in which names that differ only in letter case or Unicode form are equal. */
export function fold(text: string): string {
  return toNfc(toLowerCase(text));
}

/**
 * Lower case as people type it. JavaScript turns Turkish `İ` into `i` with a second dot, and `I` into `i` even in a
 * word whose other letters show that it is Turkish, where it stands for `ı`.
 */
export function toLowerCase(text: string): string {
  if (!TURKISH_LETTER.test(text)) return text.toLowerCase();
  const dotless = replaceMatches(text, FROM_CAPITAL_I, ([rest, before]) =>
    TURKISH_LETTER.test(before + rest) ? rest.replace(/I(?!\u0307)/g, "ı") : rest,
  );
  return replaceMatches(dotless.toLowerCase(), /i\u0307/g, () => "i");
}

export function collapseSpace(text: string): string {
  return text.replace(/[ \t\r\n]{2,}|[\t\r\n]/g, " ").trim();
}

export function countCodePoints(text: string): number {
  let count = text.length;
  for (let i = 1; i < text.length; i++) if (splitsPair(text, i)) count--;
  return count;
}

/** `text.slice(start, end)`, narrowed where an end would fall inside a surrogate pair. */
export function sliceWhole(text: string, start: number, end: number): string {
  const from = Math.max(0, start);
  return text.slice(splitsPair(text, from) ? from + 1 : from, splitsPair(text, end) ? end - 1 : end);
}

function splitsPair(text: string, index: number): boolean {
  return (text.charCodeAt(index) & 0xfc00) === 0xdc00 && (text.charCodeAt(index - 1) & 0xfc00) === 0xd800;
}

/** At most `length` code units of `text` on one line, for a message. */
export function excerpt(text: string, length = 80): string {
  const line = collapseSpace(sliceWhole(text, 0, length * 4));
  return line.length > length ? `${sliceWhole(line, 0, length - 1)}…` : line;
}

/** A slice keeps the whole text that it was cut from in memory. Joining its parts makes V8 copy it out. */
export function detach(slice: string): string {
  return slice.length < 13 ? slice : [slice.charAt(0), slice.slice(1)].join("");
}
