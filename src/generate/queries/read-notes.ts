import type { RunOptions } from "../../io/options.ts";
import { changedDuringRun } from "../../io/read.ts";
import type { QueryKind } from "../../kinds/kind.ts";
import { type FactRequest, mergeNeeds, type NoteFacts, type NoteToRead } from "../../notes/facts.ts";
import { readVault, type VaultFacts } from "../../notes/read-vault.ts";
import type { Vault } from "../../notes/vault.ts";
import type { Origins } from "../ids.ts";
import { type CutSettings, chooseCuts, type RecordNeeds, stretchesOf, type VaultCuts } from "./choose-cuts.ts";
import type { RepeatedNotes } from "./find-repeats.ts";
import type { QuerySettings } from "./options.ts";

/** What an update has to honour. The maps are by a note's path of today. */
export interface Past extends RecordNeeds {
  origins: Origins;
  /** The texts that a person's records need to stay out of the copy. */
  heldOut: ReadonlyMap<string, readonly string[]>;
}

const NO_PAST: Past = {
  origins: new Map(),
  heldOut: new Map(),
  marked: new Map(),
  accepted: new Set(),
  kept: new Set(),
};

/** What tells a note again, as it was before anything was cut out of it. */
export type Unmasked = Pick<NoteFacts, "path" | "stamp" | "lineHashes">;

export interface ReadNotes {
  read: VaultFacts;
  cuts: VaultCuts;
  origins: Origins;
  /** In the order of `read.notes`. */
  unmasked: readonly Unmasked[];
  /** Only if a kind cuts. */
  repeatedNotes?: RepeatedNotes;
}

type Recall = (notes: readonly NoteFacts[]) => Past;

/** The facts that the kinds need, of the notes as a system will see them, and what is cut out to make them so. */
export async function readNotes(
  vault: Vault,
  settings: CutSettings,
  options: RunOptions,
  recall: Recall = () => NO_PAST,
): Promise<ReadNotes> {
  // A cut changes no name, so kinds that need only names can do with the first reading.
  const hasCutter = settings.kinds.some(({ cutting }) => cutting);
  const later = hasCutter
    ? settings.kinds.filter(({ cutting, needs }) => !cutting && Object.keys(needs).length > 0)
    : [];
  if (later.length === 0) return readAndCut(vault, settings, options, recall);

  // The first reading's facts are let go before the second takes as much memory again.
  const first = await readAndCut(vault, settings, options, recall).then(({ read, ...rest }) => ({
    ...rest,
    unmasked: read.notes.map(({ path, stamp, lineHashes }) => ({ path, stamp, lineHashes })),
  }));
  const { cuts, origins, unmasked } = first;
  const describe = (path: string): NoteToRead => ({
    path,
    seedPath: origins.get(path)?.path,
    cuts: stretchesOf(cuts, path),
  });
  const read = await readVault(vault, needsOf(later, settings), options, describe);
  for (const [index, note] of read.notes.entries()) assertSameFile(unmasked[index] as Unmasked, note);
  return { ...first, read };
}

async function readAndCut(
  vault: Vault,
  settings: CutSettings,
  options: RunOptions,
  recall: Recall,
): Promise<ReadNotes> {
  const cutter = settings.kinds.find(({ cutting }) => cutting);
  const needs = needsOf(cutter ? [cutter] : settings.kinds, settings);
  const first = await readVault(vault, needs, options);
  const { origins, heldOut, ...needed } = recall(first.notes);

  // Which notes have a past shows only once all are read, so those are drawn from a second time.
  const isDrawn = needs.sentences || needs.vocabulary || needs.passages;
  const withPast = isDrawn ? vault.notes.filter((path) => origins.has(path) || heldOut.has(path)) : [];
  const again = await readVault(
    { ...vault, notes: withPast, titles: first.titles },
    needs,
    { jobs: options.jobs },
    (path) => ({
      path,
      seedPath: origins.get(path)?.path,
      wantedSentences: heldOut.get(path),
    }),
  );
  const notes = replaceNotes(first.notes, again.notes);
  if (!cutter?.cutting) return { read: { ...first, notes }, cuts: new Map(), origins, unmasked: notes };

  // Otherwise the long notes would have no room left for a model's question.
  const maxPerNote = settings.model ? Math.max(1, settings.maxPerNote - 1) : settings.maxPerNote;
  const chosen = await chooseCuts(vault, notes, cutter.cutting, { ...options, ...settings, maxPerNote }, needed);
  // Most of the sentences that were drawn are not cut, and can go.
  const rest = notes.map((note) => ({ ...note, sentences: undefined }));
  return { read: { ...first, notes: rest }, ...chosen, origins, unmasked: rest };
}

function needsOf(kinds: readonly QueryKind[], { seed, maxPerNote, locale, addedLocale }: QuerySettings): FactRequest {
  return { ...mergeNeeds(kinds.map(({ needs }) => needs)), seed, maxPerNote, language: locale, addedLocale };
}

function assertSameFile(first: Unmasked, second: Unmasked): void {
  if (second.stamp?.sha256 !== first.stamp?.sha256) throw changedDuringRun(first.path);
}

/** Puts a second reading of some notes in place of the first, which it must agree with. */
function replaceNotes(notes: NoteFacts[], reread: readonly NoteFacts[]): NoteFacts[] {
  if (reread.length === 0) return notes;
  const byPath = new Map(reread.map((note) => [note.path, note]));
  return notes.map((note) => {
    const second = byPath.get(note.path) ?? note;
    assertSameFile(note, second);
    return second;
  });
}
