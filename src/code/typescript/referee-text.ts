// The referee's own rules for text, lines and docstrings. They are written apart from the handler's on purpose: a
// mistake in a rule that both shared would never show as a disagreement.

import type TS from "typescript";

const SIGNATURE_LENGTH = 200;
/** A `#!` line is matched so that a `/*` in it opens nothing. */
const COMMENT = /^#!.*|\/\/.*|\/\*[\s\S]*?\*\//g;

/** One parsed file, and the text of its nodes. */
export class RefereeText {
  readonly #ts: typeof TS;
  readonly #text: string;
  readonly #lineFeeds: number[];

  constructor(ts: typeof TS, file: TS.SourceFile) {
    this.#ts = ts;
    this.#text = file.text;
    this.#lineFeeds = Array.from(file.text.matchAll(/\n/g), (match) => match.index);
  }

  /** TypeScript's own line numbers would also count Unicode's line breaks. */
  lineAt(offset: number): number {
    let low = 0;
    let high = this.#lineFeeds.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#lineFeeds[middle] as number) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  }

  /**
   * The node's tokens between two offsets, with one space for every comment or run of white space.
   * A node's `pos` is before the white space and comments that lead up to it, and its `getStart()` after them.
   */
  of(node: TS.Node, from = node.getStart(), to = node.end): string {
    let text = "";
    let previousEnd: number | undefined;
    for (const token of this.#tokensOf(node, from, to)) {
      // The children of `f<<T>() => T>()` lack the first `<`, which leaves a hole between two tokens.
      if (previousEnd !== undefined && previousEnd < token.pos) text += this.#text[previousEnd] === "<" ? "<" : " <";
      previousEnd = token.end;
      if (this.#ts.isJsxText(token)) text += token.text;
      else if (token.getStart() < to) text += (token.getStart() > token.pos ? " " : "") + token.getText();
    }
    return trim(text.replace(/[ \t\n\f\v]+/g, " "));
  }

  /** In source order. A chain such as `a + b + …` makes a deep tree, so this keeps its own stack. */
  #tokensOf(root: TS.Node, from: number, to: number): TS.Node[] {
    const tokens: TS.Node[] = [];
    const stack = [root];
    for (let node = stack.pop(); node; node = stack.pop()) {
      if (node.end <= from || node.pos >= to || node.pos === node.end) continue;
      if (this.#ts.isToken(node)) tokens.push(node);
      else for (const child of node.getChildren().toReversed()) stack.push(child);
    }
    return tokens;
  }

  /** From the last JSDoc comment before the node. */
  docstringOf(node: TS.Node): string | null {
    const comments: string[] = this.#text.slice(node.pos, node.getStart()).match(COMMENT) ?? [];
    const comment = comments.findLast((text) => text.startsWith("/**") && text !== "/**/");
    if (!comment) return null;
    const withoutMarkers = comment.slice(1, -1).replace(/^\*+|(?<!\*)\*+$/g, "");
    // The first line follows the opening stars, so it has no margin and no indentation.
    const [firstLine, ...laterLines] = withoutMarkers.split("\n");
    const withoutMargins = laterLines.map((line) => line.replace(/^[ \t]*\*+/, ""));
    const indents = withoutMargins.filter((line) => trim(line) !== "").map((line) => line.search(/[^ \t]/));
    const sharedIndent = indents.reduce((least, indent) => Math.min(least, indent), Infinity);
    return trim([firstLine, ...withoutMargins.map((line) => line.slice(sharedIndent))].join("\n")) || null;
  }
}

/** Cuts a signature that has too many code points. The `…` counts as one of them. */
export function shorten(signature: string): string {
  // A code point is at most two code units, so this much of a long text is enough to tell.
  const codePoints = [...signature.slice(0, 2 * (SIGNATURE_LENGTH + 1))];
  return codePoints.length > SIGNATURE_LENGTH ? `${codePoints.slice(0, SIGNATURE_LENGTH - 1).join("")}…` : signature;
}

/** Takes only ASCII white space. The look-behind tries each run once, which keeps the time linear. */
function trim(text: string): string {
  return text.replace(/^[ \t\n\f\v]+|(?<![ \t\n\f\v])[ \t\n\f\v]+$/g, "");
}
