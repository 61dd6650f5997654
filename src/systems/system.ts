import type { Entity } from "../code/entity.ts";
import type { Corpus } from "../corpus/corpus.ts";
import type { RunOptions } from "../io/options.ts";
import type { Warning } from "../io/warnings.ts";

export interface SearchRequest {
  id: string;
  query: string;
  /** How many notes to return. */
  k: number;
}

export interface LinkRequest {
  id: string;
  source_note: string;
  anchor: string;
  anchor_range: { start: number; end: number };
  context: string;
  /** How many notes to return. */
  k: number;
}

export interface EntityRequest {
  id: string;
  file: string;
  language: string;
  module_path: string;
  source: string;
}

/** A note's path, or a part of a note: its range, its text, or both. */
export type NoteResult = string | { note: string; score?: number; start?: number; end?: number; text?: string };

/** The entities of a file, and the fields that the extractor can't give, if any. */
export type EntityReply =
  readonly Partial<Entity>[] | { results: readonly Partial<Entity>[]; unsupported_fields?: readonly string[] };

/** Is given the absolute path of the notes or sources, and returns what answers each request. */
export type System<Request, Reply> = (context: {
  notes: string;
}) => Responder<Request, Reply> | Promise<Responder<Request, Reply>>;

export type Responder<Request, Reply> = ((request: Request) => Reply | Promise<Reply>) & { close?: () => unknown };

export type SearchSystem = System<SearchRequest, readonly NoteResult[]>;
export type LinkSystem = System<LinkRequest, readonly NoteResult[]>;
export type EntitySystem = System<EntityRequest, EntityReply>;

export type AnyRequest = SearchRequest | LinkRequest | EntityRequest;

/** All that a run will ask. A `serial` system is asked in this order. */
export interface Requests {
  count: number;
  requestAt(index: number): AnyRequest;
}

/** A started system, however it is reached. */
export interface Connection<Request = AnyRequest> {
  /**
   * Resolves to the raw reply. `signal` aborts when the request's time is up. `restartClock` makes its latency count
   * from now, as when it is sent again after a wait, and adds `spentMs` for work whose result came from a cache.
   */
  ask(request: Request, signal: AbortSignal, restartClock?: (spentMs?: number) => void): unknown;
  close?(): Promise<void>;
  /** `serial`: in this thread, so requests would only queue. `recorded`: answers are looked up, and have no latency. */
  pace?: "serial" | "recorded";
  /** Whether this package gives it the corpus's text, so that it can't have indexed anything else. */
  isFedCorpus?: boolean;
  /** Of the program behind it, where that is known and is not this package. */
  version?: string;
  /** The settings that it had to work out, under the keys that would pin them in a config. */
  foundSettings?: Record<string, unknown>;
  /** Whether the first request waits for the system to index. */
  startsOnFirstRequest?: boolean;
  /** What it last said that wasn't a reply, to explain a time-out. */
  lastWords?(): string | undefined;
  /** Takes the secrets that it was sent, such as its headers, out of what it said. */
  redact?(text: string): string;
}

export interface Pacing extends RunOptions {
  jobs: number;
  concurrency: number;
  timeoutMs: number;
  startupTimeoutMs: number;
}

/** What a system is started with. */
export interface ConnectionContext {
  /** The absolute path of the notes or sources. */
  root: string;
  corpus: Corpus;
  /** Whether results name documents of the corpus. */
  isRanking: boolean;
  pacing: Pacing;
  requests: Requests;
  /** Of the whole dataset, sampled or not. */
  ids: ReadonlySet<string>;
  /** Other names for a request's fields in a template, each with the field that it stands for. */
  aliases?: Readonly<Record<string, string>>;
  /** For the connection to add to, until it is closed. */
  warnings: Warning[];
}

/** The system can answer no more requests. */
export class SystemGoneError extends Error {}
