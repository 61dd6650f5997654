import { asciiTable, BACKSLASH, codeAt, DOT, FIRST_NON_ASCII, isDigit, matchEnd } from "./characters.ts";

// A token is a keyword or punctuator as it is written, or one of these kinds. Each kind reads well in a message, and
// has a space in it, so it can't be taken for a keyword.
export const NAME = "a name";
export const NUMBER = "a number";
export const STRING = "a string";
export const END = "the end of the file";
export const INVALID = "an invalid token";
/** What a cursor stands on before it has scanned anything. */
export const NO_TOKEN = "";

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** The numbers of all the languages, loosely: hexadecimal, then octal or binary, then decimal. */
const NUMBER_BODY =
  /0x[\da-f_]*(?:(?:\.[\da-f_]*)?p[+-]?[\d_]+)?|0[ob][\d_]+|[\d_]*(?:\.(?:\d[\d_]*)?)?(?:e[+-]?\d[\d_]*)?/iy;
/** The size of the hash table of keywords: many more than any language has, so most slots are empty. */
const KEYWORD_SLOTS = 1024;

/** How a language writes its tokens. The items of a list are separated by white space. */
interface Spelling {
  /** Keywords that can't be names. */
  reservedWords: string;
  /** Keywords that may also be names. */
  contextualWords: string;
  punctuators: string;
  /** The ASCII characters that a name may hold besides letters and digits. */
  nameSymbols: string;
  /** Sticky. Matches one character of a name that is escaped or not ASCII. */
  otherNamePart: RegExp;
  /** The letters that may end a number, such as the `n` of `10n`. */
  numberSuffixes: string;
}

interface Keyword {
  word: string;
  reserved: boolean;
}

/** The words of a list that is separated by white space. */
export function wordSet(list: string): ReadonlySet<string> {
  const words = list.match(/\S+/g) ?? [];
  // V8 keeps one copy of each property name and string literal, and compares such strings by address. Using the words
  // as property names once makes every `token === "class"` in a parser as quick as comparing two numbers.
  const asProperties = Object.fromEntries(words.map((word) => [word, true]));
  return new Set(Object.keys(asProperties));
}

/** Recognises a language's words, numbers and punctuators in place, without making a string for each. */
export class Lexicon {
  /** By `slotOf`. A `Map` would need each word of the source cut out as a string first. */
  readonly #keywords: Keyword[][] = Array.from({ length: KEYWORD_SLOTS }, () => []);
  /** By first character, and longest first, so that `===` is not read as `==` and `=`. */
  readonly #punctuators: string[][] = Array.from({ length: FIRST_NON_ASCII }, () => []);
  readonly #nameParts: Uint8Array;
  readonly #otherNamePart: RegExp;
  readonly #numberSuffixes: Uint8Array;

  constructor(spelling: Spelling) {
    const reserved = wordSet(spelling.reservedWords);
    for (const word of [...reserved, ...wordSet(spelling.contextualWords)]) {
      this.#keywords[slotOf(word, 0, word.length)]?.push({ word, reserved: reserved.has(word) });
    }
    for (const punctuator of [...wordSet(spelling.punctuators)].sort((a, b) => b.length - a.length)) {
      this.#punctuators[punctuator.charCodeAt(0)]?.push(punctuator);
    }
    this.#nameParts = asciiTable(`${LETTERS}0123456789${spelling.nameSymbols}`);
    this.#otherNamePart = spelling.otherNamePart;
    this.#numberSuffixes = asciiTable(spelling.numberSuffixes);
  }

  /** The end of the name or keyword at `start`; `start` itself if there is none. */
  wordEnd(text: string, start: number): number {
    const nameParts = this.#nameParts;
    let end = start;
    while (end < text.length) {
      const code = text.charCodeAt(end);
      if (code < FIRST_NON_ASCII && nameParts[code] === 1) {
        end++;
        continue;
      }
      // Only an escape or a character beyond ASCII is worth the slower regular expression.
      if (code < FIRST_NON_ASCII && code !== BACKSLASH) break;
      const partEnd = matchEnd(this.#otherNamePart, text, end);
      if (partEnd === end) break;
      end = partEnd;
    }
    return end;
  }

  /** The keyword that is written in this range, if the word is one. */
  keywordAt(text: string, start: number, end: number): Keyword | undefined {
    const candidates = this.#keywords[slotOf(text, start, end)] as Keyword[];
    for (let index = 0; index < candidates.length; index++) {
      const keyword = candidates[index] as Keyword;
      if (keyword.word.length === end - start && continuesAs(text, start, keyword.word, 0)) return keyword;
    }
    return undefined;
  }

  /** The longest punctuator that starts at `start`. */
  punctuatorAt(text: string, start: number): string | undefined {
    const code = text.charCodeAt(start);
    if (code >= FIRST_NON_ASCII) return undefined;
    const candidates = this.#punctuators[code] as string[];
    for (let index = 0; index < candidates.length; index++) {
      const punctuator = candidates[index] as string;
      if (continuesAs(text, start, punctuator, 1)) return punctuator;
    }
    return undefined;
  }

  numberEnd(text: string, start: number): number {
    let end = start;
    while (isDigit(codeAt(text, end))) end++;
    // Most numbers are digits alone, and need no regular expression.
    const isPlainInteger = codeAt(text, end) !== DOT && this.wordEnd(text, end) === end;
    if (isPlainInteger) return end;
    end = matchEnd(NUMBER_BODY, text, start);
    return this.#numberSuffixes[codeAt(text, end)] === 1 ? end + 1 : end;
  }
}

/** A quick hash of a word: of its first and last characters and its length. */
function slotOf(text: string, start: number, end: number): number {
  return (text.charCodeAt(start) * 37 + text.charCodeAt(end - 1) * 11 + (end - start) * 131) % KEYWORD_SLOTS;
}

/** `startsWith`, for a word whose first `known` characters match. Several times faster on words this short. */
function continuesAs(text: string, start: number, word: string, known: number): boolean {
  for (let index = known; index < word.length; index++) {
    if (codeAt(text, start + index) !== word.charCodeAt(index)) return false;
  }
  return true;
}
