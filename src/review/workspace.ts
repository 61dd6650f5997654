// One review: a dataset, its notes and its systems. It answers the page's requests, and knows nothing of HTTP.
import type { CorpusOptions } from "../corpus/corpus.ts";
import { type CorpusPlace, findCorpusPlace, labelsOf, openCorpus, refuseUnmasked } from "../datasets/labels.ts";
import { createUnlistedNoter } from "../datasets/repair/unlisted-notes.ts";
import { GigamindError } from "../io/errors.ts";
import { sha1 } from "../io/hash.ts";
import type { Problem } from "../io/warnings.ts";
import { gradeDocuments } from "../tasks/ranking/judgment.ts";
import { findQueryFault, isUnlabelled, NO_KIND, type QueryRecord, spansOf } from "../tasks/search/records.ts";
import { type Candidates, describeNotes, MAX_CANDIDATES } from "./candidates.ts";
import {
  ConflictError,
  changedElsewhere,
  type DatasetFile,
  type RecordLine,
  type Replacement,
  reverse,
} from "./dataset-file.ts";
import { applyEdit } from "./edits.ts";
import { Notes } from "./notes.ts";
import { readPasted } from "./pasted.ts";
import type { Candidate, Change, Listing, Pool, Row, Saved } from "./protocol.ts";

const VERSION_LENGTH = 16;

export class Workspace {
  notes: Notes;
  private readonly file: DatasetFile;
  private readonly candidates: Candidates;
  private readonly options: CorpusOptions;
  private readonly place: CorpusPlace;
  private findReplacement: (record: QueryRecord) => Problem | undefined;
  /** By the text of their records, since checking one against its notes takes time. */
  private readonly rows = new Map<string, Row>();
  private readonly steps: Replacement[][] = [];
  private last: Promise<unknown> = Promise.resolve();

  constructor(file: DatasetFile, candidates: Candidates, options: CorpusOptions) {
    const place = findCorpusPlace(file.dataset, options);
    if (!place) throw new GigamindError("--notes needs a path: the folder that the dataset labels.");
    this.file = file;
    this.candidates = candidates;
    this.options = options;
    this.place = place;
    this.notes = new Notes(openCorpus(file.dataset, place, options));
    const labels = labelsOf(file.dataset, this.notes.corpus);
    refuseUnmasked(file.dataset, labels, place);
    this.findReplacement = labels.findReplacement;
  }

  /** `undefined` if it is still at the `known` revision. Looking at the notes takes longer than at the dataset. */
  list(known: string | undefined, looksAtNotes: boolean): Promise<Listing | undefined> {
    return this.inTurn(() => {
      this.refresh(looksAtNotes);
      if (known === this.revision()) return undefined;
      const { file, faults } = this.file.dataset;
      return {
        revision: this.revision(),
        dataset: file,
        rows: this.file.records().map((line) => this.rowOf(line)),
        faults: faults.map(({ line, message }) => `line ${line}: ${message}`),
      };
    });
  }

  change(change: Change): Promise<Saved> {
    return this.inTurn(async () => {
      this.refresh(change.type === "edit" && change.edit.type === "span");
      const from = this.revision();
      const replacements = this.plan(change).filter(({ before, after }) => before?.source !== after?.source);
      if (replacements.length > 0) await this.file.save(replacements);
      const places = new Map(this.file.records().map(({ record }, index) => [record.id, index]));
      const changed = replacements.map(({ id, after }) => ({
        id,
        index: places.get(id) ?? -1,
        row: after && this.rowOf(after),
      }));
      const canBeUndone = replacements.length > 0 && change.type !== "undo";
      return {
        from,
        revision: this.revision(),
        changed,
        step: canBeUndone ? this.steps.push(replacements) - 1 : undefined,
      };
    });
  }

  pool(id: string): Promise<Pool> {
    const line = this.file.find(id);
    if (!line) throw new ConflictError("That question is no longer in the dataset.");
    const ids = (): Set<string> => new Set(this.file.records().map(({ record }) => record.id));
    return this.candidates.pool(line.record, this.rowOf(line).answers, this.notes, ids);
  }

  /** The snippets show why a note was found, and whether it answers the question. */
  async search(typed: string, query: string): Promise<Candidate[]> {
    return describeNotes(await this.notes.search(typed, MAX_CANDIDATES), `${typed} ${query}`, this.notes);
  }

  /** Waits for a change that is being saved. */
  async close(): Promise<void> {
    await Promise.all([this.last, this.candidates.close()]);
  }

  private plan(change: Change): Replacement[] {
    const { file } = this;
    const { corpus } = this.notes;
    if (change.type === "undo") return reverse(this.steps[change.step] ?? []);
    const { manifest } = file.dataset;
    const noteUnlisted = manifest
      ? createUnlistedNoter(Object.keys(manifest.files), corpus)
      : (record: QueryRecord): QueryRecord => record;
    if (change.type === "paste") {
      const pasted = readPasted(
        change.text,
        file.records().map(({ record }) => record),
        corpus,
      );
      const lines = new Map(file.records().map((line) => [line.record.id, line]));
      for (const record of pasted) this.refuseReplacedNotes(record);
      return pasted.map((record) => file.planReplacement(lines.get(record.id), noteUnlisted(record)));
    }
    const line = file.find(change.id);
    if (!line || this.rowOf(line).version !== change.version) throw changedElsewhere();
    const edited = applyEdit(line.record, change.edit, corpus);
    const added = edited?.expected_notes.filter((note) => !line.record.expected_notes.includes(note)) ?? [];
    this.refuseReplacedNotes({ id: change.id, query: line.record.query, expected_notes: added });
    const fault = edited && this.findFault(edited);
    // A stale record may take several edits to mend, but it can't be accepted, and a sound one stays sound.
    if (fault && (change.edit.type === "accept" || !this.rowOf(line).fault))
      throw new GigamindError(`Not saved: ${fault}.`);
    return [file.planReplacement(line, edited && noteUnlisted(fault ? { ...edited, reviewed: undefined } : edited))];
  }

  /** A repair or an update would take such a label for an old one, and move it to where the path's old note went. */
  private refuseReplacedNotes(record: QueryRecord): void {
    const problem = this.findReplacement(record);
    if (problem) throw new GigamindError(`Not saved: ${problem.message}. Run \`gigamind eval validate --fix\` first.`);
  }

  /** Whatever changed the dataset, such as a repair, may have done so because the notes had changed. */
  private refresh(looksAtNotes: boolean): void {
    const isEdited = this.file.refresh();
    if (!isEdited && !looksAtNotes) return;
    const notes = new Notes(openCorpus(this.file.dataset, this.place, this.options));
    if (notes.version !== this.notes.version) this.notes = notes;
    else if (!isEdited) return;
    this.findReplacement = labelsOf(this.file.dataset, this.notes.corpus).findReplacement;
    this.rows.clear();
  }

  private revision(): string {
    return sha1(this.file.sha256 + this.notes.version);
  }

  private findFault(record: QueryRecord): string | undefined {
    return (findQueryFault(record, this.notes.corpus) ?? this.findReplacement(record))?.message;
  }

  private rowOf({ source, record }: RecordLine): Row {
    const known = this.rows.get(source);
    if (known) return known;
    const find = (written: string): string => this.notes.corpus.find(written) ?? written;
    const { grades } = gradeDocuments(record, record.expected_notes.map(find), { find });
    const answers = [...grades.keys()];
    const isUnanswerable = record.answerable === false;
    const isMiss = ([first]: readonly string[]): boolean =>
      first === undefined ? !isUnanswerable : !grades.has(first);
    const row: Row = {
      id: record.id,
      version: sha1(source).slice(0, VERSION_LENGTH),
      query: record.query,
      kind: record.kind ?? NO_KIND,
      tags: record.tags ?? [],
      answers,
      spans: spansOf(record).map(({ note_path, start, end }) => ({ note_path: find(note_path), start, end })),
      givenAnswers: record.given_answers ?? [],
      isReviewed: record.reviewed === true,
      isUnlabelled: isUnlabelled(record),
      isUnanswerable,
      isMissed: this.candidates.savedRankings(record).some(({ notes }) => isMiss(notes)),
      fault: this.findFault(record),
    };
    this.rows.set(source, row);
    return row;
  }

  /** Reads and writes of the file go one at a time, whichever tab asks. */
  private inTurn<T>(job: () => T | Promise<T>): Promise<T> {
    const done = this.last.then(job);
    this.last = done.catch(() => undefined);
    return done;
  }
}
