// The stage before planning: decides what is taken out of the copy. A text that stands anywhere else in the copy makes
// no query, since that other place would be a right answer, and an easy one.
import { findOccurrences } from "../../corpus/spans.ts";
import { groupBy } from "../../io/collections.ts";
import type { RunOptions } from "../../io/options.ts";
import type { Cutting } from "../../kinds/kind.ts";
import type { NoteFacts } from "../../notes/facts.ts";
import { readNote } from "../../notes/read-note.ts";
import type { Cut } from "../../notes/sentences/cuts.ts";
import { readingsOf } from "../../notes/sentences/readings.ts";
import type { Vault } from "../../notes/vault.ts";
import { PassageFinder } from "../../text/passage-finder.ts";
import type { QuerySettings } from "./options.ts";
import { tagsOfNote } from "./tags.ts";
import { readVaultTexts } from "./vault-texts.ts";

/** In order, by the note's path. A note without cuts isn't listed. */
export type VaultCuts = ReadonlyMap<string, readonly Cut[]>;

interface Proposal {
  note: NoteFacts;
  cut: Cut;
}

export async function chooseCuts(
  vault: Vault,
  notes: readonly NoteFacts[],
  cutting: Cutting,
  { skip, maxPerNote, onProgress }: QuerySettings & RunOptions,
  marked: ReadonlyMap<string, readonly string[]>,
): Promise<VaultCuts> {
  const proposals = notes
    .filter((note) => note.canBeMasked && !tagsOfNote(note, vault).some((tag) => skip.includes(tag)))
    .flatMap((note) =>
      outside(marked.get(note.path), cutting.propose(note), vault, note).map((cut): Proposal => ({ note, cut })),
    );
  const repeated = await findRepeated(vault, proposals, { onProgress });
  const unique = groupBy(
    proposals.filter((_, index) => !repeated.has(index)),
    ({ note }) => note,
  );

  const cuts = new Map<string, Cut[]>();
  for (const note of notes) {
    const chosen = cutting.choose(note, unique.get(note)?.map(({ cut }) => cut) ?? [], maxPerNote);
    if (chosen.length > 0)
      cuts.set(
        note.path,
        chosen.toSorted((a, b) => a.start - b.start),
      );
  }
  return cuts;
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
  const ranges = passages.flatMap((passage) => findOccurrences(passage, read.text));
  return cuts.filter((cut) => ranges.every(({ start, end }) => cut.end <= start || cut.start >= end));
}

/** The indexes of the proposals whose text also stands outside their own cut. */
async function findRepeated(vault: Vault, proposals: readonly Proposal[], options: RunOptions): Promise<Set<number>> {
  const finder = new PassageFinder(proposals.map(({ cut }) => cut.text));
  const repeated = new Set(finder.indistinct);
  for await (const { file, text, readings } of readVaultTexts(vault, "Looking for repeated sentences", options)) {
    let counts = new Map<number, number>();
    for (const [way, reading] of readings.entries()) {
      if (reading !== readings[way - 1]) counts = finder.countIn(reading);
      for (const [index, count] of counts) {
        if (repeated.has(index)) continue;
        const { note, cut } = proposals[index] as Proposal;
        const isInCut = (): boolean => {
          const written = readingsOf(text.slice(cut.start, cut.end), vault.dialect)[way] as string;
          return written.trim() === cut.text || finder.countIn(written).has(index);
        };
        if (note.path !== file || count > 1 || !isInCut()) repeated.add(index);
      }
    }
  }
  return repeated;
}
