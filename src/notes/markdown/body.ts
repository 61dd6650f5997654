import type { Dialect } from "../dialects/dialect.ts";
import { type TextBlock, TooComplexError } from "./block-state.ts";
import { visitTextBlocks } from "./blocks.ts";
import { headingText } from "./heading-text.ts";
import { InlineScanner } from "./inline-scanner.ts";
import type { Link } from "./link.ts";
import { type Definitions, definitionLinks, withReferenceLinks } from "./markdown-links.ts";
import { markupMarksOf } from "./markup.ts";
import { StretchList } from "./stretch-list.ts";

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
  /**
   * The running text, in lists, quotes, admonitions and tabs too. Headings, tables, code, HTML blocks and lines of markup
   * are none. A paragraph may still hold inline markup, or nothing else: `plainText` gives what a reader sees of it.
   */
  paragraphs: StretchList;
  /** What `plainText` needs to tell the note's reference links from text in brackets. */
  definitions: Definitions;
  /** Why the body could not be read. The lists are then empty. */
  failure?: string;
}

export const NO_BODY: Body = { headings: [], links: [], paragraphs: new StretchList(), definitions: {} };

/** Reads the parts asked for, from `bodyStart` on, with offsets into `text`. */
export function scanBody(text: string, bodyStart: number, dialect: Dialect, parts: BodyParts): Body {
  if (!parts.links && !parts.paragraphs && !MAY_BE_HEADING.test(text.slice(bodyStart))) return NO_BODY;
  const scanner = new InlineScanner(text, dialect);
  const needsScan = parts.links || mayHideBlocks(text, dialect);
  const headingBlocks: TextBlock[] = [];
  const paragraphs = new StretchList();

  function visit(block: TextBlock): number {
    const followsHiddenText = block.start === scanner.hiddenUntil && block.start > 0;
    if (needsScan) scanner.scan(block);
    if (block.kind === "heading") {
      if (parts.headings && isHeading(block, text, dialect, scanner.hiddenUntil)) headingBlocks.push(block);
    } else if (parts.paragraphs && block.kind === "paragraph") {
      const isVisible = !followsHiddenText && scanner.hiddenUntil <= block.end;
      if (isVisible) paragraphs.push(block);
    }
    return scanner.hiddenUntil;
  }

  try {
    const definitions = visitTextBlocks(scanner.spans, bodyStart, dialect, visit);
    const headings = headingBlocks.map(({ start, textEnd, end, lineStart, size }) => ({
      text: headingText(text.slice(start, textEnd), textEnd === end, dialect, definitions),
      level: size,
      start: lineStart,
      end,
    }));
    return { headings, links: parts.links ? allLinks(scanner, definitions, dialect) : [], paragraphs, definitions };
  } catch (error) {
    if (!(error instanceof TooComplexError || error instanceof RangeError)) throw error;
    const failure = error instanceof TooComplexError ? error.message : "it nests too deeply";
    return { ...NO_BODY, failure };
  }
}

function mayHideBlocks(text: string, dialect: Dialect): boolean {
  if (OPENS_ACROSS_BLOCKS.test(text) || markupMarksOf(dialect).test(text)) return true;
  return !!dialect.inlineRules?.some(({ mark }) => mark.test(text));
}

function allLinks({ text, links, pairs }: InlineScanner, definitions: Definitions, dialect: Dialect): Link[] {
  const defined = definitionLinks(definitions, dialect);
  return defined.length === 0
    ? links
    : withReferenceLinks(links, pairs, { text, definitions, dialect }).concat(defined);
}

function isHeading(block: TextBlock, text: string, dialect: Dialect, hiddenUntil: number): boolean {
  const isAtx = block.textEnd === block.end;
  if (isAtx) return block.place === "top" || (!!dialect.isOutline && block.place === "item-start");
  if (block.place !== "top" || hiddenUntil > block.end) return false;
  // In an outline a lone `-` is an empty block, not an underline.
  return !dialect.isOutline || text.slice(block.textEnd, block.end).trim() !== "-";
}
