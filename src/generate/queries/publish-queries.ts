import { VaultCorpus } from "../../corpus/vault.ts";
import { fileEntries } from "../../datasets/manifest.ts";
import type { CopyWriter } from "../../datasets/masked-copy.ts";
import { type Draft, publishDataset } from "../../datasets/publish.ts";
import { groupBy } from "../../io/collections.ts";
import type { Publication } from "../../io/options.ts";
import { absolutePath } from "../../io/paths.ts";
import { assertUnchanged } from "../../io/read.ts";
import type { Warning } from "../../io/warnings.ts";
import { jsonLine, mapLazily } from "../../io/write.ts";
import type { NoteFacts } from "../../notes/facts.ts";
import { applyCuts } from "../../notes/sentences/cuts.ts";
import type { Vault } from "../../notes/vault.ts";
import { search } from "../../tasks/search/index.ts";
import { findQueryFault, type QueryRecord } from "../../tasks/search/records.ts";
import { createSelfCheck } from "../self-check.ts";
import { type Mask, VaultCopy } from "../vault-copy.ts";
import type { VaultCuts } from "./choose-cuts.ts";
import type { GenerateQueriesOptions } from "./options.ts";

/** All that is decided before anything is written. */
interface PlannedDataset {
  vault: Vault;
  notes: readonly NoteFacts[];
  cuts: VaultCuts;
  /** In the order of their notes. */
  records: readonly QueryRecord[];
  /** The options, as the manifest has them. */
  recorded: Record<string, unknown>;
  warnings: Warning[];
}

export function publishQueries(planned: PlannedDataset, options: GenerateQueriesOptions): Promise<Publication> {
  const { out: dataset, outNotes: copy } = options;
  return publishDataset({ ...options, dataset, copy }, (writer) =>
    copy === undefined ? draftAlone(planned) : draftWithCopy(planned, writer, options),
  );
}

function draftAlone({ vault, notes, records, recorded, warnings }: PlannedDataset): Draft {
  const corpus = new VaultCorpus(vault);
  const check = createSelfCheck<QueryRecord>(search, (record) => findQueryFault(record, corpus));
  return {
    content: mapLazily(records, (record) => jsonLine(check(record))),
    manifest: () => ({ task: search.name, options: recorded, files: fileEntries(notes) }),
    warnings,
    assertFresh(): void {
      for (const { path, stamp } of notes) if (stamp) assertUnchanged(absolutePath(vault.root, path), path, stamp);
    },
  };
}

/** Each note's records are checked against its text in the copy, as that is written. */
function draftWithCopy(
  { vault, notes, cuts, records, recorded, warnings }: PlannedDataset,
  writer: CopyWriter,
  { out: dataset, onProgress }: GenerateQueriesOptions,
): Draft {
  const copy = new VaultCopy(new VaultCorpus(vault), notes);
  const recordsByNote = groupBy(records, ({ expected_notes }) => expected_notes[0]);
  function maskOf(index: number): Mask<QueryRecord> | undefined {
    const { path } = notes[index] as NoteFacts;
    const own = recordsByNote.get(path);
    if (!own && !cuts.has(path)) return undefined;
    return (text) => ({ text: applyCuts(text, cuts.get(path) ?? []), records: own ?? [] });
  }
  async function* writeCopy(): AsyncGenerator<string> {
    const check = createSelfCheck<QueryRecord>(search, (record) => findQueryFault(record, copy));
    for await (const own of copy.write(writer, maskOf, { dataset, warnings, onProgress }))
      yield own.map((record) => jsonLine(check(record))).join("");
  }
  return {
    content: writeCopy(),
    manifest: () => ({ task: search.name, options: recorded, files: fileEntries(copy.identities) }),
    warnings,
  };
}
