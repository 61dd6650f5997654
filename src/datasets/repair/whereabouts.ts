// Which of today's documents a dataset's paths stand for.
import { type Corpus, type DocumentIdentity, textOf } from "../../corpus/corpus.ts";
import { createPathFinder } from "../../corpus/find-path.ts";
import { listIdentities } from "../../corpus/identities.ts";
import { lazy, memoize } from "../../io/collections.ts";
import { normalizeWrittenPath } from "../../io/paths.ts";
import type { Problem } from "../../io/warnings.ts";
import type { Follow, RepairRules } from "../../tasks/task.ts";
import { toNfc } from "../../text/fold.ts";
import type { Dataset } from "../read-dataset.ts";
import { createMostLinesTest, type FormerNote, followNotes } from "./follow-notes.ts";

const TAG_LENGTH = 8;

export interface Whereabouts {
  follow: Follow;
  /** Where each former note that was found is now. */
  successors: Map<string, string>;
  /** Whether only its title led from a dataset's path to its successor. */
  isGuessed(written: string): boolean;
  /** The notes without a successor, each with the path by which records name it from now on. */
  lost: Map<string, string>;
}

/**
 * A lost note whose path has been taken by another gets a path that no file has, such as `b.md (replaced 1a2b3c4d)`.
 * Its records so stay stale and can't pass for labels of the other note, and they are mended if it comes back.
 */
export function findWhereabouts<Rec>(
  dataset: Dataset<Rec>,
  rules: RepairRules<Rec>,
  notes: readonly DocumentIdentity[],
  corpus: Corpus,
): Whereabouts {
  const former = listFormerNotes(dataset, rules);
  const findFormer = createPathFinder(former.map(({ path }) => path));
  // A note that the manifest lacks was labelled later. It may be a listed one that had moved, so it is followed apart.
  const isLater = ({ path, sha256 }: FormerNote): boolean =>
    dataset.manifest !== undefined &&
    !Object.hasOwn(dataset.manifest.files, path) &&
    (sha256 ?? corpus.find(path)) !== undefined;
  const earlier = former.filter((old) => !isLater(old));
  const { successors, guessed } = followNotes(earlier, notes, corpus);
  const unmoved = earlier.filter(({ path }) => successors.has(path) && successors.get(path) === corpus.find(path));
  for (const later of former.filter(isLater)) {
    const inPlace = corpus.find(later.path);
    const followed = inPlace ? undefined : followNotes([...unmoved, later], notes, corpus);
    const path = inPlace ?? followed?.successors.get(later.path);
    if (path !== undefined) successors.set(later.path, path);
    if (followed?.guessed.has(later.path)) guessed.add(later.path);
  }
  const present = new Set(notes.map(({ path }) => path));
  const lost = new Map<string, string>();
  const replaced = new Map<string, string>();
  for (const { path, sha256 } of former.filter((old) => !successors.has(old.path))) {
    if (sha256 && present.has(corpus.find(path) ?? ""))
      replaced.set(path, `${path} (replaced ${sha256.slice(0, TAG_LENGTH)})`);
    lost.set(path, replaced.get(path) ?? path);
  }
  const follow: Follow = (written) => {
    const path = findFormer(written) ?? "";
    return successors.get(path) ?? replaced.get(path);
  };
  return { follow, successors, isGuessed: (written) => guessed.has(findFormer(written) ?? ""), lost };
}

/**
 * Makes the check that a record's paths still hold the notes that it labels, and not others that were moved there.
 * Such a record may fit its files in every other way. Only a manifest can tell.
 */
export function createReplacementCheck<Rec>(
  dataset: Dataset<Rec>,
  corpus: Corpus,
): (record: Rec) => Problem | undefined {
  const rules = dataset.task.records.repair;
  if (!rules || !dataset.manifest) return () => undefined;
  const listed = new Map(listManifestNotes(dataset).map((old) => [old.path, old]));
  const findListed = createPathFinder([...listed.keys()]);
  const listedHashes = new Set([...listed.values()].map(({ sha256 }) => sha256));
  const keepsMostLines = createMostLinesTest([...listed.values()]);
  const whereabouts = lazy(() => findWhereabouts(dataset, rules, listIdentities(corpus, []), corpus));

  const isReplaced = memoize((written: string): boolean => {
    const [path, old] = [corpus.find(written), listed.get(findListed(written) ?? "")];
    if (path === undefined || !old) return false;
    const hash = corpus.read(path).stamp?.sha256;
    // An ordinary edit shows in the one note. Only the rest is worth reading the whole corpus for.
    if (hash === old.sha256 || (!listedHashes.has(hash) && keepsMostLines(old, textOf(corpus, path)))) return false;
    return whereabouts().follow(written) !== path;
  });
  return (record) => {
    const mention = rules.listMentions(record).find(({ path }) => isReplaced(path));
    return mention && { code: "missing-file", message: `${mention.path} holds another note than the one labelled` };
  };
}

function listManifestNotes({ manifest }: Pick<Dataset, "manifest">): FormerNote[] {
  return Object.entries(manifest?.files ?? {}).map(([path, entry]) => Object.assign({}, entry, { path }));
}

/** The manifest's notes, and those that only the records name. */
function listFormerNotes<Rec>(dataset: Dataset<Rec>, rules: RepairRules<Rec>): FormerNote[] {
  const listed = listManifestNotes(dataset);
  const findListed = createPathFinder(listed.map(({ path }) => path));
  const others = new Map<string, FormerNote>();
  for (const { record } of dataset.entries) {
    for (const { path: written, title, sha256, lines } of rules.listMentions(record)) {
      if (findListed(written) !== undefined) continue;
      const path = toNfc(normalizeWrittenPath(written));
      const known = others.get(path);
      others.set(path, {
        path,
        title: known?.title ?? title,
        sha256: known?.sha256 ?? sha256,
        lines: known?.lines ?? lines,
      });
    }
  }
  return [...listed, ...others.values()];
}
