import type { RunOptions } from "../../io/options.ts";
import { changedDuringRun } from "../../io/read.ts";
import type { QueryKind } from "../../kinds/kind.ts";
import { type FactRequest, mergeNeeds, type NoteFacts, type NoteToRead } from "../../notes/facts.ts";
import { readVault, type VaultFacts } from "../../notes/read-vault.ts";
import type { Vault } from "../../notes/vault.ts";
import type { Origins } from "../ids.ts";
import { chooseCuts, type VaultCuts } from "./choose-cuts.ts";
import type { QuerySettings } from "./options.ts";

/** What an update has to honour. Each is by a note's path of today. */
export interface Past {
  origins: Origins;
  /** The texts that a person's records need to stay out of the copy. */
  heldOut: ReadonlyMap<string, readonly string[]>;
  /** The passages that a person's records need to stay whole in it. */
  marked: ReadonlyMap<string, readonly string[]>;
}

const NO_PAST: Past = { origins: new Map(), heldOut: new Map(), marked: new Map() };

interface ReadNotes {
  read: VaultFacts;
  cuts: VaultCuts;
  origins: Origins;
  /** The notes as they are, where `read` has them as the copy will. */
  unmasked: readonly NoteFacts[];
}

/** The facts that the kinds need, of the notes as a system will see them, and what is cut out to make them so. */
export async function readNotes(
  vault: Vault,
  settings: QuerySettings,
  options: RunOptions,
  recall: (notes: readonly NoteFacts[]) => Past = () => NO_PAST,
): Promise<ReadNotes> {
  const { kinds, seed, maxPerNote, locale: language, addedLocale } = settings;
  const needsOf = (some: readonly QueryKind[]): FactRequest => ({
    ...mergeNeeds(some.map(({ needs }) => needs)),
    seed,
    maxPerNote,
    language,
    addedLocale,
  });
  const cutter = kinds.find(({ cutting }) => cutting);
  const needs = needsOf(cutter ? [cutter] : kinds);
  const first = await readVault(vault, needs, options);
  const { origins, heldOut, marked } = recall(first.notes);
  const describe = (path: string): NoteToRead => ({
    path,
    seedPath: origins.get(path)?.path,
    wantedSentences: heldOut.get(path),
  });

  // Which notes have a past shows only once all are read, so those are drawn from a second time.
  const isDrawn = needs.sentences || needs.vocabulary || needs.passages;
  const withPast = isDrawn ? vault.notes.filter((path) => origins.has(path) || heldOut.has(path)) : [];
  const again = await readVault(
    { ...vault, notes: withPast, titles: first.titles },
    needs,
    { jobs: options.jobs },
    describe,
  );
  const original = { ...first, notes: replaceNotes(first.notes, again.notes) };
  const unmasked = original.notes;
  if (!cutter?.cutting) return { read: original, cuts: new Map(), origins, unmasked };
  // Otherwise the long notes would have no room left for a model's question.
  const maxCuts = settings.model ? Math.max(1, maxPerNote - 1) : maxPerNote;
  const cuts = await chooseCuts(
    vault,
    unmasked,
    cutter.cutting,
    { ...options, ...settings, maxPerNote: maxCuts },
    marked,
  );

  // A cut changes no name, so kinds that need only names can do with the first reading.
  const others = kinds.filter((kind) => kind !== cutter && Object.keys(kind.needs).length > 0);
  if (others.length === 0) return { read: original, cuts, origins, unmasked };
  const masked = await readVault(vault, needsOf(others), options, (path) => ({
    ...describe(path),
    cuts: cuts.get(path),
  }));
  return { read: { ...masked, notes: replaceNotes(unmasked, masked.notes) }, cuts, origins, unmasked };
}

/** Puts a second reading of some notes in place of the first, which it must agree with. */
function replaceNotes(notes: NoteFacts[], reread: readonly NoteFacts[]): NoteFacts[] {
  if (reread.length === 0) return notes;
  const byPath = new Map(reread.map((note) => [note.path, note]));
  return notes.map((note) => {
    const second = byPath.get(note.path) ?? note;
    if (second.stamp?.sha256 !== note.stamp?.sha256) throw changedDuringRun(note.path);
    return second;
  });
}
