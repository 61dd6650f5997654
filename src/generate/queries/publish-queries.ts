import type { DocumentIdentity } from "../../corpus/corpus.ts";
import { VaultCorpus } from "../../corpus/vault.ts";
import type { FileEntry, ManifestDraft } from "../../datasets/manifest.ts";
import { markOf } from "../../datasets/marks.ts";
import type { CopyWriter } from "../../datasets/masked-copy.ts";
import { type Draft, publishDataset } from "../../datasets/publish.ts";
import type { Dataset } from "../../datasets/read-dataset.ts";
import { groupBy } from "../../io/collections.ts";
import type { Publication } from "../../io/options.ts";
import { absolutePath } from "../../io/paths.ts";
import { assertUnchanged } from "../../io/read.ts";
import type { Warning } from "../../io/warnings.ts";
import { jsonLine, mapLazily } from "../../io/write.ts";
import { applyCuts } from "../../notes/sentences/cuts.ts";
import type { Vault } from "../../notes/vault.ts";
import { findQueryFault, type QueryRecord, queryRecords } from "../../tasks/search/records.ts";
import { createSelfCheck } from "../self-check.ts";
import { type Mask, VaultCopy } from "../vault-copy.ts";
import type { NoteToWrite } from "./notes-to-write.ts";
import type { GenerateQueriesOptions } from "./options.ts";

/** All that is decided before anything is written. */
export interface PlannedDataset {
  vault: Vault;
  notes: readonly NoteToWrite[];
  /** In the order of their notes. */
  records: readonly QueryRecord[];
  /** The options, as the manifest has them. */
  recorded: Record<string, unknown>;
  warnings: Warning[];
  revision: Revision | undefined;
}

/** What an update writes in place of the planned records alone. */
export interface Revision {
  previous: Dataset<QueryRecord>;
  content: Iterable<string>;
  /** What the manifest remembers of a note, given the records that were planned for it. */
  historyOf(path: string, records: readonly QueryRecord[]): Pick<FileEntry, "origin" | "queries">;
  /** The manifest's entries for notes that are gone. */
  lost: [string, FileEntry][];
  hasWork: boolean;
  savesOld: boolean;
}

type RecordsByNote = ReadonlyMap<string | undefined, QueryRecord[]>;

export function publishQueries(planned: PlannedDataset, options: GenerateQueriesOptions): Promise<Publication> {
  const { out: dataset, outNotes: copy } = options;
  const { previous, savesOld } = planned.revision ?? {};
  const byNote = groupBy(planned.records, ({ expected_notes }) => expected_notes[0]);
  return publishDataset(
    { ...options, dataset, copy, basedOn: previous?.sha256, savesOld, isUpdatable: true },
    (writer) => (copy === undefined ? draftAlone(planned, byNote) : draftWithCopy(planned, byNote, writer, options)),
  );
}

function draftAlone(planned: PlannedDataset, byNote: RecordsByNote): Draft {
  const { vault, notes, records, warnings, revision } = planned;
  const corpus = new VaultCorpus(vault);
  const check = createSelfCheck<QueryRecord>(queryRecords, (record) => findQueryFault(record, corpus));
  if (revision) for (const record of records) check(record);
  return {
    content: revision?.content ?? mapLazily(records, (record) => jsonLine(check(record))),
    manifest: () => describe(planned, byNote, notes),
    warnings,
    assertFresh(): void {
      for (const { path, stamp } of notes) if (stamp) assertUnchanged(absolutePath(vault.root, path), path, stamp);
    },
  };
}

/** Each note's records are checked against its text in the copy, as that is written. */
function draftWithCopy(
  planned: PlannedDataset,
  byNote: RecordsByNote,
  writer: CopyWriter,
  { out: dataset, onProgress }: GenerateQueriesOptions,
): Draft {
  const { vault, notes, warnings, revision } = planned;
  const copy = new VaultCopy(new VaultCorpus(vault), notes);
  function maskOf(index: number): Mask<QueryRecord> | undefined {
    const { path, cuts } = notes[index] as NoteToWrite;
    const own = byNote.get(path);
    if (!own && !cuts) return undefined;
    return (text) => ({ text: applyCuts(text, cuts ?? []), records: own ?? [] });
  }
  async function* writeCopy(): AsyncGenerator<string> {
    const check = createSelfCheck<QueryRecord>(queryRecords, (record) => findQueryFault(record, copy));
    for await (const own of copy.write(writer, maskOf, { dataset, warnings, onProgress })) {
      for (const record of own) check(record);
      if (!revision) yield own.map(jsonLine).join("");
    }
    yield* revision?.content ?? [];
  }
  return { content: writeCopy(), manifest: () => describe(planned, byNote, copy.identities), warnings };
}

/** `documents` are the notes as a system will see them. */
function describe(
  planned: PlannedDataset,
  byNote: RecordsByNote,
  documents: readonly DocumentIdentity[],
): ManifestDraft {
  const { notes, recorded, revision } = planned;
  const originals = new Map(notes.filter(({ unmasked }) => unmasked).map(({ path, unmasked }) => [path, unmasked]));
  function* listFiles(): Generator<[string, FileEntry]> {
    for (const { path, stamp, title, lineHashes: lines } of documents) {
      const [own = [], unmasked] = [byNote.get(path), originals.get(path)];
      const { origin, queries } = revision?.historyOf(path, own) ?? { queries: own.map(markOf) };
      if (stamp) yield [path, { sha256: stamp.sha256, title, lines, unmasked, origin, queries }];
    }
    yield* revision?.lost ?? [];
  }
  const imported = revision?.previous.manifest?.imported;
  return { task: "search", options: recorded, edited: revision?.hasWork || undefined, imported, files: listFiles() };
}
