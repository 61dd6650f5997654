import type { Document } from "../corpus/corpus.ts";
import type { Range, Span } from "../corpus/spans.ts";
import type { Tally } from "../io/collections.ts";
import type { Warning } from "../io/warnings.ts";
import type { ChatMessage } from "../models/chat.ts";
import type { FactNeeds, NoteFacts } from "../notes/facts.ts";
import type { Passage } from "../notes/passages.ts";
import type { Cut } from "../notes/sentences/cuts.ts";
import type { TermIndex } from "../notes/term-index.ts";
import type { Vault } from "../notes/vault.ts";
import { toLowerCase } from "../text/fold.ts";
import type { Locale } from "../text/locales.ts";
import { topicKey } from "../text/templates.ts";
import type { Topics } from "./vault/topics.ts";

/** What a record's kind says about it: what it is good for, and how to keep its label right when the files change. */
export interface Kind<Name extends string = string> {
  name: Name;
  /** A `lookup` query finds faults in an engine. A `natural` one reads like a person's question, and ranks engines. */
  purpose: "lookup" | "natural";

  /** For a kind whose queries are taken out of a copy of the corpus: what they are, such as "sentences". */
  heldOut?: string;
  /**
   * Of such queries that `bm25` gets wrong, the share that a system hardly gets right unless it has indexed the
   * originals. docs/trust.md has the measurements.
   */
  suspectShare?: number;
  /** Whether a document still holds such a query's text. Without this, the document is read as Markdown. */
  holdsQuery?(text: string, query: string): boolean;
  /** A wider test, only to tell the original from its copy. Widening `holdsQuery` would make released datasets stale. */
  showsQuery?(text: string, query: string): boolean;

  /** What is wrong with a span that still slices to its text. */
  findSpanFault?(span: Span, query: LabelledQuery, document: Document): string | undefined;
  /** Where a stale span belongs now. Without this, its text is looked for. */
  findSpanAgain?(span: Span, query: LabelledQuery, document: Document): Range | undefined;
  /** The title that the answer had, by which a moved note can be followed without a manifest. */
  titleOfAnswer?(query: LabelledQuery): string | undefined;
}

/** One way to make queries from a vault. */
export interface QueryKind<Name extends string = string> extends Kind<Name> {
  /** The faults of `audit` that it is made to catch. */
  catches: readonly string[];

  /** Whether it is made when no kinds are named. */
  isDefault?: boolean;
  /** An option that adds it to the kinds. */
  addedBy?: string;
  /** A note's query of this kind is drawn before its others, and wins where another kind would ask the same. */
  isPrimary?: boolean;
  /** Its queries are bare search text, which could spell out another kind's question. */
  isBareText?: boolean;
  /** It proposes only a few of the queries that a note could get, so an earlier one may be missing and still be right. */
  isSampled?: boolean;
  /** Whether the vault's terms show a second answer to such an earlier query. */
  hasRival?(query: LabelledQuery, terms: TermIndex): boolean;

  /** What it takes out of the copy of a vault. */
  cutting?: Cutting;
  /** How it has a model write its queries. Such a kind is made only when it is named. */
  writing?: Writing;

  needs: FactNeeds;
  /** Looks at the whole vault once, and returns what proposes each note's queries. */
  prepare(context: VaultContext): Proposer;
  /** Tells the user that a query of this kind was left out, if that is worth telling. */
  reportDropped?(dropped: { path: string; topic: string; reason: string }, report: PlanReport): void;
}

/** The cuts are chosen before any query is planned, and every kind then sees the notes as the copy has them. */
export interface Cutting {
  /** What could be cut out of a note. */
  propose(note: NoteFacts): readonly Cut[];
  /** Picks at most `limit` of the proposals whose text stands nowhere else. What a person's records need comes first. */
  choose(note: NoteFacts, unique: readonly Cut[], limit: number, needed: readonly Cut[]): Cut[];
}

/** The model is asked before any query is planned, about passages of the notes as the copy has them. */
export interface Writing {
  promptFor(passage: Passage, note: NoteFacts): ChatMessage[];
  readReply(reply: string, passage: Passage): ReadReply;
}

/** The query in a model's reply, or why it makes none. */
export type ReadReply = { query: string } | { fault: string };

export interface WrittenQuery {
  query: string;
  passage: Passage;
  model: string;
}

/** What a kind may know of a record in a dataset, which a person may have edited. */
export interface LabelledQuery {
  query: string;
  topic?: string;
}

/** A query that a note could get. */
export interface Candidate {
  kind: QueryKind;
  id: string;
  /** What the query asks for, as the note has it. */
  topic: string;
  /** The `topicKey` of the topic. */
  key: string;
  /** The topic with whatever qualifies it. No two notes may be asked for with the same one. */
  subject: string;
  isQualified: boolean;
  query: string;
  span?: Span;
  ignoreNotes?: string[];
  /** How it is worded, where a dataset mixes wordings. */
  wordingTag?: string | undefined;
  /** The model that wrote it. */
  model?: string;
}

export type Proposer = (note: NoteFacts) => Candidate[];

/** The options that shape candidates. */
export interface KindSettings {
  minHeadingLength: number;
  span: "heading" | "section";
  /** `bare` asks a topic with no question around it, and `mixed` does so for half of them. */
  wording: "question" | "bare" | "mixed";
  sharedTopics: "qualify" | "keep";
}

/** What a plan has to say about the queries that it didn't make. */
export interface PlanReport {
  /** By reason. */
  skipped: Tally;
  warnings: Warning[];
}

export interface VaultContext {
  vault: Vault;
  notes: readonly NoteFacts[];
  settings: KindSettings;
  topics: () => Topics;
  terms: TermIndex;
  report: PlanReport;
  /** What is taken out of a note, in order, with offsets into the original. */
  cutsOf: (note: NoteFacts) => readonly Cut[];
  /** What a model wrote about a note. */
  writtenFor: (note: NoteFacts) => readonly WrittenQuery[];
  localeOf: (note: NoteFacts) => Locale;
  idOf: (note: NoteFacts, topic: string) => string;
}

/** A query that is bare search text, with no template. */
export function bareQuery(kind: QueryKind, note: NoteFacts, topic: string, context: VaultContext): Candidate {
  return {
    kind,
    id: context.idOf(note, topic),
    topic,
    key: topicKey(topic),
    subject: topic,
    isQualified: false,
    query: toLowerCase(topic),
  };
}
