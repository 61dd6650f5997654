// The stage before planning: decides what is taken out of the copy. A text that stands anywhere else in the copy makes
// no query, since that other place would be a right answer, and an easy one.
import { findOccurrences, findRewrapped } from "../../corpus/spans.ts";
import type { RunOptions } from "../../io/options.ts";
import { Shelf } from "../../io/shelf.ts";
import type { Cutting } from "../../kinds/kind.ts";
import type { NoteFacts } from "../../notes/facts.ts";
import type { Stretch } from "../../notes/markdown/hidden-spans.ts";
import { readNote } from "../../notes/read-note.ts";
import { type Cut, isAmong } from "../../notes/sentences/cuts.ts";
import type { Vault } from "../../notes/vault.ts";
import { findRepeats, type RepeatedNotes } from "./find-repeats.ts";
import type { QuerySettings } from "./options.ts";
import { tagsOfNote } from "./tags.ts";

/** In order, by the note's path. A note without cuts isn't listed. */
export type VaultCuts = ReadonlyMap<string, Iterable<Cut>>;

export interface CutSettings extends QuerySettings {
  /** Texts that cutting wouldn't take out of their note. */
  leaked: ReadonlySet<string>;
}

/** What a person's records ask of the cuts. */
export interface RecordNeeds {
  /** By a note's path of today, the passages that must stay whole. */
  marked: ReadonlyMap<string, readonly string[]>;
  /** The sentences that were only accepted. Like any other, they are cut only while they stand nowhere else. */
  accepted: ReadonlySet<string>;
  /** The sentences of an earlier run that are drawn before any other, under the same rules. */
  kept: ReadonlySet<string>;
}

/** Where a note is cut, without the texts that were there. */
export function stretchesOf(cuts: VaultCuts, path: string): Stretch[] | undefined {
  const own = cuts.get(path);
  return own && Array.from(own, ({ start, end }) => ({ start, end }));
}

export async function chooseCuts(
  vault: Vault,
  notes: readonly NoteFacts[],
  cutting: Cutting,
  { skip, maxPerNote, leaked, jobs, onProgress }: CutSettings & RunOptions,
  { marked, accepted, kept }: RecordNeeds,
): Promise<{ cuts: VaultCuts; repeatedNotes: RepeatedNotes }> {
  const wantedOf = (note: NoteFacts): Cut[] => soughtIn(note).filter(({ text }) => !kept.has(text));
  function propose(note: NoteFacts): readonly Cut[] {
    const earlier = soughtIn(note).filter(({ text }) => kept.has(text));
    return [...earlier, ...cutting.propose(note).filter((cut) => !isAmong(earlier, cut))];
  }

  const texts = new Map<string, readonly Cut[]>();
  for (const note of notes) {
    const isSkipped = skip.length > 0 && tagsOfNote(note, vault).some((tag) => skip.includes(tag));
    const passages = marked.get(note.path)?.filter((passage) => !isBesideEdited(passage, wantedOf(note), accepted));
    const drawn = note.canBeMasked && !isSkipped ? outside(passages, propose(note), vault, note) : [];
    const others = wantedOf(note).filter((cut) => accepted.has(cut.text) && !isAmong(drawn, cut));
    texts.set(note.path, [...drawn, ...others]);
  }
  const search = { texts, includesOwnNote: true, stage: "Looking for repeated sentences" };
  const { uniqueOf, repeatedNotes } = await findRepeats(vault, search, { jobs, onProgress });

  const shelf = new Shelf<Cut>();
  const cuts = new Map<string, Iterable<Cut>>();
  for (const note of notes) {
    const unique = uniqueOf(note.path).filter(({ text }) => !leaked.has(text));
    const needed = wantedOf(note).filter((cut) => !accepted.has(cut.text) || isAmong(unique, cut));
    const chosen = cutting.choose(note, unique, maxPerNote, needed);
    if (chosen.length > 0) cuts.set(note.path, shelf.put(chosen.toSorted((a, b) => a.start - b.start)));
  }
  return { cuts, repeatedNotes };
}

function soughtIn({ sentences }: NoteFacts): readonly Cut[] {
  return sentences?.wanted ?? [];
}

/**
 * The paragraph of an edited sentence gets no other cut anyway. An update may make it the record's passage, and the
 * next one must still draw as that one did.
 */
function isBesideEdited(passage: string, wanted: readonly Cut[], accepted: ReadonlySet<string>): boolean {
  return wanted.some(({ text, around }) => !accepted.has(text) && around?.text.includes(passage));
}

/** The cuts that leave the passages whole. */
function outside(
  passages: readonly string[] | undefined,
  cuts: readonly Cut[],
  vault: Vault,
  note: NoteFacts,
): readonly Cut[] {
  const read = passages && readNote(vault.root, note.path);
  if (!read || "problem" in read) return cuts;
  const ranges = passages.flatMap((passage) => [
    ...findOccurrences(passage, read.text),
    ...findRewrapped(passage, read.text),
  ]);
  return cuts.filter((cut) => ranges.every(({ start, end }) => cut.end <= start || cut.start >= end));
}
