import type { RunOptions } from "../../io/options.ts";
import { compareText } from "../../io/paths.ts";
import type { NoteFacts } from "../../notes/facts.ts";
import type { Passage } from "../../notes/passages.ts";
import type { Vault } from "../../notes/vault.ts";
import { PassageFinder } from "../../text/passage-finder.ts";
import { createIdMaker, type Origins } from "../ids.ts";
import type { VaultCuts } from "./choose-cuts.ts";
import type { QuerySettings } from "./options.ts";
import { tagsOfNote } from "./tags.ts";
import { readVaultTexts } from "./vault-texts.ts";

export interface ChosenPassage {
  note: NoteFacts;
  passage: Passage;
}

/** The notes as a system will see them, and what was cut to make them so. */
export interface MaskedNotes {
  vault: Vault;
  notes: readonly NoteFacts[];
  cuts: VaultCuts;
  origins: Origins;
}

/**
 * The passages to ask a model about. The notes take turns in a random order, so every note has one before any has two,
 * and a higher `limit` chooses the same passages and more.
 */
export async function choosePassages(
  { vault, notes, cuts, origins }: MaskedNotes,
  { skip, seed, maxPerNote, onProgress }: QuerySettings & RunOptions,
  limit: number,
): Promise<ChosenPassage[]> {
  const wanted = notes.filter((note) => !tagsOfNote(note, vault).some((tag) => skip.includes(tag)));
  const drawn = wanted.flatMap((note) => note.passages.map((passage) => ({ note, passage })));
  const shared = await findShared(vault, drawn, { onProgress });

  const makeId = createIdMaker("q", vault.notes, seed);
  const turns = wanted.flatMap((note) => {
    const room = maxPerNote - (cuts.get(note.path)?.length ?? 0);
    const lot = makeId(origins.get(note.path)?.path ?? note.path, "", 0);
    const own = note.passages.filter((passage) => !shared.has(passage)).slice(0, room);
    return own.map((passage, turn) => ({ note, passage, turn, lot }));
  });
  return turns.sort((a, b) => a.turn - b.turn || compareText(a.lot, b.lot)).slice(0, limit);
}

/** The passages that another file holds too. That file would be a right answer as well. */
async function findShared(vault: Vault, drawn: readonly ChosenPassage[], options: RunOptions): Promise<Set<Passage>> {
  const finder = new PassageFinder(drawn.map(({ passage }) => passage.text));
  const shared = new Set(finder.indistinct);
  for await (const { file, readings } of readVaultTexts(vault, "Looking for repeated passages", options)) {
    for (const reading of readings)
      for (const index of finder.countIn(reading).keys()) if (drawn[index]?.note.path !== file) shared.add(index);
  }
  return new Set(drawn.filter((_, index) => shared.has(index)).map(({ passage }) => passage));
}
