import type { MarkdownIt, StateBlock, Token } from "markdown-it";
import { MAX_NESTING } from "../../io/limits.ts";
import { markLines } from "./line-tables.ts";
import type { Source } from "./markup.ts";

/** A block that holds inline text. Offsets are into the whole file, and `end` is before the last line end. */
export interface TextBlock {
  /** `markup` is a line of the dialect's own syntax, such as the one that opens an admonition. */
  kind: "paragraph" | "heading" | "row" | "html" | "markup";
  /** Where its first line starts, and where its content does, after any list or quote marker. */
  lineStart: number;
  start: number;
  end: number;
  /** Where a heading's text ends: before the underline, if it has one. */
  textEnd: number;
  /** A heading's level, or the number of columns in a row's table. */
  size: number;
  place: "top" | "item-start" | "nested";
}

/** Takes a block, and returns the offset up to which a comment or formula that began in it hides what follows. */
export type BlockVisitor = (block: TextBlock) => number;

export class TooComplexError extends Error {}

/**
 * markdown-it's block state, changed to hand each block to a visitor as it is found. It keeps no tokens and copies
 * no text, which are most of the parser's time and memory.
 */
export interface ScanState extends StateBlock {
  source: Source;
  /** Of `src` in the file. */
  offset: number;
  hiddenUntil: number;
  /** The first line of the block being parsed. */
  blockLine: number;
  /** Lines looked at more than once, to stop the few inputs that take the parser quadratic time. */
  lookAheads: number;
  /** Reports the lines from `first` to before `end`, from `start` on if that is given. */
  report(kind: TextBlock["kind"], first: number, end: number, size?: number, start?: number): void;
}

type ScanStateConstructor = new (source: Source, offset: number, visit: BlockVisitor) => ScanState;

export function defineScanState(md: MarkdownIt): ScanStateConstructor {
  const unusedToken: Token = new md.block.State("", md, {}, []).push("", "", 0);

  return class extends md.block.State implements ScanState {
    hiddenUntil = 0;
    blockLine = 0;
    lookAheads = 0;
    private depth = 0;
    private itemLine = -1;
    private rowCount = 0;
    private columnCount = 0;
    readonly source: Source;
    readonly offset: number;
    private readonly visit: BlockVisitor;

    constructor(source: Source, offset: number, visit: BlockVisitor) {
      super("", md, {}, []);
      this.source = source;
      this.offset = offset;
      this.visit = visit;
      // Line ends become `\n` without moving anything: to the block rules, a space before one makes no difference.
      // `replace` would leave a piece for each line, which takes many times the memory.
      const body = source.text.slice(offset);
      this.src = body.includes("\r") ? body.split("\r\n").join(" \n").split("\r").join("\n") : body;
      markLines(this);
    }

    override getLines(): string {
      return "";
    }

    override push(type: string, tag: string, nesting: number): Token {
      if (nesting >= 0) this.open(type, tag);
      else if (type === "list_item_close" || type === "blockquote_close") this.depth--;
      else if (type === "thead_close") this.report("row", this.blockLine, this.blockLine + 1, this.columnCount);
      this.level += nesting;
      return unusedToken;
    }

    private open(type: string, tag: string): void {
      switch (type) {
        case "paragraph_open":
          this.report("paragraph", this.blockLine, this.line);
          break;
        case "heading_open":
          this.report("heading", this.blockLine, this.line, Number(tag[1]));
          break;
        case "html_block":
          this.report("html", this.blockLine, this.line);
          break;
        case "table_open":
          this.rowCount = 0;
          this.columnCount = 0;
          break;
        case "th_open":
          this.columnCount++;
          break;
        case "tr_open": {
          // The header's row waits until its columns are counted, and the row of dashes has no token.
          const line = this.blockLine + ++this.rowCount;
          if (this.rowCount > 1) this.report("row", line, line + 1, this.columnCount);
          break;
        }
        case "list_item_open":
        case "blockquote_open":
          this.itemLine = type === "list_item_open" ? this.line : -1;
          if (++this.depth > MAX_NESTING) throw new TooComplexError(`it nests more than ${MAX_NESTING} levels deep`);
          break;
      }
    }

    report(kind: TextBlock["kind"], first: number, end: number, size = 0, start = this.contentStart(first)): void {
      const blockEnd = this.lineEnd(end - 1);
      this.hiddenUntil = this.visit({
        kind,
        lineStart: first === 0 ? this.offset : this.offset + (this.eMarks[first - 1] as number) + 1,
        start,
        end: blockEnd,
        textEnd: kind === "heading" && end > first + 1 ? this.lineEnd(end - 2) : blockEnd,
        size,
        place: this.depth === 0 ? "top" : first === this.itemLine ? "item-start" : "nested",
      });
    }

    private contentStart(line: number): number {
      return this.offset + (this.bMarks[line] as number) + (this.tShift[line] as number);
    }

    private lineEnd(line: number): number {
      const end = this.offset + (this.eMarks[line] as number);
      const { text } = this.source;
      return text.charCodeAt(end - 1) === 13 && text.charCodeAt(end) === 10 ? end - 1 : end;
    }
  };
}
