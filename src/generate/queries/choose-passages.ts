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

/** A note's passage, by its place among those that stand nowhere else. `lot` orders the notes. */
interface Turn {
  note: NoteFacts;
  turn: number;
  lot: string;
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
  const { uniqueOf, repeatedNotes } = await findRepeats(vault, search, { jobs, onProgress });

  const makeId = createIdMaker("q", vault.notes, seed);
  const turns = wanted.flatMap((note) => {
    const room = maxPerNote - (stretchesOf(cuts, note.path)?.length ?? 0);
    const lot = makeId(origins.get(note.path)?.path ?? note.path, "", 0);
    return uniqueOf(note.path)
      .slice(0, room)
      .map((_, turn) => ({ note, turn, lot }));
  });
  const byTurn = (a: Turn, b: Turn): number => a.turn - b.turn || compareText(a.lot, b.lot);
  const drawn = new Set(turns.toSorted(byTurn).slice(0, limit));
  // Passages come off their shelf quickly only in the order of the notes.
  const chosen = turns
    .filter((own) => drawn.has(own))
    .map((own) => ({ ...own, passage: uniqueOf(own.note.path)[own.turn] as Passage }));
  return { chosen: chosen.sort(byTurn), repeatedNotes };
}
