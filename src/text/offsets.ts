// Systems count places in a text as their programming language does. Labels count UTF-16 code units.

type Places = readonly [start: number, end: number];

interface OffsetUnit {
  /** The number of the first place. */
  first: number;
  /** The same range in code units. A place past the text's end is `Infinity`. */
  toCodeUnits(text: string, start: number, end: number): Places;
}

export const OFFSET_UNITS = {
  utf16: { first: 0, toCodeUnits: (_, start, end) => [start, end] },
  codepoints: { first: 0, toCodeUnits: countingCharacters(() => 1) },
  bytes: { first: 0, toCodeUnits: countingCharacters(utf8Length) },
  lines: { first: 1, toCodeUnits: findLines },
} satisfies Record<string, OffsetUnit>;

export type Offsets = keyof typeof OFFSET_UNITS;

export const OFFSET_NAMES = Object.keys(OFFSET_UNITS) as Offsets[];

/** A character that a range cuts through is taken whole. */
function countingCharacters(sizeOf: (codePoint: number) => number): OffsetUnit["toCodeUnits"] {
  return (text, start, end) => {
    let [at, counted, from] = [0, 0, Infinity];
    while (counted < end && at < text.length) {
      const codePoint = text.codePointAt(at) as number;
      counted += sizeOf(codePoint);
      if (counted > start) from = Math.min(from, at);
      at += codePoint > 0xffff ? 2 : 1;
    }
    const to = counted < end ? Infinity : at;
    return [Math.min(from, to), to];
  };
}

function utf8Length(codePoint: number): number {
  return codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
}

/** As editors and grep show them: from 1, and with the last line included. Its line break is not. */
function findLines(text: string, first: number, last: number): Places {
  let [line, start] = [1, first === 1 ? 0 : Infinity];
  for (const { 0: lineBreak, index } of text.matchAll(/\r\n?|\n/g)) {
    if (line === last) return [start, index];
    if (++line === first) start = index + lineBreak.length;
  }
  return [start, line === last ? text.length : Infinity];
}
