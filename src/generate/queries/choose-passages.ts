import type { RunOptions } from "../../io/options.ts";
import { compareText } from "../../io/paths.ts";
import type { NoteFacts } from "../../notes/facts.ts";
import type { Passage } from "../../notes/passages.ts";
import type { Vault } from "../../notes/vault.ts";
import { createIdMaker, type Origins } from "../ids.ts";
import { stretchesOf, type VaultCuts } from "./choose-cuts.ts";
import { findRepeats, type RepeatedNotes } from "./find-repeats.ts";
import type { QuerySettings } from "./options.ts";
import { tagsOfNote } from "./tags.ts";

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
  { skip, seed, maxPerNote, jobs, onProgress }: QuerySettings & RunOptions,
  limit: number,
): Promise<{ chosen: ChosenPassage[]; repeatedNotes: RepeatedNotes }> {
  const wanted = notes.filter((note) => !tagsOfNote(note, vault).some((tag) => skip.includes(tag)));
  const texts = new Map(wanted.map(({ path, passages }) => [path, passages]));
  const search = { texts, includesOwnNote: false, stage: "Looking for repeated passages" };
  const { repeated, repeatedNotes } = await findRepeats(vault, search, { jobs, onProgress });

  const makeId = createIdMaker("q", vault.notes, seed);
  const turns = wanted.flatMap((note) => {
    const room = maxPerNote - (stretchesOf(cuts, note.path)?.length ?? 0);
    const lot = makeId(origins.get(note.path)?.path ?? note.path, "", 0);
    const own = note.passages.filter((passage) => !repeated.has(passage)).slice(0, room);
    return own.map((passage, turn) => ({ note, passage, turn, lot }));
  });
  const chosen = turns.sort((a, b) => a.turn - b.turn || compareText(a.lot, b.lot)).slice(0, limit);
  return { chosen, repeatedNotes };
}
