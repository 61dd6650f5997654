import type { RunOptions } from "../../io/options.ts";
import { changedDuringRun } from "../../io/read.ts";
import type { QueryKind } from "../../kinds/kind.ts";
import { mergeNeeds } from "../../notes/facts.ts";
import { readVault, type VaultFacts } from "../../notes/read-vault.ts";
import type { Vault } from "../../notes/vault.ts";
import { chooseCuts, type VaultCuts } from "./choose-cuts.ts";
import type { QuerySettings } from "./options.ts";

/** The facts that the kinds need, of the notes as a system will see them, and what is cut out to make them so. */
export async function readNotes(
  vault: Vault,
  settings: QuerySettings,
  options: RunOptions,
): Promise<{ read: VaultFacts; cuts: VaultCuts }> {
  const { kinds, seed, maxPerNote, locale: language, addedLocale } = settings;
  const readFor = (some: readonly QueryKind[], cuts?: VaultCuts): Promise<VaultFacts> =>
    readVault(
      vault,
      { ...mergeNeeds(some.map(({ needs }) => needs)), seed, maxPerNote, language, addedLocale },
      options,
      cuts,
    );

  const cutter = kinds.find(({ cutting }) => cutting);
  if (!cutter?.cutting) return { read: await readFor(kinds), cuts: new Map() };
  const original = await readFor([cutter]);
  // Otherwise the long notes would have no room left for a model's question.
  const maxCuts = settings.model ? Math.max(1, maxPerNote - 1) : maxPerNote;
  const cuts = await chooseCuts(vault, original.notes, cutter.cutting, {
    ...options,
    ...settings,
    maxPerNote: maxCuts,
  });

  // A cut changes no name, so kinds that need only names can do with the first reading.
  const others = kinds.filter((kind) => kind !== cutter && Object.keys(kind.needs).length > 0);
  if (others.length === 0) return { read: original, cuts };
  const read = await readFor(others, cuts);
  const changed = read.notes.find(({ stamp }, index) => stamp?.sha256 !== original.notes[index]?.stamp?.sha256);
  if (changed) throw changedDuringRun(changed.path);
  return { read, cuts };
}
