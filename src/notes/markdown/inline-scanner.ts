import type { Dialect } from "../dialect.ts";
import type { TextBlock } from "./block-state.ts";
import { HiddenSpans, type Stretch } from "./hidden-spans.ts";
import { findWikilinkEnd, splitWikilink, type WikilinkParts } from "./wikilink.ts";

/** What a link is there for. Only one in `prose` can be replaced by its text without changing what the note says. */
export type LinkRole = "prose" | "embed" | "tag" | "property" | "macro" | "nested" | "definition";

export interface Link extends WikilinkParts {
  syntax: "wiki" | "markdown";
  role: LinkRole;
  start: number;
  end: number;
}

const MARKS = /[\\`$<[\]]|%%/g;
const LOGSEQ_MARKS = /[\\`$<[\]]|%%|\{\{|::(?!\S)|#\+BEGIN_(?:QUERY|SRC|EXAMPLE)\b/gi;
const HTML_TAG =
  /<([a-z][a-z0-9-]*)(?:\s+[a-z_:][\w:.-]*(?:\s*=\s*(?:[^\s"'=<>`]+|'[^'<]*'|"[^"<]*"))?)*\s*\/?>|<[a-z][a-z0-9+.-]{1,31}:[^\s<>]*>/iy;
const RAW_ELEMENTS = new Set(["code", "pre", "script", "style", "textarea"]);
const DESTINATION =
  /\(\s{0,20}(?:<([^<>\r\n]*)>|([^\s()]*(?:\([^\s()]*\)[^\s()]*)*))(?:\s{1,20}(?:"[^"]*"|'[^']*'|\([^()]*\)))?\s{0,20}\)/y;
const WEB_DESTINATION = /\((?:[a-z][a-z0-9+.-]{0,31}:\/\/|[#/])[^\s()]/iy;
const PROPERTY_KEY = /(?:^|[\r\n])[ \t]*[^\s:]+$/;
const TABLE_CELL = /(?:\[\[[^[\]]*\]\]|\\.|[^|])+/g;
const LOOK_BACK = 300;

/** One pass over a note's inline text, block after block, that finds its links outside code, math and comments. */
export class InlineScanner {
  readonly links: Link[] = [];
  /** May lie beyond the last block scanned. */
  hiddenUntil = 0;
  private readonly text: string;
  private readonly dialect: Dialect;
  private readonly spans: HiddenSpans;
  private stretch: Stretch = { start: 0, end: 0 };
  /** The stretch's text, so that no pattern can run past its end. */
  private inline = "";
  private isHtml = false;
  private openBrackets: number[] = [];
  private escapedAt = -1;
  /** Links that start before `until` have this role. */
  private zone: { role: LinkRole; until: number } = { role: "prose", until: 0 };

  constructor(text: string, dialect: Dialect) {
    this.text = text;
    this.dialect = dialect;
    this.spans = new HiddenSpans(text);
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
    const marks = this.dialect === "logseq" ? LOGSEQ_MARKS : MARKS;
    this.stretch = stretch;
    this.inline = this.text.slice(stretch.start, stretch.end);
    if (this.openBrackets.length > 0) this.openBrackets = [];
    for (let position = Math.max(stretch.start, this.hiddenUntil); position < stretch.end; ) {
      marks.lastIndex = position - stretch.start;
      const mark = marks.exec(this.inline);
      if (!mark) return;
      const at = stretch.start + mark.index;
      position = Math.max(this.read(mark[0], at), at + mark[0].length);
      if (position > stretch.end) this.hiddenUntil = position;
    }
  }

  /** Handles one mark and returns where to go on, or -1 for right after it. */
  private read(mark: string, at: number): number {
    const { spans, stretch, text } = this;
    switch (mark) {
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
      case "{{":
        return this.enterZone("macro", spans.find(String.raw`\}\}`, at));
      case "::":
        if (!PROPERTY_KEY.test(this.textBefore(at))) return -1;
        return this.enterZone("property", Math.min(spans.find(String.raw`[\r\n]`, at), stretch.end));
      default:
        return Math.min(spans.find(String.raw`#\+END_${mark.slice("#+BEGIN_".length)}`, at), text.length);
    }
  }

  private enterZone(role: LinkRole, until: number): -1 {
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
      if (this.dialect === "logseq" && text[at + 1] === "[") this.noteOuterLink(at);
      this.openBrackets.push(this.isAfter("!", at) ? ~at : at);
      return -1;
    }
    const { target, section, label, vault } = splitWikilink(text.slice(at + 2, end - 2), this.dialect);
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

  /** Logseq's `[[a [[b]] c]]` is one page. Unlinking `b` would turn it into another. */
  private noteOuterLink(at: number): void {
    const outer = /^\[\[(?:[^[\]\r\n]|\[\[[^[\]\r\n]*\]\])+\]\]/.exec(this.text.slice(at, at + LOOK_BACK));
    if (outer) this.enterZone("nested", at + outer[0].length);
  }

  private roleAt(at: number): LinkRole {
    if (at < this.zone.until) return this.zone.role;
    if (this.isAfter("!", at)) return "embed";
    return this.dialect === "logseq" && this.isAfter("#", at) ? "tag" : "prose";
  }

  private readCloseBracket(at: number): number {
    const bracket = this.openBrackets.pop();
    if (bracket === undefined || this.text[at + 1] !== "(") return -1;
    if (this.text.startsWith("[[", at + 2)) {
      // `[label]([[page]])`: the wikilink is a destination, not text.
      const end = this.wikilinkEnd(at + 2);
      return this.text[end] === ")" ? this.enterZone("nested", end) : -1;
    }
    const destination = this.matchAt(DESTINATION, at + 1);
    if (!destination) return -1;
    const start = bracket < 0 ? ~bracket : bracket;
    const end = at + 1 + destination[0].length;
    const written = destination[1] ?? destination[2] ?? "";
    const hash = written.indexOf("#");
    const label = this.text.slice(start + 1, at);
    const holdsLink = (this.links.at(-1)?.start ?? -1) > start;
    const isPlain = !holdsLink && !/[\r\n]/.test(label) && label.trim() !== "";
    this.links.push({
      syntax: "markdown",
      role: bracket < 0 ? "embed" : !isPlain ? "nested" : start < this.zone.until ? this.zone.role : "prose",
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

  private textBefore(at: number): string {
    return this.text.slice(Math.max(this.stretch.start, at - LOOK_BACK), at);
  }

  private matchAt(sticky: RegExp, at: number): RegExpExecArray | null {
    sticky.lastIndex = at - this.stretch.start;
    return sticky.exec(this.inline);
  }
}
