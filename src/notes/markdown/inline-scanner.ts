import { memoize } from "../../io/collections.ts";
import type { Dialect } from "../dialects/dialect.ts";
import type { TextBlock } from "./block-state.ts";
import { HiddenSpans, type Stretch } from "./hidden-spans.ts";
import { findWikilinkEnd, type WikilinkParts } from "./wikilink.ts";

/** What a link is there for. Only one in `prose` can be replaced by its text without changing what the note says. */
export type LinkRole = "prose" | "embed" | "tag" | "property" | "macro" | "nested" | "definition";

export interface Link extends WikilinkParts {
  syntax: "wiki" | "markdown";
  role: LinkRole;
  start: number;
  end: number;
}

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

/** A piece of syntax that only some dialects have. */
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
const DESTINATION =
  /\(\s{0,20}(?:<([^<>\r\n]*)>|([^\s()]*(?:\([^\s()]*\)[^\s()]*)*))(?:\s{1,20}(?:"[^"]*"|'[^']*'|\([^()]*\)))?\s{0,20}\)/y;
const WEB_DESTINATION = /\((?:[a-z][a-z0-9+.-]{0,31}:\/\/|[#/])[^\s()]/iy;
const TABLE_CELL = /(?:\[\[[^[\]]*\]\]|\\.|[^|])+/g;
const LOOK_BACK = 300;

/** What the scan stops at: the common marks, and the mark of each of the dialect's rules in a group of its own. */
const marksOf = memoize(({ inlineRules = [] }: Dialect) => {
  const ownMarks = inlineRules.map(({ mark }) => `|(${mark.source})`).join("");
  return new RegExp(COMMON_MARKS.source + ownMarks, "gi");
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
  /** May lie beyond the last block scanned. */
  hiddenUntil = 0;
  readonly text: string;
  private readonly dialect: Dialect;
  private readonly spans: HiddenSpans;
  private readonly marks: RegExp;
  stretch: Stretch = { start: 0, end: 0 };
  /** The stretch's text, so that no pattern can run past its end. */
  private inline = "";
  private isHtml = false;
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
  }

  scan(block: TextBlock): void {
    this.isHtml = block.kind === "html";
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

  private scanStretch(stretch: Stretch): void {
    const { marks } = this;
    this.stretch = stretch;
    this.inline = this.text.slice(stretch.start, stretch.end);
    if (this.openBrackets.length > 0) this.openBrackets = [];
    for (let position = Math.max(stretch.start, this.hiddenUntil); position < stretch.end; ) {
      marks.lastIndex = position - stretch.start;
      const mark = marks.exec(this.inline);
      if (!mark) return;
      const at = stretch.start + mark.index;
      position = Math.max(this.read(mark, at), at + mark[0].length);
      if (position > stretch.end) this.hiddenUntil = position;
    }
  }

  /** Handles one mark and returns where to go on, or -1 for right after it. */
  private read(mark: RegExpExecArray, at: number): number {
    const { spans, stretch, text } = this;
    switch (mark[0]) {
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
        return text.startsWith("!--", at + 1) ? spans.htmlComment(at, stretch) : this.readTag(at);
      default: {
        const rule = this.dialect.inlineRules?.find((_, index) => mark[index + 1] !== undefined) as InlineRule;
        return rule.read(this, at, mark[0]);
      }
    }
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
    if (!this.isHtml) return after;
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
    this.links.push({ syntax: "wiki", role: this.roleAt(at), start: at, end, target, section, label, vault });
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
    // `[[1]](https://…)` cites a web page, and `https://…?q=[[a]]` is an address.
    if (text[end] === "(" && !this.isAfter("!", at) && this.matchAt(WEB_DESTINATION, end)) return -1;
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
    if (start === undefined || this.text[at + 1] !== "(") return -1;
    if (this.text.startsWith("[[", at + 2)) {
      // `[label]([[page]])`: the wikilink is a destination, not text.
      const end = this.wikilinkEnd(at + 2);
      return this.text[end] === ")" ? this.giveRole("nested", end) : -1;
    }
    const destination = this.matchAt(DESTINATION, at + 1);
    if (!destination) return -1;
    const end = at + 1 + destination[0].length;
    const written = destination[1] ?? destination[2] ?? "";
    const hash = written.indexOf("#");
    const label = this.text.slice(start + 1, at);
    const holdsLink = (this.links.at(-1)?.start ?? -1) > start;
    const isPlain = !holdsLink && !/[\r\n]/.test(label) && label.trim() !== "";
    const roleAsText = start < this.zone.until ? this.zone.role : "prose";
    this.links.push({
      syntax: "markdown",
      role: this.imageBrackets.has(start) ? "embed" : isPlain ? roleAsText : "nested",
      start,
      end,
      target: hash < 0 ? written : written.slice(0, hash),
      section: hash < 0 ? undefined : written.slice(hash + 1),
      label: isPlain ? label.trim() : undefined,
      vault: undefined,
    });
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
