// Finds the scripts of a component. A `<script>` may also stand in a comment, a string, an example or the page's head,
// so the markup is read far enough to know which ones are at its top level.

import { matchEnd, UNCLOSED } from "../syntax/characters.ts";
import type { Span } from "../syntax/source-text.ts";

/** The range is that of its content. */
export interface Script extends Span {
  attributes: string;
}

/** How a framework's markup differs from HTML. */
export interface MarkupSyntax {
  /** The end of the expression at this `{`; `start` itself if it opens none. */
  expressionEnd(text: string, start: number): number;
  /** Whether an attribute's value may hold such expressions. */
  hasExpressionsInTags: boolean;
  /** Whether an element at the top level holds text that is no markup, as a script or a style does anywhere. */
  isRawBlock(name: string, attributes: string): boolean;
}

const NEXT_MARK = /<!--|<(\/?)([A-Za-z][^\s/>]*)|\{(?:([#/])(if|each|await|key|snippet)\b)?/g;
const IN_TAG = /["'{>]/g;
const VOID_ELEMENT = /^(?:area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/;
const SCRIPT_START = /<script[\s>]/g;

/** The scripts at the top level, in order. If something that isn't closed may hide one, its offset instead. */
export function findScripts(text: string, syntax: MarkupSyntax): Script[] | { unclosedAt: number } {
  const scripts: Script[] = [];
  const open = new OpenElements();

  /** Gives where the markup goes on after the opening tag at `start`. */
  function readElement(name: string, start: number): number {
    const end = tagEnd(text, start, name === "script" ? undefined : syntax);
    if (end === UNCLOSED || text[end - 2] === "/" || VOID_ELEMENT.test(name)) return end;
    const attributes = text.slice(start, end - 1);
    const isRaw = name === "script" || name === "style" || (open.isEmpty() && syntax.isRawBlock(name, attributes));
    if (!isRaw) {
      open.add(name);
      return end;
    }
    const closing = closingTagStart(text, name, end);
    if (name === "script" && open.isEmpty()) scripts.push({ start: end, end: closing, attributes });
    return closing;
  }

  /** Gives where the markup goes on after a mark. */
  function read({ 0: written, 1: slash, 2: name, 3: blockSign, 4: block, index }: RegExpExecArray): number {
    const end = index + written.length;
    if (written === "<!--") return text.indexOf("-->", end);
    if (name !== undefined && !slash) return readElement(name, end);
    if (name !== undefined) open.close(name);
    if (blockSign === "#") open.add(`#${block}`);
    if (blockSign === "/") open.close(`#${block}`);
    return name !== undefined || blockSign === "/" ? end : skipExpression(text, index, syntax);
  }

  let lastAtTop = 0;
  let end = 0;
  for (let mark = search(NEXT_MARK, text, 0); mark; mark = end === UNCLOSED ? null : search(NEXT_MARK, text, end)) {
    if (open.isEmpty()) lastAtTop = mark.index;
    end = read(mark);
  }
  const isUnclosed = end === UNCLOSED || !open.isEmpty();
  return isUnclosed && search(SCRIPT_START, text, lastAtTop) ? { unclosedAt: lastAtTop } : scripts;
}

/** The elements and blocks around a place. A closing tag also closes those that HTML lets one leave open, as `<li>`. */
class OpenElements {
  readonly #names: string[] = [];
  readonly #counts = new Map<string, number>();

  isEmpty(): boolean {
    return this.#names.length === 0;
  }

  add(name: string): void {
    this.#names.push(name);
    this.#counts.set(name, (this.#counts.get(name) ?? 0) + 1);
  }

  close(name: string): void {
    for (let closed: string | undefined; closed !== name && this.#counts.get(name); ) {
      closed = this.#names.pop() as string;
      this.#counts.set(closed, (this.#counts.get(closed) as number) - 1);
    }
  }
}

/** Just after the `>` of a tag, which may have others in quotes and expressions. */
function tagEnd(text: string, start: number, syntax: MarkupSyntax | undefined): number {
  let quote: string | undefined;
  for (let mark = search(IN_TAG, text, start); mark; ) {
    const [character] = mark;
    if (character === ">" && quote === undefined) return mark.index + 1;
    if (character === quote) quote = undefined;
    else if (character === '"' || character === "'") quote ??= character;
    const next =
      character === "{" && syntax?.hasExpressionsInTags ? skipExpression(text, mark.index, syntax) : mark.index + 1;
    mark = next === UNCLOSED ? null : search(IN_TAG, text, next);
  }
  return UNCLOSED;
}

function skipExpression(text: string, start: number, syntax: MarkupSyntax): number {
  const end = syntax.expressionEnd(text, start);
  return end === start ? start + 1 : end;
}

function closingTagStart(text: string, name: string, from: number): number {
  let start = text.indexOf(`</${name}`, from);
  const nameEnd = (): number => start + name.length + 2;
  while (start >= 0 && matchEnd(/\s*>/y, text, nameEnd()) === nameEnd()) start = text.indexOf(`</${name}`, start + 1);
  return start;
}

export function search(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}
