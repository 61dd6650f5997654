import type { Dialect } from "../dialects/dialect.ts";
import { type TextBlock, TooComplexError } from "./block-state.ts";
import { type Definitions, visitTextBlocks } from "./blocks.ts";
import { headingText } from "./heading-text.ts";
import type { Stretch } from "./hidden-spans.ts";
import { InlineScanner, type Link } from "./inline-scanner.ts";

/** Marks that can hide the blocks after their own. Without them, headings need no inline scan. */
const OPENS_ACROSS_BLOCKS = /%%|\$\$|<!--|<(?:pre|code)\b/i;

/** Hashes before a space, or a line that could be an underline. */
const MAY_BE_HEADING = /#(?!\S)|[\r\n] {0,3}[-=]+[ \t]*(?:[\r\n]|$)/;

export interface Heading {
  /** Plain text, without markup. */
  text: string;
  level: number;
  /** Its own line or lines, without the last line end. */
  start: number;
  end: number;
}

export interface BodyParts {
  headings?: boolean;
  links?: boolean;
  paragraphs?: boolean;
}

export interface Body {
  headings: Heading[];
  /** Wikilinks and Markdown links in order of their ends, then link definitions. */
  links: Link[];
  paragraphs: Stretch[];
  /** Why the body could not be read. The lists are then empty. */
  failure?: string;
}

/** Reads the parts asked for, from `bodyStart` on, with offsets into `text`. */
export function scanBody(text: string, bodyStart: number, dialect: Dialect, parts: BodyParts): Body {
  if (!parts.links && !parts.paragraphs && !MAY_BE_HEADING.test(text.slice(bodyStart)))
    return { headings: [], links: [], paragraphs: [] };
  const scanner = new InlineScanner(text, dialect);
  const needsScan =
    parts.links || OPENS_ACROSS_BLOCKS.test(text) || dialect.inlineRules?.some(({ mark }) => mark.test(text));
  const headingBlocks: TextBlock[] = [];
  const paragraphs: Stretch[] = [];

  function visit(block: TextBlock): number {
    const followsHiddenText = block.start === scanner.hiddenUntil && block.start > 0;
    if (needsScan) scanner.scan(block);
    if (block.kind === "heading") {
      if (parts.headings && isHeading(block, text, dialect, scanner.hiddenUntil)) headingBlocks.push(block);
    } else if (parts.paragraphs && block.kind === "paragraph") {
      const isVisible = !followsHiddenText && scanner.hiddenUntil <= block.end;
      if (isVisible) paragraphs.push({ start: block.start, end: block.end });
    }
    return scanner.hiddenUntil;
  }

  try {
    const definitions = visitTextBlocks(text, bodyStart, !!dialect.isOutline, visit);
    const headings = headingBlocks.map(({ start, textEnd, end, lineStart, size }) => ({
      text: headingText(text.slice(start, textEnd), textEnd === end, dialect, definitions),
      level: size,
      start: lineStart,
      end,
    }));
    return { headings, links: parts.links ? scanner.links.concat(definitionLinks(definitions)) : [], paragraphs };
  } catch (error) {
    if (!(error instanceof TooComplexError || error instanceof RangeError)) throw error;
    const failure = error instanceof TooComplexError ? error.message : "it nests too deeply";
    return { headings: [], links: [], paragraphs: [], failure };
  }
}

function isHeading(block: TextBlock, text: string, dialect: Dialect, hiddenUntil: number): boolean {
  const isAtx = block.textEnd === block.end;
  if (isAtx) return block.place === "top" || (!!dialect.isOutline && block.place === "item-start");
  if (block.place !== "top" || hiddenUntil > block.end) return false;
  // In an outline a lone `-` is an empty block, not an underline.
  return !dialect.isOutline || text.slice(block.textEnd, block.end).trim() !== "-";
}

function definitionLinks(definitions: Definitions): Link[] {
  return Object.entries(definitions).map(([label, { href }]) => ({
    syntax: "markdown",
    role: "definition",
    start: 0,
    end: 0,
    target: href.split("#")[0] as string,
    section: undefined,
    label,
    vault: undefined,
  }));
}
