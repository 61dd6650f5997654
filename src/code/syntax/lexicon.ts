import { asciiTable, BACKSLASH, codeAt, DOT, FIRST_NON_ASCII, isDigit, matchEnd } from "./characters.ts";

// A token is a keyword or punctuator as it is written, or one of these.
export const NAME = "a name";
export const NUMBER = "a number";
export const STRING = "a string";
export const END = "the end of the file";
export const INVALID = "an invalid token";

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** Hexadecimal, then octal or binary, then decimal. */
const NUMBER_BODY =
  /0x[\da-f_]*(?:(?:\.[\da-f_]*)?p[+-]?[\d_]+)?|0[ob][\d_]+|[\d_]*(?:\.(?:\d[\d_]*)?)?(?:e[+-]?\d[\d_]*)?/iy;
const KEYWORD_SLOTS = 1024;

interface Spelling {
  /** Lists are separated by white space. */
  reservedWords: string;
  /** Keywords that may also be names. */
  contextualWords: string;
  punctuators: string;
  /** The ASCII characters that a name may hold besides letters and digits. */
  nameSymbols: string;
  /** Sticky. Matches one character of a name that is escaped or not ASCII. */
  otherNamePart: RegExp;
  numberSuffixes: string;
}

interface Keyword {
  word: string;
  reserved: boolean;
}

/** The words of a list, as interned strings, which V8 compares by address. */
export function wordSet(list: string): ReadonlySet<string> {
  return new Set(Object.keys(Object.fromEntries((list.match(/\S+/g) ?? []).map((word) => [word, true]))));
}

/** Recognises a language's words, numbers and punctuators in place, without making a string for each. */
export class Lexicon {
  readonly #keywords: Keyword[][] = Array.from({ length: KEYWORD_SLOTS }, () => []);
  /** By first character, longest first. */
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
      if (code < FIRST_NON_ASCII && nameParts[code] === 1) end++;
      else if (code < FIRST_NON_ASCII && code !== BACKSLASH) break;
      else {
        const partEnd = matchEnd(this.#otherNamePart, text, end);
        if (partEnd === end) break;
        end = partEnd;
      }
    }
    return end;
  }

  keywordAt(text: string, start: number, end: number): Keyword | undefined {
    const candidates = this.#keywords[slotOf(text, start, end)] as Keyword[];
    for (let index = 0; index < candidates.length; index++) {
      const keyword = candidates[index] as Keyword;
      if (keyword.word.length === end - start && continuesAs(text, start, keyword.word, 0)) return keyword;
    }
    return undefined;
  }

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
    if (codeAt(text, end) !== DOT && this.wordEnd(text, end) === end) return end;
    end = matchEnd(NUMBER_BODY, text, start);
    return this.#numberSuffixes[codeAt(text, end)] === 1 ? end + 1 : end;
  }
}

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
