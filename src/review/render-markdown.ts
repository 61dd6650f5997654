// Turns Markdown into a tree whose text knows its place in the note, so that a selection in the page gives offsets.
// markdown-it tells only the lines of a block. Within them, each piece of text is looked for after the one before it.
import type { Token } from "markdown-it";
import type { Range } from "../corpus/spans.ts";
import { lazy } from "../io/collections.ts";
import { loadMarkdownIt } from "../notes/markdown/library.ts";
import type { ElementNode, NoteNode, TextNode } from "./protocol.ts";

/** Captures what opens it, with the target if there is an alias, and what a reader sees. */
const WIKILINK = /(\[\[(?:[^[\]|\n]+\|)?)([^[\]\n]+)\]\]/g;
/** What follows the text of a link or an image. */
const LINK_END = /^[^\]]{0,8}\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])?/;
const MAX_LINK_END_LENGTH = 4000;

// Joining would merge entities and escapes into the text around them, which then can't be found.
const parser = lazy(() => new (loadMarkdownIt())({ html: true }).disable("text_join"));

export function renderMarkdown(text: string, within: Range): NoteNode[] {
  const source = text.slice(within.start, within.end);
  const lineStarts = [0, ...Array.from(source.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  const offsetOf = (line: number): number => within.start + (lineStarts[line] ?? source.length);
  const tree = new TreeBuilder(text);
  for (const token of parser().parse(source, {})) {
    const firstLine = token.map && token.map[0] + (token.type === "fence" ? 1 : 0);
    if (token.map) tree.lookWithin(offsetOf(firstLine as number), offsetOf(token.map[1]));
    tree.add(token);
  }
  return tree.root.children;
}

class TreeBuilder {
  readonly root: ElementNode = { tag: "div", children: [] };
  private readonly open = [this.root];
  private readonly text: string;
  private position = 0;
  private limit = 0;

  constructor(text: string) {
    this.text = text;
  }

  lookWithin(start: number, end: number): void {
    [this.position, this.limit] = [start, end];
  }

  add(token: Token): void {
    const { type, tag, nesting, content } = token;
    // The paragraphs of a tight list.
    if (token.hidden) return;
    if (nesting === 1) this.open.push(this.append(tag === "a" ? link([]) : { tag, children: [] }));
    else if (nesting === -1) this.open.pop();
    else if (type === "inline") for (const child of token.children ?? []) this.add(child);
    else if (type === "text") for (const node of splitWikilinks(this.locate(content))) this.append(node);
    else if (type === "text_special") this.append({ ...this.locate(token.markup), text: content });
    else if (type === "softbreak") this.append(this.placeless("\n"));
    else if (type === "hardbreak" || type === "hr") this.append({ tag, children: [] });
    else if (type === "code_inline") this.append({ tag, children: [this.locate(content)] });
    else if (type === "image") this.append(markup("span", [this.placeless("image: "), this.locate(content)]));
    else if (type === "html_inline") this.append(markup("span", this.locateLines(content)));
    else if (type === "html_block") this.append(markup("pre", this.locateLines(content)));
    else if (content !== "") this.append({ tag: "pre", children: this.locateLines(content) });
    if (type === "image" || (type === "link_close" && token.markup === "")) this.skipLinkEnd();
  }

  private append<Node extends NoteNode>(node: Node): Node {
    (this.open.at(-1) as ElementNode).children.push(node);
    return node;
  }

  private locate(text: string): TextNode {
    const found = this.text.slice(this.position, this.limit).indexOf(text);
    if (found < 0) return this.placeless(text);
    const start = this.position + found;
    this.position = start + text.length;
    return { text, start, end: this.position };
  }

  /** In the note, each line may have an indent or a quote's mark before it, and another line end. */
  private locateLines(text: string): TextNode[] {
    return text.split(/(\n)/).map((piece) => (piece === "\n" ? this.placeless(piece) : this.locate(piece)));
  }

  private placeless(text: string): TextNode {
    return { text, start: this.position, end: this.position };
  }

  /** The words of an address must not be taken for the text after it. */
  private skipLinkEnd(): void {
    const rest = this.text.slice(this.position, Math.min(this.limit, this.position + MAX_LINK_END_LENGTH));
    this.position += LINK_END.exec(rest)?.[0].length ?? 0;
  }
}

function splitWikilinks(node: TextNode): NoteNode[] {
  const { text, start, end } = node;
  if (start === end) return [node];
  const part = (from: number, to: number): TextNode => ({
    text: text.slice(from, to),
    start: start + from,
    end: start + to,
  });
  const nodes: NoteNode[] = [];
  let done = 0;
  for (const { index, 0: whole, 1: opening = "", 2: shown = "" } of text.matchAll(WIKILINK)) {
    const from = index + opening.length;
    nodes.push(part(done, index), link([part(from, from + shown.length)]));
    done = index + whole.length;
  }
  return [...nodes, part(done, text.length)];
}

function link(children: NoteNode[]): ElementNode {
  return { tag: "span", role: "link", children };
}

function markup(tag: string, children: NoteNode[]): ElementNode {
  return { tag, role: "markup", children };
}
