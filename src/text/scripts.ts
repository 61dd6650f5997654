/** What a character is to a word. From `Han` on, words can't be told by spaces and are indexed as bigrams. */
export const Script = {
  None: 1,
  Mark: 2,
  Digit: 3,
  Latin: 4,
  Cyrillic: 5,
  OtherSpaced: 6,
  Han: 7,
  Hiragana: 8,
  Katakana: 9,
  Hangul: 10,
  OtherUnspaced: 11,
} as const;

export type Script = (typeof Script)[keyof typeof Script];

const PATTERNS: readonly (readonly [Script, RegExp])[] = [
  [Script.OtherUnspaced, /(?=[\p{L}\p{M}])[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u],
  // Variation selectors and the keycap belong to emoji.
  [Script.None, /[^\p{L}\p{M}\p{N}]|\p{Variation_Selector}|\p{Me}/u],
  [Script.Mark, /\p{M}/u],
  [Script.Han, /\p{sc=Han}/u],
  [Script.Digit, /\p{N}/u],
  [Script.Latin, /\p{sc=Latin}/u],
  [Script.Cyrillic, /\p{sc=Cyrillic}/u],
  [Script.Katakana, /\p{scx=Katakana}/u],
  [Script.Hiragana, /\p{sc=Hiragana}/u],
  [Script.Hangul, /\p{sc=Hangul}/u],
];

const NON_JOINER = 0x200c;
const JOINER = 0x200d;

// Filled as characters are met: a table is many times faster than Unicode property patterns.
const known = new Uint8Array(0x10000);

/** The script of the character that the code unit at `index` belongs to. */
export function scriptAt(text: string, index: number): Script {
  // One read past an end would make V8 compile every later read the slow way.
  if (index < 0 || index >= text.length) return Script.None;
  return (known[text.charCodeAt(index)] as Script | 0) || lookUp(text, index);
}

/** As `scriptAt`, for a loop that has the code unit at hand. */
export function scriptOfUnit(unit: number, text: string, index: number): Script {
  return (known[unit] as Script | 0) || lookUp(text, index);
}

let units = new Uint16Array(1 << 12);
let unitBytes = Buffer.from(units.buffer);

/**
 * A text's code units, good until the next call, and followed by those of earlier texts. V8 works out anew how a string
 * is stored for every character that is read from it, so a loop over a long text is faster on these.
 */
export function unpack(text: string): Uint16Array {
  if (units.length < text.length) {
    units = new Uint16Array(text.length);
    unitBytes = Buffer.from(units.buffer);
  }
  unitBytes.write(text, "utf16le");
  return units;
}

function lookUp(text: string, index: number): Script {
  const unit = text.charCodeAt(index);
  if (unit === NON_JOINER || unit === JOINER) return joinsLetters(text, index) ? Script.Mark : Script.None;
  if ((unit & 0xf800) === 0xd800) {
    return classify(text.codePointAt(unit >= 0xdc00 ? index - 1 : index) ?? unit);
  }
  known[unit] = classify(unit);
  return known[unit] as Script;
}

/** Persian's half-space and the joiners of Indic scripts are part of a word. Anywhere else, as in emoji, they are not. */
function joinsLetters(text: string, index: number): boolean {
  return isInSpacedWord(text.charCodeAt(index - 1)) && isInSpacedWord(text.charCodeAt(index + 1));
}

function isInSpacedWord(unit: number): boolean {
  const script = known[unit] || classify(unit || 0);
  return script === Script.OtherSpaced || script === Script.Mark;
}

function classify(codePoint: number): Script {
  const character = String.fromCodePoint(codePoint);
  return PATTERNS.find(([, pattern]) => pattern.test(character))?.[0] ?? Script.OtherSpaced;
}

/** The share of letters in scripts that are written without spaces. */
export function countLetters(text: string): { letters: number; unspaced: number } {
  let letters = 0;
  let unspaced = 0;
  for (let i = 0; i < text.length; i++) {
    const script = scriptAt(text, i);
    if (script >= Script.Latin) letters++;
    if (script >= Script.Han && script !== Script.Hangul) unspaced++;
  }
  return { letters, unspaced };
}
