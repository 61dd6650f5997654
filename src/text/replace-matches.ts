const PIECES_PER_JOIN = 4096;

/**
 * As `replace`, for a text of any size. That keeps every match until the end, which for millions of short ones takes
 * fifty times the text's memory. `pattern` is global, and matches no empty text.
 */
export function replaceMatches(text: string, pattern: RegExp, replace: (match: RegExpExecArray) => string): string {
  let joined = "";
  const pieces: string[] = [];
  let from = 0;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (pieces.length === PIECES_PER_JOIN) joined += pieces.splice(0).join("");
    pieces.push(text.slice(from, match.index), replace(match));
    from = match.index + match[0].length;
  }
  return from === 0 ? text : joined + pieces.join("") + text.slice(from);
}
