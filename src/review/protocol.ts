// What the page and its server say to each other. The page imports only the types.
import * as z from "zod";
import type { Range, Span } from "../corpus/spans.ts";

const editSchema = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["accept", "reject", "clear-spans"]) }),
  z.object({ type: z.literal("reword"), query: z.string() }),
  z.object({ type: z.literal("answer"), note: z.string(), isAnswer: z.boolean() }),
  z.object({ type: z.literal("unanswerable"), isUnanswerable: z.boolean() }),
  /** `noteVersion` is of the text in which the range was chosen. */
  z.object({ type: z.literal("span"), note: z.string(), noteVersion: z.string(), start: z.int().min(0), end: z.int() }),
]);

export const changeSchema = z.discriminatedUnion("type", [
  /** `version` is of the record as the page showed it. */
  z.object({ type: z.literal("edit"), id: z.string(), version: z.string(), edit: editSchema }),
  z.object({ type: z.literal("paste"), text: z.string() }),
  z.object({ type: z.literal("undo"), step: z.int() }),
]);

export type Edit = z.infer<typeof editSchema>;
export type Change = z.infer<typeof changeSchema>;

/** A record as the page shows it. Paths are spelled as on disk. */
export interface Row {
  id: string;
  /** Changes whenever the record does. */
  version: string;
  query: string;
  kind: string;
  tags: string[];
  answers: string[];
  spans: Span[];
  /** What an import gave as its answers, where they named no note. */
  givenAnswers: string[];
  isReviewed: boolean;
  isUnlabelled: boolean;
  isUnanswerable: boolean;
  /** Whether the first result of a saved run is no answer. */
  isMissed: boolean;
  /** How it no longer fits the notes. */
  fault?: string;
}

export interface Listing {
  /** Changes whenever the dataset or the notes do. */
  revision: string;
  dataset: string;
  rows: Row[];
  /** The dataset's lines that are no valid records. */
  faults: string[];
}

export interface Saved {
  /** The revisions before and after. A page that was at another one has to ask for the listing. */
  from: string;
  revision: string;
  /** Each record that changed, with its place in the listing. One that is gone has no row. */
  changed: { id: string; index: number; row?: Row }[];
  /** What takes it back. Absent if nothing changed, and after an undo. */
  step?: number;
}

/** A note in a list of possible answers. */
export interface Candidate {
  path: string;
  title: string;
  /** Its passage with the most of the question's words, in pieces of which every second is such a word. */
  snippet: string[];
  /** Where each system that returned it had it, from 1. */
  ranks: { system: string; rank: number }[];
}

export interface Pool {
  candidates: Candidate[];
  /** The systems that have yet to answer. */
  waiting: string[];
  errors: string[];
}

/** Text, with the range of the note that it stands for. An entity or an escape is longer there than here. */
export interface TextNode extends Range {
  text: string;
}

/** It has no attributes, so nothing in a note can link, load or run anything. */
export interface ElementNode {
  tag: string;
  /** A class of the page's own style sheet. */
  role?: "link" | "markup";
  children: NoteNode[];
}

export type NoteNode = TextNode | ElementNode;

export interface NoteView {
  path: string;
  version: string;
  nodes: NoteNode[];
  shown: Range;
  /** Whether it is too long, so that only a part is shown. */
  isCut: boolean;
  /** Its sentences and other lines, which the keyboard selects. */
  passages: Range[];
  /** The indexes of the passages that have words of the question, the best first; or else of one to start at. */
  matches: number[];
  /** Where those words stand. */
  hits: Range[];
}
