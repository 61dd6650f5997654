import { splitIntoPieces } from "./pieces.ts";
import type { RangeVisitor } from "./words.ts";

/** Visits each term of a text, as a range of some string. */
export type Tokenizer = (text: string, visit: (holder: string, start: number, end: number) => void) => void;

/** Finds the terms in the text as `normalize` leaves it. */
export function rangeTokenizer(
  normalize: (text: string) => string,
  forEachRange: (text: string, visit: RangeVisitor) => void,
): Tokenizer {
  return (text, visit) => {
    for (const piece of splitIntoPieces(text)) {
      const normal = normalize(piece);
      forEachRange(normal, (start, end) => visit(normal, start, end));
    }
  };
}
