/** A shorter value is no secret, and hiding it would garble ordinary words and numbers. */
const SHORTEST_SECRET = 4;
const ELLIPSIS = "…";

/** Values that may stand in no result or message. A system may well repeat a key that it refuses. */
export class Secrets {
  /** Each spelling of a secret, with what is shown in its place. */
  private readonly labels = new Map<string, string>();

  add(secret: string, label: string): void {
    // "Bearer abc" may come back as "abc".
    const lastWord = secret.trim().split(/\s+/).at(-1) as string;
    for (const text of [secret, lastWord].filter(({ length }) => length >= SHORTEST_SECRET)) {
      const spellings = [text, text.replace(/\s+/g, " "), JSON.stringify(text).slice(1, -1), encodeURIComponent(text)];
      for (const spelling of spellings) this.labels.set(spelling, label);
    }
  }

  readonly redact = (text: string): string => {
    let safe = text;
    for (const [secret, label] of [...this.labels].sort(([a], [b]) => b.length - a.length)) {
      const pieces = safe.replaceAll(secret, () => label).split(ELLIPSIS);
      // A message quotes only the start of what a system said, and may have been cut in the middle of a secret.
      safe = pieces
        .map((piece, at) => (at < pieces.length - 1 ? hideStart(piece, secret, label) : piece))
        .join(ELLIPSIS);
    }
    return safe;
  };
}

/** Replaces the start of a secret that the text ends in. */
function hideStart(text: string, secret: string, label: string): string {
  for (let length = Math.min(secret.length, text.length); length >= SHORTEST_SECRET; length--)
    if (text.endsWith(secret.slice(0, length))) return text.slice(0, -length) + label;
  return text;
}
