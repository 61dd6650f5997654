// Which of today's notes are the ones that the dataset knows. A record's id comes from its note's origin, the path and
// title that the note had when it was first asked for, so a move or a rename changes no id.
import { VaultCorpus } from "../../../corpus/vault.ts";
import type { FileEntry } from "../../../datasets/manifest.ts";
import { findWhereabouts } from "../../../datasets/repair/whereabouts.ts";
import { addTo } from "../../../io/collections.ts";
import type { NoteFacts } from "../../../notes/facts.ts";
import type { Vault } from "../../../notes/vault.ts";
import { isUnlabelled, type QueryRecord, queryRecords } from "../../../tasks/search/records.ts";
import type { Follow, RepairRules } from "../../../tasks/task.ts";
import { toNfc } from "../../../text/fold.ts";
import type { Origin } from "../../ids.ts";
import type { Previous } from "./previous.ts";

export const QUERY_REPAIR = queryRecords.repair as RepairRules<QueryRecord>;

/** A note, with what the manifest had of it. A new one has no entry. */
interface Descendant {
  title: string;
  sha256: string | undefined;
  entry: FileEntry | undefined;
}

export interface Lineage {
  /** By today's path. */
  notes: ReadonlyMap<string, Descendant>;
  /** The entries of the notes that are gone, by the path that they had. */
  lost: ReadonlyMap<string, FileEntry>;
  /** By today's path. A note that is where and what it was has none. */
  origins: ReadonlyMap<string, Origin>;
  moves: [from: string, to: string][];
  /** A note that is gone has no path. */
  follow: Follow;
  /** Whether only its title leads from a record's path to the note that `follow` gives. */
  isGuessed(written: string): boolean;
  /** For an unlabelled record, today's paths of the notes that it lost and that are back. */
  returnedTo(record: QueryRecord): string[];
}

/** What of a person's work hangs on a former note. */
export interface Ties {
  /** Whether its title query has been edited, accepted or deleted. */
  holdsTitle(origin: Origin): boolean;
  /** Whether any of its queries has, or a person's record names it. */
  holdsNote(path: string, entry: FileEntry): boolean;
}

export function traceLineage(previous: Previous, vault: Vault, facts: readonly NoteFacts[], ties: Ties): Lineage {
  const corpus = new VaultCorpus(vault);
  const files = previous.manifest?.files ?? {};
  const whereabouts = findWhereabouts(asUnmasked(previous), QUERY_REPAIR, facts, corpus);
  const notes = new Map(
    facts.map(({ path, title, stamp }): [string, Descendant] => [
      path,
      { title, sha256: stamp?.sha256, entry: undefined },
    ]),
  );
  const origins = new Map<string, Origin>();
  const moves: Lineage["moves"] = [];

  for (const [from, to] of whereabouts.successors) {
    const [descendant, entry] = [notes.get(to), files[from]];
    // A path that only a record names is no news of the note's past, unless there is no manifest.
    if (!descendant || (!entry && previous.manifest)) continue;
    descendant.entry = entry;
    if (!isSamePath(from, to)) moves.push([from, to]);
    const origin = entry?.origin ?? { path: from, title: entry?.title };
    const isRetitled = origin.title !== undefined && origin.title !== descendant.title;
    // A new title is a new question, unless somebody has worked on the old one.
    const keepsTitle = isRetitled && (entry?.origin !== undefined || ties.holdsTitle(origin));
    if (keepsTitle || !isSamePath(origin.path, to)) origins.set(to, origin);
  }

  const lost = new Map<string, FileEntry>();
  for (const path of whereabouts.lost.keys()) {
    const entry = files[path];
    if (entry && ties.holdsNote(path, entry))
      lost.set(path, { ...entry, origin: entry.origin ?? { path, title: entry.title } });
  }
  giveOwnOrigins(facts, origins, lost);

  const follow: Follow = (written) => {
    // A label may name a file that the site leaves out, and that so is none of the notes.
    const path = corpus.find(written);
    const successor = corpus.find(whereabouts.follow(written) ?? "");
    return successor ?? (path === undefined || notes.has(path) ? undefined : path);
  };
  const returned = new Map<string, string[]>();
  for (const [path, { entry }] of notes) for (const id of entry?.awaited_by ?? []) addTo(returned, id, path);
  const returnedTo = (record: QueryRecord): string[] => (isUnlabelled(record) && returned.get(record.id)) || [];
  return { notes, lost, origins, moves, follow, isGuessed: whereabouts.isGuessed, returnedTo };
}

function isSamePath(a: string, b: string): boolean {
  return a === b || toNfc(a) === toNfc(b);
}

/** A manifest describes the masked copy, and it is the original notes that have to be known again. */
function asUnmasked(previous: Previous): Previous {
  const { manifest } = previous;
  if (manifest?.copy_sha256 === undefined) return previous;
  const files = Object.entries(manifest.files).map(([path, entry]) => [path, { ...entry, ...entry.unmasked }]);
  return { ...previous, manifest: { ...manifest, files: Object.fromEntries(files) } };
}

/** A new note at the path that another came from must not get that one's ids, nor its edits with them. */
function giveOwnOrigins(notes: readonly NoteFacts[], origins: Map<string, Origin>, lost: Lineage["lost"]): void {
  const held = [...origins.values(), ...[...lost.values()].map(({ origin }) => origin as Origin)];
  if (held.length === 0) return;
  const taken = new Set(held.map(({ path }) => toNfc(path)));
  for (const { path, title } of notes) {
    if (origins.has(path) || !taken.has(toNfc(path))) continue;
    let number = 2;
    while (taken.has(toNfc(`${path}#${number}`))) number++;
    origins.set(path, { path: `${path}#${number}`, title });
  }
}
