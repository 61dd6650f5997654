import type { Dialect } from "../dialect.ts";

const DENDRON_VAULT = /^dendron:\/\/([^/]*)\//;

export interface WikilinkParts {
  /** As written, without its section. Empty for a link within the note. */
  target: string;
  /** The heading or `^block` after `#`. */
  section: string | undefined;
  label: string | undefined;
  /** The vault that a Dendron link names. */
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

/** Splits what stands between the brackets. */
export function splitWikilink(inside: string, dialect: Dialect): WikilinkParts {
  const isLabelFirst = dialect === "dendron";
  const bar = isLabelFirst ? inside.lastIndexOf("|") : inside.indexOf("|");
  // In a table the bar is written `\|`.
  const before = bar < 0 ? inside : inside.slice(0, inside[bar - 1] === "\\" ? bar - 1 : bar);
  const after = bar < 0 ? "" : inside.slice(bar + 1);
  const [written, label] = isLabelFirst && bar >= 0 ? [after.trim(), before] : [before.trim(), after];
  const prefix = isLabelFirst ? DENDRON_VAULT.exec(written) : null;
  const destination = prefix ? written.slice(prefix[0].length) : written;
  const hash = destination.indexOf("#");
  // Logseq links to no sections, and has pages such as `C# basics`.
  const hasSection = dialect === "logseq" ? hash === 0 : hash >= 0;
  return {
    target: hasSection ? destination.slice(0, hash).trim() : destination,
    section: hasSection ? destination.slice(hash + 1).trim() : undefined,
    label: label.trim() || undefined,
    vault: prefix?.[1],
  };
}
