// The stage before planning: decides what is taken out of the copy. A text that stands anywhere else in the copy makes
// no query, since that other place would be a right answer, and an easy one.
import { setImmediate as nextTurn } from "node:timers/promises";
import { groupBy } from "../../io/collections.ts";
import type { RunOptions } from "../../io/options.ts";
import type { Cutting } from "../../kinds/kind.ts";
import type { NoteFacts } from "../../notes/facts.ts";
import { repeatsNotes } from "../../notes/project/left-out.ts";
import { readNote } from "../../notes/read-note.ts";
import type { Cut } from "../../notes/sentences/cuts.ts";
import { readingsOf } from "../../notes/sentences/readings.ts";
import type { Vault } from "../../notes/vault.ts";
import { PassageFinder } from "../../text/passage-finder.ts";
import type { QuerySettings } from "./options.ts";
import { tagsOfNote } from "./tags.ts";

/** The files in a copy that an engine may index as text. Datasets aren't among them, so one run can't sway the next. */
const TEXT_FILE = /\.(?:md|mdx|markdown|txt|text|rst|org|adoc|tex|html?|xml|csv|tsv|ya?ml|canvas|ipynb)$/i;
const FILES_PER_TURN = 200;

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
): Promise<VaultCuts> {
  const proposals = notes
    .filter((note) => note.canBeMasked && !tagsOfNote(note, vault).some((tag) => skip.includes(tag)))
    .flatMap((note) => cutting.propose(note).map((cut): Proposal => ({ note, cut })));
  const repeated = await findRepeated(vault, proposals, { onProgress });
  const unique = proposals.filter((_, index) => !repeated.has(index));

  const cuts = new Map<string, Cut[]>();
  for (const [note, own] of groupBy(unique, (proposal) => proposal.note)) {
    const chosen = cutting.choose(
      note,
      own.map(({ cut }) => cut),
      maxPerNote,
    );
    if (chosen.length > 0)
      cuts.set(
        note.path,
        chosen.toSorted((a, b) => a.start - b.start),
      );
  }
  return cuts;
}

/** The indexes of the proposals whose text also stands outside their own cut. */
async function findRepeated(
  vault: Vault,
  proposals: readonly Proposal[],
  { onProgress }: RunOptions,
): Promise<Set<number>> {
  const finder = new PassageFinder(proposals.map(({ cut }) => cut.text));
  const repeated = new Set(finder.indistinct);
  const files = vault.files.filter((file) => TEXT_FILE.test(file) && !repeatsNotes(vault.whyLeftOut(file)));

  for (const [done, file] of files.entries()) {
    if (done % FILES_PER_TURN === 0) {
      onProgress?.({ stage: "Looking for repeated sentences", done, total: files.length });
      await nextTurn();
    }
    const read = readNote(vault.root, file);
    const text = "text" in read ? read.text : "";
    // A note is often named by its main sentence.
    for (const [way, reading] of readingsOf(`${file}\n${text}`, vault.dialect).entries()) {
      for (const [index, count] of finder.countIn(reading)) {
        const { note, cut } = proposals[index] as Proposal;
        const isInCut = (): boolean =>
          finder.countIn(readingsOf(text.slice(cut.start, cut.end), vault.dialect)[way] as string).has(index);
        if (note.path !== file || count > 1 || !isInCut()) repeated.add(index);
      }
    }
  }
  return repeated;
}
