// The shape of a task. Validation, scoring, comparison and reports are written once, and ask a task for all that
// differs: what a record is, what a system is asked, how its reply is judged, and how the outcome is shown.
import type { ZodType } from "zod";
import type { Corpus, CorpusType, Documents } from "../corpus/corpus.ts";
import type { Finding } from "../io/findings.ts";
import type { RunOptions } from "../io/options.ts";
import type { Problem, Warning } from "../io/warnings.ts";
import type { Baselines } from "../systems/choose-system.ts";
import type { Reply } from "../systems/reply.ts";
import type { ConnectionContext, Requests } from "../systems/system.ts";
import type { Display } from "./display.ts";
import type { LeakSigns, ResultRules, TaskFields } from "./results.ts";

/** `Rec` is a record of its datasets, and `Case` a record made ready for scoring. */
export interface Task<
  Name extends string = string,
  Rec = unknown,
  Files extends Corpus = Corpus,
  Case extends { id: string } = { id: string },
  Fields extends TaskFields = TaskFields,
> {
  /** Also the command that scores it. */
  name: Name;
  /** The command that makes its datasets. */
  generator: string;
  /** The commands that do so for its other sorts of corpus. */
  otherGenerators?: Partial<Record<CorpusType["option"], string>>;
  /** What its datasets can label, the usual sort first. */
  corpora: readonly CorpusType<Files>[];
  /**
   * The file name of a dataset that is kept beside what it labels. Its paths then start from its own folder, and a
   * folder with such files below it counts as a dataset.
   */
  fixtureName?: string;
  records: RecordRules<Rec, Files>;
  scoring: ScoringRules<Rec, Files, Case, Fields>;
  results: ResultRules<Fields>;
  display: Display<Fields>;
  /** For a task that other tools know as retrieval, and that can so be exported. */
  toTopic?(scored: Case): Topic;
}

/** A record that fits its schema. */
export interface Entry<Rec> {
  /** Its place among the dataset's values, faulty ones included. */
  index: number;
  line: number;
  id: string;
  record: Rec;
}

/** One dataset file beside the corpus that it labels. */
export interface Labels<Rec, Files extends Documents> {
  file: string;
  entries: readonly Entry<Rec>[];
  corpus: Files;
  /** The SHA-256 that a document had when it was labelled, if there is a manifest to tell. */
  labelledHash(path: string): string | undefined;
  /** The path that a document had when it was first labelled, which is its own unless it has been moved. */
  firstPathOf(path: string): string;
}

export interface LabelFault extends Problem {
  /** The document in which a range no longer fits, spelled as on disk. */
  staleIn?: string | undefined;
}

export interface RecordRules<Rec, Files extends Corpus> {
  schema: ZodType<Rec>;
  /** Fields that its records have and those of other tasks lack, by which a dataset's task is told. */
  tellingFields: readonly string[];
  idOf(record: Rec): string;
  /** Adds what a hand-written record may leave out, before it meets the schema. */
  complete?(value: Record<string, unknown>): void;
  /** What is wrong with a record that fits the schema, whatever the files hold. */
  findContradiction?(record: Rec): string | undefined;

  /** What no longer fits the files: one that is gone, or a range that reads otherwise. */
  findLabelFault(record: Rec, labels: Labels<Rec, Files>): LabelFault | undefined;
  /** Why a record can't be scored any more, where that is not the same as having a fault. */
  findStaleness?(record: Rec, labels: Labels<Rec, Files>): Problem | undefined;
  /** What is worth knowing about the records alone. */
  findNotices?(file: string, entries: readonly Entry<Rec>[]): Finding[];
  /** The files that changed since they were labelled, though the labels in them still fit. */
  findChangedFiles(labels: Labels<Rec, Files>, faults: readonly Finding[]): Finding[];
  /** If the corpus is the original and not the masked copy, names what it still holds, such as "links". */
  findUnmasked?(labels: Labels<Rec, Files>): string | undefined;
  /** Without it, a stale dataset has to be generated again. */
  repair?: RepairRules<Rec>;
}

/** The path that a dataset's path stands for now. For a document that is gone, `undefined` or a path that names none. */
export type Follow = (written: string) => string | undefined;

/** A path in a record, with the title that its document had if the record tells. */
export interface Mention {
  path: string;
  title?: string;
  /** As a manifest would have them, for a document that the manifest lacks. */
  sha256?: string;
  lines?: readonly number[];
}

export interface RepairRules<Rec> {
  listMentions(record: Rec): Mention[];
  /** The same for records whose places could be mistaken for each other. `repairRecord` is given a record's namesakes. */
  namesakeKeyOf?(record: Rec): string;
  /** The record with its paths and ranges brought up to date, and if it has no single answer any more, why. */
  repairRecord(
    record: Rec,
    follow: Follow,
    corpus: Documents,
    namesakes?: readonly Rec[],
  ): { record: Rec; problem?: Problem };
}

export interface ScoringRules<Rec, Files extends Corpus, Case, Fields extends TaskFields> {
  baselines: Baselines<Files>;
  /** Other names for a request's fields, so that a template written for another task works too. */
  requestAliases?: ConnectionContext["aliases"];
  /** Checks the task's own options, and returns how many results count, if it ranks any. */
  checkOptions(options: object): Fields["k"];
  /** Makes the records of some datasets ready. `corpus` is the one that the system is given, which holds theirs. */
  toCases(labels: readonly Labels<Rec, Files>[], corpus: Files, options: RunOptions): Promise<Cases<Case>>;
  /** `--sample` keeps each stratum's share of the cases. */
  stratumOf?(scored: Case): string | undefined;
  createJudge(cases: readonly Case[], corpus: Files, options: object): Judge<Fields>;
  /** For a task whose questions may be cut out of a copy of the corpus. */
  findLeakSigns?(judged: Judged<Fields>, corpus: Files): Promise<LeakSigns | undefined>;
}

export interface Cases<Case> {
  cases: Case[];
  /** Records that point at nothing, and are left out. */
  dangling: number;
  /** Records whose answer is not known yet, which are left out too. */
  unlabelled?: number;
}

/** What the runner needs to question a system. */
export interface Questions extends Requests {
  /** Throws if the results are malformed. */
  accept(index: number, reply: Reply): void;
}

/** How one request went. */
export interface Outcome {
  latency_ms?: number;
  error?: string;
}

/** Holds one run's replies until they can be scored. */
export interface Judge<Fields extends TaskFields> extends Questions {
  finish(outcomes: readonly Outcome[]): Judged<Fields>;
}

export interface Judged<Fields> {
  fields: Fields;
  /** Items whose right answer is no result. */
  unanswerable: number;
  warnings: Warning[];
  /** By document, the absolute path that the system gave for it, where that lies outside the corpus. */
  outsideFiles?: ReadonlyMap<string, string>;
}

/** A query and its answers, as retrieval tools know them. */
export interface Topic {
  id: string;
  text: string;
  grades: ReadonlyMap<string, number>;
  /** Dropped from a ranking before it is scored. */
  ignored: ReadonlySet<string>;
  /** What results are sliced by. */
  kind?: string;
  tags?: readonly string[];
}
