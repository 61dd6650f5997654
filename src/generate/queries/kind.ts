import type { Span } from "../../datasets/records.ts";
import type { Tally } from "../../io/collections.ts";
import type { FactNeeds, NoteFacts } from "../../notes/facts.ts";
import type { Vault } from "../../notes/vault.ts";
import type { Locale } from "../../text/locales.ts";
import { topicKey } from "../../text/templates.ts";
import type { QueryKind, QuerySettings } from "./options.ts";
import type { TermIndex } from "./term-index.ts";
import type { Topics } from "./topics.ts";

/** A query that a note could get. */
export interface Candidate {
  kind: QueryKind;
  id: string;
  topic: string;
  /** The `topicKey` of the topic. */
  key: string;
  /** The topic with whatever qualifies it. No two notes may be asked for with the same one. */
  subject: string;
  query: string;
  span?: Span;
  ignoreNotes?: string[];
}

export interface VaultContext {
  vault: Vault;
  notes: readonly NoteFacts[];
  settings: QuerySettings;
  topics: Topics;
  terms: () => TermIndex;
  /** Headings that make no query, by reason. */
  skipped: Tally;
  localeOf: (note: NoteFacts) => Locale;
  idOf: (note: NoteFacts, topic: string) => string;
}

export type Proposer = (note: NoteFacts) => Candidate[];

/** One way to make queries. A new kind is one file with one of these, and a line in `kinds.ts`. */
export interface KindDefinition {
  needs: (settings: QuerySettings) => FactNeeds;
  /** Looks at the whole vault once, and returns what proposes each note's queries. */
  prepare: (context: VaultContext) => Proposer;
}

/** A query that is bare search text, with no template. */
export function bareQuery(kind: QueryKind, note: NoteFacts, topic: string, context: VaultContext): Candidate {
  return {
    kind,
    id: context.idOf(note, topic),
    topic,
    key: topicKey(topic),
    subject: topic,
    query: topic.toLowerCase(),
  };
}
