import { memoize } from "../../io/collections.ts";
import type { Dialect } from "../dialects/dialect.ts";
import type { TextBlock } from "./block-state.ts";
import { HiddenSpans, type Stretch } from "./hidden-spans.ts";
import type { Link, LinkRole } from "./link.ts";
import { type Brackets, DESTINATION, markdownLink, TEMPLATED_DESTINATION } from "./markdown-links.ts";
import { findMarkup, markupMarksOf } from "./markup.ts";
import { findWikilinkEnd, isCitation } from "./wikilink.ts";

/** What a dialect's rule may use of the scan. Offsets are into the whole file. */
interface InlineScan {
  readonly text: string;
  /** The block or table cell that is being read. */
  readonly stretch: Stretch;
  /** The offset of the next match of a regular expression, or `Infinity`. */
  find(pattern: string, from: number): number;
  /** The last few hundred characters of the stretch before an offset. */
  textBefore(at: number): string;
  /** Gives a role to the links that start before `until`, if that is within the stretch. Returns -1, to go on. */
  giveRole(role: LinkRole, until: number): -1;
}

/** A mark that only some dialects have, and that changes how the links after it are read. */
export interface InlineRule {
  /** How it opens, in any letter case. It may have no capturing group. */
  mark: RegExp;
  /** Returns where the scan goes on, which hides all before that; or -1 for right after the mark. */
  read(scan: InlineScan, at: number, mark: string): number;
}

const COMMON_MARKS = /[\\`$<[\]]|%%/;
const HTML_TAG =
  /<([a-z][a-z0-9-]*)(?:\s+[a-z_:][\w:.-]*(?:\s*=\s*(?:[^\s"'=<>`]+|'[^'<]*'|"[^"<]*"))?)*\s*\/?>|<[a-z][a-z0-9+.-]{1,31}:[^\s<>]*>/iy;
const RAW_ELEMENTS = new Set(["code", "pre", "script", "style", "textarea"]);
const TABLE_CELL = /(?:\[\[[^[\]]*\]\]|\\.|[^|])+/g;
const LOOK_BACK = 300;

/** What the scan stops at: the marks of markup, the common marks, and the mark of each inline rule. */
const marksOf = memoize((dialect: Dialect) => {
  const ruleMarks = (dialect.inlineRules ?? []).map(({ mark }) => `|(${mark.source})`).join("");
  return new RegExp(`(${markupMarksOf(dialect).source})|${COMMON_MARKS.source}${ruleMarks}`, "gi");
});

/**
 * One pass over a note's inline text, block after block, that finds its links outside code, math and comments.
 *
 * It jumps from mark to mark with one regular expression, and each mark's reader says where to go on: a backtick's
 * reader skips the code span, so no bracket in it is ever seen. A comment or formula may end in a later block, which
 * `hiddenUntil` tells the block parser.
 */
export class InlineScanner implements InlineScan {
  readonly links: Link[] = [];
  /** The brackets that a definition could make into links. */
  readonly pairs: Brackets[] = [];
  /** Is told of each piece of the dialect's markup that is passed over. */
  onMarkup: ((markup: Stretch & { isValue: boolean }) => void) | undefined;
  /** May lie beyond the last block scanned. */
  hiddenUntil = 0;
  readonly text: string;
  private readonly dialect: Dialect;
  readonly spans: HiddenSpans;
  private readonly marks: RegExp;
  stretch: Stretch = { start: 0, end: 0 };
  /** The stretch's text, so that no pattern can run past its end. */
  private inline = "";
  private blockKind: TextBlock["kind"] = "paragraph";
  private readonly mayHaveDefinitions: boolean;
  /** Where each `[` stands that no `]` has closed yet. */
  private openBrackets: number[] = [];
  /** The brackets that follow a `!`. */
  private readonly imageBrackets = new Set<number>();
  private escapedAt = -1;
  /** Links that start before `until` have this role. */
  private zone: { role: LinkRole; until: number } = { role: "prose", until: 0 };

  constructor(text: string, dialect: Dialect) {
    this.text = text;
    this.dialect = dialect;
    this.spans = new HiddenSpans(text);
    this.marks = marksOf(dialect);
    this.mayHaveDefinitions = text.includes("]:");
  }

  scan(block: TextBlock): void {
    this.blockKind = block.kind;
    if (block.kind === "row") for (const cell of this.splitCells(block)) this.scanStretch(cell);
    else this.scanStretch(block);
  }

  /** Code and math end with their cell, unless a surplus of cells shows that a bar was meant as text. */
  private splitCells(row: TextBlock): Stretch[] {
    const line = this.text.slice(row.start, row.end).trimEnd();
    if (!/[`$]/.test(line)) return [row];
    const cells = [...line.matchAll(TABLE_CELL)].map(({ index, 0: cell }) => ({
      start: row.start + index,
      end: row.start + index + cell.length,
    }));
    return cells.length > row.size ? [row] : cells;
  }

  scanStretch(stretch: Stretch): void {
    const { marks } = this;
    this.stretch = stretch;
    this.inline = this.text.slice(stretch.start, stretch.end);
    if (this.openBrackets.length > 0) this.openBrackets = [];
    for (let position = Math.max(stretch.start, this.hiddenUntil); position < stretch.end; ) {
      marks.lastIndex = position - stretch.start;
      const mark = marks.exec(this.inline);
      if (!mark) return;
      const at = stretch.start + mark.index;
      // A mark of markup that turns out to open none may hold other marks.
      const sign = mark[1]?.charAt(0) ?? mark[0];
      position = Math.max(this.read(mark, sign, at), at + sign.length);
      if (position > stretch.end) this.hiddenUntil = position;
    }
  }

  /** Handles one mark and returns where to go on, or -1 for right after it. */
  private read(mark: RegExpExecArray, sign: string, at: number): number {
    const { spans, stretch, text } = this;
    const markupEnd = mark[1] === undefined ? -1 : this.readMarkup(at);
    if (markupEnd >= 0) return markupEnd;
    switch (sign) {
      case "[":
        return this.readOpenBracket(at);
      case "]":
        return this.readCloseBracket(at);
      case "\\":
        this.escapedAt = at + 1;
        return Math.min(at + 2, stretch.end);
      case "`": {
        let after = at + 1;
        while (text[after] === "`") after++;
        return Math.max(after, spans.codeSpan(at, after - at, stretch));
      }
      case "$":
        return text[at + 1] === "$" ? Math.max(at + 2, spans.displayMath(at, stretch)) : spans.inlineMath(at, stretch);
      case "%%":
        return spans.percentComment(at, stretch);
      case "<":
        return text.startsWith("!--", at + 1)
          ? spans.htmlComment(at, stretch, this.blockKind === "html")
          : this.readTag(at);
      default:
        return this.dialect.inlineRules?.find((_, index) => mark[index + 2] !== undefined)?.read(this, at, sign) ?? -1;
    }
  }

  private readMarkup(at: number): number {
    const found = findMarkup(this.spans, at, this.dialect);
    if (!found) return -1;
    const { markup, end } = found;
    if (end > this.stretch.end && this.blockKind !== "markup" && !markup.spansBlocks) return -1;
    this.onMarkup?.({ start: at, end, isValue: !!markup.isValue });
    return end;
  }

  find(pattern: string, from: number): number {
    return this.spans.find(pattern, from);
  }

  giveRole(role: LinkRole, until: number): -1 {
    if (until <= this.stretch.end && until > this.zone.until) this.zone = { role, until };
    return -1;
  }

  private readTag(at: number): number {
    const tag = this.matchAt(HTML_TAG, at);
    if (!tag) return -1;
    const name = tag[1]?.toLowerCase() ?? "";
    const after = at + tag[0].length;
    if (!RAW_ELEMENTS.has(name)) return after;
    const close = this.spans.find(`</${name}`, after);
    if (close < this.stretch.end) return close;
    if (this.blockKind !== "html") return after;
    return close < this.spans.find(`<${name}`, after) ? close : this.stretch.end;
  }

  private readOpenBracket(at: number): number {
    const { text } = this;
    const end = text[at + 1] === "[" ? this.wikilinkEnd(at) : -1;
    if (end < 0) {
      if (this.dialect.nestsWikilinks && text[at + 1] === "[") this.noteOuterLink(at);
      if (this.isAfter("!", at)) this.imageBrackets.add(at);
      this.openBrackets.push(at);
      return -1;
    }
    const { target, section, label, vault } = this.dialect.splitWikilink(text.slice(at + 2, end - 2));
    const role = this.roleAt(at);
    this.links.push({ syntax: "wiki", role, start: at, end, target, section, label, vault, lookup: undefined });
    return end;
  }

  private wikilinkEnd(at: number): number {
    const { inline, stretch, text } = this;
    const from = at - stretch.start;
    // In `[[[Note]]]` the inner pair is the link.
    if (text[at + 2] === "[" && findWikilinkEnd(inline, from + 1) >= 0) return -1;
    const found = findWikilinkEnd(inline, from);
    const end = stretch.start + found;
    if (found < 0 || this.spans.endsInsideCode(at, end, stretch.end)) return -1;
    if (isCitation(inline, from, found)) return -1;
    // `https://…?q=[[a]]` is an address.
    const mayBeInAddress = text[at - 1] === "/" || text[at - 1] === "=";
    return mayBeInAddress && /:\/\/[!-~]*$/.test(this.textBefore(at)) ? -1 : end;
  }

  /** Where `[[a [[b]] c]]` is one page, unlinking `b` would turn it into another. */
  private noteOuterLink(at: number): void {
    const outer = /^\[\[(?:[^[\]\r\n]|\[\[[^[\]\r\n]*\]\])+\]\]/.exec(this.text.slice(at, at + LOOK_BACK));
    if (outer) this.giveRole("nested", at + outer[0].length);
  }

  private roleAt(at: number): LinkRole {
    if (at < this.zone.until) return this.zone.role;
    if (this.isAfter("!", at)) return "embed";
    return this.dialect.tagsWithWikilinks && this.isAfter("#", at) ? "tag" : "prose";
  }

  private readCloseBracket(at: number): number {
    const start = this.openBrackets.pop();
    if (start === undefined) return -1;
    if (this.text.startsWith("([[", at + 1)) {
      // `[label]([[page]])`: the wikilink is a destination, not text.
      const end = this.wikilinkEnd(at + 2);
      return this.text[end] === ")" ? this.giveRole("nested", end) : -1;
    }
    const role = this.imageBrackets.has(start) ? "embed" : start < this.zone.until ? this.zone.role : "prose";
    const destination = this.matchAt(this.dialect.hasTemplates ? TEMPLATED_DESTINATION : DESTINATION, at + 1);
    if (!destination) {
      if (this.mayHaveDefinitions) this.pairs.push({ start, end: at + 1, role });
      return -1;
    }
    const end = at + 1 + destination[0].length;
    const address = destination[1] ?? destination[2] ?? "";
    if (this.dialect.hasTemplates) this.onMarkup?.({ start: at + 2, end: end - 1, isValue: false });
    const holdsLink = (this.links.at(-1)?.start ?? -1) > start;
    const label = holdsLink ? "" : this.text.slice(start + 1, at);
    this.links.push(markdownLink({ start, end, role }, label, address, this.dialect));
    return end;
  }

  private isAfter(character: string, at: number): boolean {
    return this.text[at - 1] === character && this.escapedAt !== at - 1;
  }

  textBefore(at: number): string {
    return this.text.slice(Math.max(this.stretch.start, at - LOOK_BACK), at);
  }

  private matchAt(sticky: RegExp, at: number): RegExpExecArray | null {
    sticky.lastIndex = at - this.stretch.start;
    return sticky.exec(this.inline);
  }
}
