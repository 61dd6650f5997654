import * as z from "zod";
import { type Documents, textOf } from "../../corpus/corpus.ts";
import { findSpanFault, type Range, type Span } from "../../corpus/spans.ts";
import type { VaultCorpus } from "../../corpus/vault.ts";
import { sliceWhole } from "../../text/fold.ts";
import { CONTEXT_LENGTH } from "../ranking/judgment.ts";
import {
  findChangedDocuments,
  findRankingFault,
  gradingFields,
  idSchema,
  labelledPaths,
  offsetSchema,
  pathSchema,
  repairRankingRecord,
  tagsSchema,
} from "../ranking/records.ts";
import type { LabelFault, Labels, RecordRules } from "../task.ts";
import { findAnchorAgain } from "./find-anchor.ts";

export const linkRecordSchema = z.looseObject({
  id: idSchema,
  source_note: pathSchema,
  anchor: z.string().min(1).describe("The text that the link showed."),
  anchor_range: z
    .looseObject({ start: offsetSchema, end: offsetSchema })
    .describe("Where the anchor is in the masked note."),
  expected_links: z.array(z.string().min(1)).min(1).describe("The target as written, without its section."),
  expected_notes: z.array(pathSchema).optional().describe("The resolved target; empty if the link dangles."),
  ...gradingFields,
  context: z.string().optional().describe("The anchor with up to 80 code units of the masked note on each side."),
  tags: tagsSchema,
});

export type LinkRecord = z.infer<typeof linkRecordSchema>;

export const linkRecords: RecordRules<LinkRecord, VaultCorpus> = {
  schema: linkRecordSchema,
  tellingFields: ["source_note", "anchor", "anchor_range", "expected_links"],
  idOf: ({ id }) => id,
  findLabelFault: (record, { corpus }) => findLinkFault(record, corpus),
  findChangedFiles: (labels, faults) => findChangedDocuments(labels, faults, spansOf),
  findUnmasked: (labels) => (stillHasLinks(labels) ? "links" : undefined),
  repair: {
    listMentions: (record) =>
      [...labelledPaths(record, spansOf(record)), ...(record.ignore_notes ?? [])].map((path) => ({ path })),
    namesakeKeyOf: ({ source_note, anchor }) => JSON.stringify([source_note, anchor]),
    repairRecord: (record, follow, corpus, namesakes = []) =>
      repairRankingRecord(record, follow, corpus, {
        spansOf,
        reanchor: (moved, move) => reanchor(moved, move, corpus, namesakes),
        findFault: findLinkFault,
      }),
  },
};

export function anchorSpan({ source_note, anchor_range, anchor }: LinkRecord): Span {
  return { note_path: source_note, start: anchor_range.start, end: anchor_range.end, text: anchor };
}

function spansOf(record: LinkRecord): Span[] {
  return [anchorSpan(record)];
}

export function contextAround(text: string, { start, end }: Range): string {
  return sliceWhole(text, start - CONTEXT_LENGTH, end + CONTEXT_LENGTH);
}

export function findLinkFault(record: LinkRecord, corpus: Documents): LabelFault | undefined {
  return findRankingFault(record, spansOf(record), corpus);
}

/** In the original vault a note's first anchor starts where the copy has it, but with the link's bracket. */
function stillHasLinks({ entries, corpus }: Labels<LinkRecord, Documents>): boolean {
  const firstSpans = new Map<string, Span>();
  for (const span of entries.map(({ record }) => anchorSpan(record))) {
    if (span.start < (firstSpans.get(span.note_path)?.start ?? Infinity)) firstSpans.set(span.note_path, span);
  }
  const stillLinked = [...firstSpans.values()].filter(({ note_path, start, end, text: anchor }) => {
    const note = corpus.find(note_path);
    const text = note === undefined ? undefined : textOf(corpus, note);
    return text?.[start] === "[" && text.slice(start, end) !== anchor;
  });
  return stillLinked.length * 2 > firstSpans.size;
}

function reanchor(
  record: LinkRecord,
  move: (written: string) => string,
  corpus: Documents,
  namesakes: readonly LinkRecord[],
): LinkRecord {
  const link = { ...record, source_note: move(record.source_note) };
  const path = corpus.find(link.source_note);
  if (path === undefined) return link;
  const text = textOf(corpus, path) ?? "";
  const fits = !findSpanFault(anchorSpan(link), text);
  // In a list of lines that are alike, a new one can push another mention into the anchor's very range.
  if (fits && (!link.context || link.context === contextAround(text, link.anchor_range))) return link;
  const range = findAnchorAgain(link, text, namesakes);
  if (!range || (fits && range.start === link.anchor_range.start)) return link;
  return {
    ...link,
    anchor_range: { ...link.anchor_range, ...range },
    context: link.context && contextAround(text, range),
  };
}
