// The manifest after a repair: it describes today's notes, and keeps what `--update` has to know of their past.
import type { DocumentIdentity } from "../../corpus/corpus.ts";
import { compareText } from "../../io/paths.ts";
import { toNfc } from "../../text/fold.ts";
import { coversAllNotes, type FileEntry, fileEntries, type Manifest } from "../manifest.ts";
import { editedMarkOf, idOfMark, markOf } from "../marks.ts";
import type { Draft } from "../publish.ts";
import type { Whereabouts } from "./whereabouts.ts";

/** A record that the repair rewrote, or dropped. */
export interface Change {
  id: string;
  before: unknown;
  after: unknown;
}

export function repairManifest(
  { manifest, sha256 }: { manifest: Manifest; sha256: string },
  notes: readonly DocumentIdentity[],
  { successors, lost }: Whereabouts,
  changes: readonly Change[],
  { dropStale }: { dropStale?: boolean },
): ReturnType<Required<Draft>["manifest"]> {
  const changeOf = new Map(changes.map((change) => [change.id, change]));
  function carry(from: string, to: string, today?: FileEntry): FileEntry {
    const old = manifest.files[from] as FileEntry;
    const isSame = toNfc(from) === toNfc(to) && old.title === (today ?? old).title;
    const origin = old.origin ?? (isSame ? undefined : { path: from, title: old.title });
    const queries = old.queries?.flatMap((mark) => remark(mark, changeOf.get(idOfMark(mark))));
    return { ...old, ...today, origin, queries };
  }

  // Lost notes stay listed, so that they are known if they come back.
  const files = new Map<string, FileEntry>();
  for (const [from, to] of lost) {
    const entry = manifest.files[from] && carry(from, to);
    if (entry && (!dropStale || entry.queries?.length || entry.awaited_by)) files.set(to, entry);
  }
  const predecessors = new Map(
    [...successors].filter(([from]) => manifest.files[from]).map(([from, to]) => [to, from]),
  );
  for (const [path, today] of fileEntries(notes)) {
    const from = predecessors.get(path);
    files.set(
      path,
      from === undefined ? { ...today, unasked: coversAllNotes(manifest) || undefined } : carry(from, path, today),
    );
  }
  // A dataset with hand-written records keeps its old hash, so that generating again still won't overwrite it.
  const dataset_sha256 = manifest.dataset_sha256 === sha256 ? undefined : manifest.dataset_sha256;
  return { ...manifest, dataset_sha256, files: [...files].sort(([a], [b]) => compareText(a, b)) };
}

/** What a repair does to a generated record is no edit, and what it drops of them is no deletion. */
function remark(mark: string, change: Change | undefined): string[] {
  if (!change) return [mark];
  const [before, after] = [change.before, change.after] as { id: string }[];
  if (mark !== markOf(before as { id: string })) return [editedMarkOf(change)];
  return after ? [markOf(after)] : [];
}
