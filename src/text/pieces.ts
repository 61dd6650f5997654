const PIECE_LENGTH = 1 << 16;

/**
 * A long text in pieces of whole lines. Folding makes several copies of a text, and one rare letter makes all of it
 * take the slow way. Neither a word nor its folding reaches past its line.
 */
export function splitIntoPieces(text: string): string[] {
  const pieces: string[] = [];
  for (let start = 0; start < text.length; ) {
    const end = text.indexOf("\n", start + PIECE_LENGTH) + 1 || text.length;
    pieces.push(text.slice(start, end));
    start = end;
  }
  return pieces;
}
