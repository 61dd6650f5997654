import * as z from "zod";

/** The kinds that are generated. A hand-written record may have any other. */
export const QUERY_KINDS = ["title", "heading", "alias", "anchor", "keywords", "typo"] as const;

const id = z.string().min(1).describe("Unique in the dataset.");
const notePath = z.string().min(1);
const offset = z.int().min(0);
const tags = z.array(z.string()).optional().describe("Results are sliced by tag.");

const spanSchema = z
  .looseObject({
    note_path: notePath,
    start: offset,
    end: offset,
    text: z.string().optional().describe("The note's text in that range, by which the span can be found again."),
  })
  .describe("A half-open range of UTF-16 code units in the whole file.");

const ranking = {
  ignore_notes: z.array(notePath).optional().describe("Dropped from a ranking before it is scored."),
  relevance: z.record(notePath, z.int()).optional().describe("A grade for each note. Expected notes default to 1."),
};

export const queryRecordSchema = z.looseObject({
  id,
  query: z.string().regex(/\S/, "it is blank"),
  answerable: z.boolean().optional().describe("False where the right answer is no result. Defaults to true."),
  expected_notes: z.array(notePath).describe("Paths from the vault's root."),
  expected_spans: z.array(spanSchema).optional(),
  ...ranking,
  kind: z.string().optional().describe("How the query was made. Results are sliced by it."),
  topic: z.string().optional().describe("What the query asks for, before any template or qualifying."),
  language: z.string().optional(),
  tags,
});

export const linkRecordSchema = z.looseObject({
  id,
  source_note: notePath,
  anchor: z.string().min(1).describe("The text that the link showed."),
  anchor_range: z.looseObject({ start: offset, end: offset }).describe("Where the anchor is in the masked note."),
  expected_links: z.array(z.string().min(1)).min(1).describe("The target as written, without its section."),
  expected_notes: z.array(notePath).optional().describe("The resolved target; empty if the link dangles."),
  ...ranking,
  context: z.string().optional().describe("The anchor with up to 80 code units of the masked note on each side."),
  tags,
});

export type Span = z.infer<typeof spanSchema>;
export type QueryRecord = z.infer<typeof queryRecordSchema>;
export type LinkRecord = z.infer<typeof linkRecordSchema>;
export type NoteRecord = QueryRecord | LinkRecord;

export const CONTEXT_LENGTH = 80;

/** The context on each side of the anchor. */
export function splitContext({ context = "", anchor, anchor_range }: LinkRecord): { before: string; after: string } {
  const usual = Math.min(anchor_range.start, CONTEXT_LENGTH);
  const at =
    [usual, usual - 1].find((offset) => offset >= 0 && context.startsWith(anchor, offset)) ?? context.indexOf(anchor);
  return at < 0
    ? { before: "", after: "" }
    : { before: context.slice(0, at), after: context.slice(at + anchor.length) };
}
