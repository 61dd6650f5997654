// A note made ready to show: whole, or as one line in a list.
import type { Corpus } from "../corpus/corpus.ts";
import type { Range } from "../corpus/spans.ts";
import { DEFAULT_DIALECT } from "../notes/dialects/registry.ts";
import { readMetadata } from "../notes/metadata/read-metadata.ts";
import { hasNoteExtension } from "../notes/names.ts";
import { excerpt } from "../text/fold.ts";
import { readDocument } from "./notes.ts";
import { findPassages } from "./passages.ts";
import type { NoteNode, NoteView } from "./protocol.ts";
import { renderMarkdown } from "./render-markdown.ts";

/** A browser takes seconds to lay out more. */
const MAX_SHOWN_LENGTH = 200_000;
const SNIPPET_LENGTH = 200;

/** Of a very long note, the part around the offset `near` is shown. */
export function viewNote(corpus: Corpus, written: string, query: string, near: number): NoteView {
  const document = readDocument(corpus, written);
  const { path, text, stamp } = document;
  const shown = chooseShown(text, near);
  const body = withoutFrontMatter(path, text, shown);
  const verbatim = ({ start, end }: Range): NoteNode[] => [{ text: text.slice(start, end), start, end }];
  const head = { start: shown.start, end: body.start };
  const nodes: NoteNode[] = hasNoteExtension(path)
    ? renderMarkdown(text, body)
    : [{ tag: "pre", children: verbatim(body) }];
  if (text.slice(head.start, head.end).trim() !== "")
    nodes.unshift({ tag: "pre", role: "markup", children: verbatim(head) });
  const isCut = shown.end - shown.start < text.length;
  return { path, version: stamp.sha256, nodes, shown, isCut, ...findPassages(document, body, query) };
}

/** The passage with the most of the question's words; empty for a note that can't be read. */
export function snippetOf(corpus: Corpus, path: string, query: string): string {
  const document = corpus.read(path);
  if ("problem" in document) return "";
  const { text } = document;
  const { passages, likeliest } = findPassages(document, withoutFrontMatter(path, text, chooseShown(text, 0)), query);
  const passage = passages[likeliest];
  return passage ? excerpt(text.slice(passage.start, passage.end), SNIPPET_LENGTH) : "";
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
