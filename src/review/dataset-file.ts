// The dataset as an editor has it open. The file is the only state: it is looked at before every change, and written
// whole after it. Its manifest is left alone, so generators see the changes as a person's work.
import { rewriteDataset } from "../datasets/publish.ts";
import { type Dataset, loadDataset, readDataset } from "../datasets/read-dataset.ts";
import { GigamindError } from "../io/errors.ts";
import { editJson, joinJsonValues } from "../io/json-values.ts";
import { cannotRead, hashFile } from "../io/read.ts";
import { writeContent } from "../io/write.ts";
import { search } from "../tasks/search/index.ts";
import type { QueryRecord } from "../tasks/search/records.ts";

/** One value of the file. A faulty one has no record, and is written back as it is. */
export interface Line {
  source: string;
  record?: QueryRecord;
}

export type RecordLine = Required<Line>;

/** Adds, changes or removes one record. */
export interface Replacement {
  id: string;
  before: RecordLine | undefined;
  after: RecordLine | undefined;
  /** Where in the file it is, or was. */
  index: number;
}

/** The file is not as the change expects it. */
export class ConflictError extends GigamindError {}

export class DatasetFile {
  /** As it was last read. Its records don't follow the changes that were made here since; `lines` do. */
  dataset: Dataset<QueryRecord>;
  lines: readonly Line[];
  sha256: string;

  constructor(file: string) {
    this.dataset = readQueries(file);
    this.lines = linesOf(this.dataset);
    this.sha256 = this.dataset.sha256;
  }

  /** Reads the file again if another program has changed it, and says whether one has. */
  refresh(): boolean {
    if (this.hashOnDisk() === this.sha256) return false;
    Object.assign(this, new DatasetFile(this.dataset.file));
    return true;
  }

  records(): RecordLine[] {
    return this.lines.filter((line): line is RecordLine => line.record !== undefined);
  }

  find(id: string): RecordLine | undefined {
    return this.lines.find(({ record }) => record?.id === id) as RecordLine | undefined;
  }

  /** Only the fields that differ are rewritten, so the rest of the record stays as its author wrote it. */
  planReplacement(before: RecordLine | undefined, record: QueryRecord | undefined): Replacement {
    const after = record && {
      record,
      source: before ? editJson(before.source, before.record, record) : JSON.stringify(record),
    };
    const { id } = record ?? (before as RecordLine).record;
    return { id, before, after, index: before ? this.lines.indexOf(before) : Infinity };
  }

  /** Makes all of the replacements, or none. */
  async save(replacements: readonly Replacement[]): Promise<void> {
    const { file, layout, faults } = this.dataset;
    const syntaxFault = layout !== "lines" && faults.find(({ code }) => code === "bad-json");
    if (syntaxFault) throw new GigamindError(`Mend ${file}:${syntaxFault.line} first: it is ${syntaxFault.message}.`);

    const lines = [...this.lines];
    const current = new Map(this.records().map((line) => [line.record.id, line]));
    for (const { id, before, after, index } of replacements) {
      const line = current.get(id);
      if (line?.source !== before?.source) throw changedElsewhere();
      lines.splice(line ? lines.indexOf(line) : index, line ? 1 : 0, ...(after ? [after] : []));
    }
    const sources = lines.map(({ source }) => source);
    const content = [...joinJsonValues(layout, sources)];
    await rewriteDataset({ file, sha256: this.sha256 }, { content, warnings: [] }, { saveOld: false });
    this.sha256 = await writeContent(undefined, content);
    this.lines = lines;
  }

  private hashOnDisk(): string {
    try {
      return hashFile(this.dataset.file);
    } catch (error) {
      throw cannotRead("--dataset", this.dataset.file, error);
    }
  }
}

export function changedElsewhere(): ConflictError {
  return new ConflictError("Not saved: that question was changed in another tab or in the file. Look at it again.");
}

export function reverse(replacements: readonly Replacement[]): Replacement[] {
  return replacements.toReversed().map((step) => ({ ...step, before: step.after, after: step.before }));
}

/** Faulty records don't stop a review, since an edit in the file may be half done. */
function readQueries(file: string): Dataset<QueryRecord> {
  const dataset = readDataset(file, search);
  return dataset.task === search ? (dataset as Dataset<QueryRecord>) : loadDataset(file, [search]);
}

function linesOf({ sources, entries }: Dataset<QueryRecord>): Line[] {
  const lines: Line[] = sources.map(({ source }) => ({ source }));
  for (const { index, record } of entries) (lines[index] as Line).record = record;
  return lines;
}
