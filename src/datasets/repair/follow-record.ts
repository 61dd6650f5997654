// Labels follow a note's text. But if that moves to `Kiln old.md` and a new `Kiln.md` is written, "What is Kiln?" stays.
import type { DocumentIdentity } from "../../corpus/corpus.ts";
import type { Follow, RepairRules } from "../../tasks/task.ts";
import { markOf } from "../marks.ts";
import type { Dataset } from "../read-dataset.ts";
import type { Whereabouts } from "./whereabouts.ts";

/** Makes what tells, for one record, where its paths lead today. */
export function createRecordFollower(
  { manifest }: Dataset,
  rules: RepairRules<unknown>,
  notes: readonly DocumentIdentity[],
  { follow, successors }: Whereabouts,
): (record: unknown) => Follow {
  const titles = new Map(notes.map(({ path, title }) => [path, title]));
  const followedTo = new Set(successors.values());

  function staysWithTitle(record: unknown, path: string): boolean {
    const successor = successors.get(path);
    if (successor === undefined || followedTo.has(path) || !titles.has(path)) return false;
    const asked = rules.listMentions(record).find((mention) => mention.path === path)?.title;
    // A query that a person has reworded may be about the text.
    const isAsGenerated = manifest?.files[path]?.queries?.includes(markOf(record as { id: string })) ?? false;
    return isAsGenerated && titles.get(path) === asked && titles.get(successor) !== asked;
  }
  return (record) => (path) => (staysWithTitle(record, path) ? path : follow(path));
}
