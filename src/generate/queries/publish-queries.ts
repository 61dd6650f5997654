import type { DocumentIdentity } from "../../corpus/corpus.ts";
import { VaultCorpus } from "../../corpus/vault.ts";
import type { FileEntry, ManifestDraft } from "../../datasets/manifest.ts";
import type { CopyWriter } from "../../datasets/masked-copy.ts";
import { type Draft, publishDataset } from "../../datasets/publish.ts";
import type { Dataset } from "../../datasets/read-dataset.ts";
import { joinJsonValues } from "../../io/json-values.ts";
import type { Publication } from "../../io/options.ts";
import { absolutePath } from "../../io/paths.ts";
import { assertUnchanged } from "../../io/read.ts";
import type { Problem, Warning } from "../../io/warnings.ts";
import { jsonLine, mapLazily } from "../../io/write.ts";
import { applyCuts } from "../../notes/sentences/cuts.ts";
import type { Vault } from "../../notes/vault.ts";
import { findQueryFault, type QueryRecord, queryRecords } from "../../tasks/search/records.ts";
import { createSelfCheck } from "../self-check.ts";
import { type Mask, VaultCopy } from "../vault-copy.ts";
import type { Draw } from "./draw.ts";
import { LeakedQueries } from "./leaks.ts";
import { Ledger, type RecordTotals } from "./ledger.ts";
import type { NoteToWrite } from "./notes-to-write.ts";
import type { GenerateQueriesOptions } from "./options.ts";

/** All that is decided before anything is written. */
export interface PlannedDataset {
  vault: Vault;
  notes: readonly NoteToWrite[];
  recordsOf: Draw;
  /** The options, as the manifest has them. */
  recorded: Record<string, unknown>;
  warnings: Warning[];
  revision: Revision | undefined;
}

/** A record of an updated dataset, with its text if that is a person's. */
export interface Line {
  record: QueryRecord;
  source?: string;
}

/** What an update writes in place of the planned records alone. */
export interface Revision {
  previous: Dataset<QueryRecord>;
  lines: Iterable<Line>;
  /** What the manifest remembers of a note, given the marks of the records that were planned for it. */
  historyOf(path: string, marks: readonly string[]): Pick<FileEntry, "origin" | "queries">;
  /** The manifest's entries for notes that are gone. */
  lost: [string, FileEntry][];
  hasWork: boolean;
  savesOld: boolean;
}

export async function publishQueries(
  planned: PlannedDataset,
  options: GenerateQueriesOptions,
): Promise<Publication & { totals: RecordTotals }> {
  const { out: dataset, outNotes: copy } = options;
  const { previous, savesOld } = planned.revision ?? {};
  const ledger = new Ledger();
  const publication = await publishDataset(
    { ...options, dataset, copy, basedOn: previous, savesOld, isUpdatable: true },
    (writer) => (copy === undefined ? draftAlone(planned, ledger) : draftWithCopy(planned, ledger, writer, options)),
  );
  return { ...publication, totals: ledger.totals() };
}

function draftAlone(planned: PlannedDataset, ledger: Ledger): Draft {
  const { vault, notes, recordsOf, warnings, revision } = planned;
  const corpus = new VaultCorpus(vault);
  const linesOf = createLineMaker(planned, ledger, (record) => findQueryFault(record, corpus));
  function* writeLines(): Generator<string> {
    for (const index of notes.keys()) yield linesOf(recordsOf(index));
    if (revision) yield* formatRevision(revision, ledger);
  }
  return {
    content: writeLines(),
    manifest: () => describe(planned, ledger, notes),
    warnings,
    assertFresh(): void {
      for (const { path, stamp } of notes) if (stamp) assertUnchanged(absolutePath(vault.root, path), path, stamp);
    },
  };
}

/** Each note's records are checked against its text in the copy, as that is written. */
function draftWithCopy(
  planned: PlannedDataset,
  ledger: Ledger,
  writer: CopyWriter,
  { out: dataset, onProgress }: GenerateQueriesOptions,
): Draft {
  const { vault, notes, recordsOf, warnings, revision } = planned;
  const copy = new VaultCopy(new VaultCorpus(vault), notes);
  function maskOf(index: number): Mask<QueryRecord[]> | undefined {
    const [{ cuts }, records] = [notes[index] as NoteToWrite, recordsOf(index)];
    if (records.length === 0 && !cuts) return undefined;
    return (text) => ({ text: applyCuts(text, cuts ?? []), records });
  }
  const leaked: string[] = [];
  function findFault(record: QueryRecord): Problem | undefined {
    const fault = findQueryFault(record, copy);
    if (fault?.code !== "unmasked") return fault;
    leaked.push(record.query);
    return undefined;
  }
  async function* writeCopy(): AsyncGenerator<string> {
    const linesOf = createLineMaker(planned, ledger, findFault);
    for await (const own of copy.write(writer, maskOf, { dataset, warnings, onProgress })) yield linesOf(own);
    if (leaked.length > 0) throw new LeakedQueries(leaked);
    if (revision) yield* formatRevision(revision, ledger);
  }
  return { content: writeCopy(), manifest: () => describe(planned, ledger, copy.identities), warnings };
}

/** Makes what checks a note's records and gives their lines. A revision has lines of its own in their place. */
function createLineMaker(
  { revision }: PlannedDataset,
  ledger: Ledger,
  findFault: (record: QueryRecord) => Problem | undefined,
): (records: readonly QueryRecord[]) => string {
  const check = createSelfCheck<QueryRecord>(queryRecords, findFault);
  return (records) => {
    for (const record of records) check(record);
    ledger.mark(records);
    if (revision) return "";
    ledger.count(records);
    return records.map(jsonLine).join("");
  };
}

function formatRevision({ previous, lines }: Revision, ledger: Ledger): Iterable<string> {
  const sources = mapLazily(lines, ({ record, source }) => {
    ledger.count([record]);
    return source ?? JSON.stringify(record);
  });
  return joinJsonValues(previous.layout, sources);
}

/** `documents` are the notes as a system will see them. */
function describe(planned: PlannedDataset, ledger: Ledger, documents: readonly DocumentIdentity[]): ManifestDraft {
  const { notes, recorded, revision } = planned;
  const originals = new Map(notes.filter(({ unmasked }) => unmasked).map(({ path, unmasked }) => [path, unmasked]));
  function* listFiles(): Generator<[string, FileEntry]> {
    for (const { path, stamp, title, lineHashes: lines } of documents) {
      const [own, unmasked] = [ledger.marksOf(path), originals.get(path)];
      const { origin, queries } = revision?.historyOf(path, own) ?? { queries: own };
      if (stamp) yield [path, { sha256: stamp.sha256, title, lines, unmasked, origin, queries }];
    }
    yield* revision?.lost ?? [];
  }
  const { imported, imported_answers } = revision?.previous.manifest ?? {};
  const edited = revision?.hasWork || undefined;
  return { task: "search", options: recorded, edited, imported, imported_answers, files: listFiles() };
}
