// A note made ready to show: whole, or as one line in a list.
import type { Corpus } from "../corpus/corpus.ts";
import type { Range } from "../corpus/spans.ts";
import { DEFAULT_DIALECT } from "../notes/dialects/registry.ts";
import { readMetadata } from "../notes/metadata/read-metadata.ts";
import { hasNoteExtension } from "../notes/names.ts";
import { excerpt } from "../text/fold.ts";
import { readDocument } from "./notes.ts";
import { createHitFinder, findPassages } from "./passages.ts";
import type { Candidate, NoteNode, NoteView } from "./protocol.ts";
import { renderMarkdown } from "./render-markdown.ts";

/** A browser takes seconds to lay out more. */
const MAX_SHOWN_LENGTH = 200_000;
const SNIPPET_LENGTH = 200;
const INLINE_TAGS = new Set(["span", "em", "strong", "s", "code"]);

/** Of a very long note, the part around the offset `near` is shown. */
export function viewNote(corpus: Corpus, written: string, query: string, near: number): NoteView {
  const document = readDocument(corpus, written);
  const { path, text, stamp } = document;
  const shown = chooseShown(text, near);
  const body = withoutFrontMatter(path, text, shown);
  const head = { start: shown.start, end: body.start };
  const nodes = render(path, text, body);
  if (text.slice(head.start, head.end).trim() !== "")
    nodes.unshift({ tag: "pre", role: "markup", children: [verbatim(text, head)] });
  const isCut = shown.end - shown.start < text.length;
  return { path, version: stamp.sha256, nodes, shown, isCut, ...findPassages(document, body, query) };
}

/** Empty for a note that can't be read. */
export function snippetOf(corpus: Corpus, path: string, query: string): Candidate["snippet"] {
  const document = corpus.read(path);
  if ("problem" in document) return [];
  const { text } = document;
  const { passages, matches } = findPassages(document, withoutFrontMatter(path, text, chooseShown(text, 0)), query);
  const passage = passages[matches[0] ?? 0];
  if (!passage) return [];
  const snippet = excerpt(render(path, text, passage).map(plainTextOf).join(""), SNIPPET_LENGTH);
  const pieces: string[] = [];
  let done = 0;
  for (const { start, end } of createHitFinder(query)(snippet)) {
    // The terms of Chinese and the like overlap.
    pieces.push(snippet.slice(done, Math.max(done, start)), snippet.slice(Math.max(done, start), end));
    done = end;
  }
  return [...pieces, snippet.slice(done)];
}

function render(path: string, text: string, range: Range): NoteNode[] {
  return hasNoteExtension(path) ? renderMarkdown(text, range) : [{ tag: "pre", children: [verbatim(text, range)] }];
}

function verbatim(text: string, { start, end }: Range): NoteNode {
  return { text: text.slice(start, end), start, end };
}

function plainTextOf(node: NoteNode): string {
  if ("text" in node) return node.text;
  if (node.role === "markup" && node.tag === "span") return " ";
  return `${node.children.map(plainTextOf).join("")}${INLINE_TAGS.has(node.tag) ? "" : " "}`;
}

function chooseShown(text: string, near: number): Range {
  const earliest = Math.max(0, Math.min(near - MAX_SHOWN_LENGTH / 2, text.length - MAX_SHOWN_LENGTH));
  const lineStart = earliest === 0 ? 0 : text.indexOf("\n", earliest) + 1;
  const start = lineStart >= earliest && lineStart <= near ? lineStart : earliest;
  return { start, end: Math.min(text.length, start + MAX_SHOWN_LENGTH) };
}

function withoutFrontMatter(path: string, text: string, { start, end }: Range): Range {
  const bodyStart = hasNoteExtension(path) ? readMetadata(text, DEFAULT_DIALECT).bodyStart : 0;
  return { start: Math.min(end, Math.max(start, bodyStart)), end };
}
