const ANY_ADDRESS = /\([^\s()]+\)|\([a-z]{1,32}:\/\//iy;
/** What could be nothing but an address. */
const PLAIN_ADDRESS =
  /\((?:(?:[a-z][a-z0-9+.-]{0,31}:\/\/|#|\.{0,2}\/)[^\s()]|[^\s()]+\.(?:mdx?|markdown|html?)[#)])/iy;

export interface WikilinkParts {
  /** As written, without its section. Empty for a link within the note. */
  target: string;
  /** The heading or `^block` after `#`. */
  section: string | undefined;
  label: string | undefined;
  /** The vault that the link names, where a workspace has several. */
  vault: string | undefined;
}

/** The end of the wikilink whose `[[` is at `start`, or -1. It stays on one line, and single brackets in it balance. */
export function findWikilinkEnd(text: string, start: number): number {
  let depth = 0;
  for (let i = start + 2; i < text.length; i++) {
    const character = text[i];
    if (character === "[") {
      // A later `[[` is the link, and this one was left open.
      if (text[i + 1] === "[") return -1;
      depth++;
    } else if (character === "]" && depth-- === 0) {
      return text[i + 1] === "]" && text.slice(start + 2, i).trim() !== "" ? i + 2 : -1;
    } else if (character === "\n" || character === "\r") return -1;
  }
  return -1;
}

/** `[[1]](…)` is a Markdown link whose text is in brackets. In `[[Dune]](1965)` a remark follows a wikilink. */
export function isCitation(text: string, start: number, end: number): boolean {
  if (text[end] !== "(" || text[start - 1] === "!") return false;
  const pattern = /^[\d, ]+$/.test(text.slice(start + 2, end - 2)) ? ANY_ADDRESS : PLAIN_ADDRESS;
  pattern.lastIndex = end;
  return pattern.test(text);
}

interface LabelledDestination {
  destination: string;
  label: string | undefined;
}

/** `target#section|label`, as most tools write it. */
export function splitWikilink(inside: string): WikilinkParts {
  const { destination, label } = splitTargetFirst(inside);
  const { target, section } = splitSection(destination);
  return { target, section, label, vault: undefined };
}

/** `target|label` */
function splitTargetFirst(inside: string): LabelledDestination {
  const bar = inside.indexOf("|");
  if (bar < 0) return { destination: inside.trim(), label: undefined };
  return { destination: textBeforeBar(inside, bar), label: inside.slice(bar + 1).trim() || undefined };
}

/** `label|target` */
export function splitLabelFirst(inside: string): LabelledDestination {
  const bar = inside.lastIndexOf("|");
  if (bar < 0) return { destination: inside.trim(), label: undefined };
  return { destination: inside.slice(bar + 1).trim(), label: textBeforeBar(inside, bar) || undefined };
}

/** In a table the bar is written `\|`, and the backslash is no part of the text. */
function textBeforeBar(inside: string, bar: number): string {
  return inside.slice(0, inside[bar - 1] === "\\" ? bar - 1 : bar).trim();
}

/** `target#section` */
export function splitSection(destination: string): Pick<WikilinkParts, "target" | "section"> {
  const hash = destination.indexOf("#");
  if (hash < 0) return { target: destination, section: undefined };
  return { target: destination.slice(0, hash).trim(), section: destination.slice(hash + 1).trim() };
}
