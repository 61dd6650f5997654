// A repair is the usual way out of a stale dataset. Where the folder is the likelier cause, it would do harm or nothing.
import type { Corpus, CorpusOptions } from "../corpus/corpus.ts";
import { createPathFinder } from "../corpus/find-path.ts";
import { absolutePath } from "../io/paths.ts";
import { joinCommand } from "../systems/command-line.ts";
import type { LabelFault } from "../tasks/task.ts";
import type { CorpusPlace } from "./labels.ts";
import { readMarker } from "./masked-copy.ts";
import type { Dataset } from "./read-dataset.ts";
import { isUnchanged } from "./unchanged.ts";

interface Staleness {
  dataset: Dataset;
  place: CorpusPlace;
  corpus: Corpus;
  /** Of the first stale record. */
  fault: LabelFault;
  isAllStale: boolean;
}

export function adviseOnStale(staleness: Staleness, options: CorpusOptions): string {
  const { dataset, place, isAllStale } = staleness;
  const { type, folder } = place;
  if (!dataset.task.records.repair)
    return `Check --${type.option}, or run ${dataset.task.generator} again${isAllStale ? "" : ", or pass --skip-stale"}.`;
  const fix = `\`gigamind eval validate --fix ${joinCommand(["--dataset", dataset.file, `--${type.option}`, folder])}\``;
  const skip = isAllStale ? "" : ", or pass --skip-stale";
  const cause = suspectTool(staleness) ?? suspectFolder(staleness, options);
  if (cause) return `${cause} Otherwise repair the dataset with ${fix}${skip}.`;
  return isAllStale
    ? `Every record is stale. Is ${folder} the right folder? If so, run ${fix}.`
    : `The dataset is stale. Repair it with ${fix}${skip}.`;
}

/** Git or a formatter may have moved the labels, in files that nobody meant to change. */
function suspectTool({ dataset, place, corpus, fault }: Staleness): string | undefined {
  const { staleIn: path } = fault;
  if (path === undefined) return undefined;
  const files = dataset.manifest?.files ?? {};
  const labelledHash = files[createPathFinder(Object.keys(files))(path) ?? ""]?.sha256;
  if (labelledHash === undefined || labelledHash === corpus.read(path).stamp?.sha256) return undefined;
  if (isUnchanged(absolutePath(corpus.root, path), [labelledHash]))
    return "It has other line ends than when it was labelled. If git has made them CRLF, commit `* text=auto eol=lf` in .gitattributes, and clone again.";
  if (dataset.manifest?.copy_sha256 === undefined || !readMarker(place.folder)) return undefined;
  return `${path} was edited in this copy. To undo that, run the generator again with ${canUpdate(dataset, place) ? "--update --force" : "--force"}.`;
}

function suspectFolder({ dataset, place, fault }: Staleness, { exclude = [] }: CorpusOptions): string | undefined {
  const { file, manifest } = dataset;
  const isMissing = fault.code === "missing-file";
  const added = exclude.filter((pattern) => !manifest?.options.exclude?.includes(pattern));
  if (isMissing && added.length > 0)
    return `This run excludes ${added.join(" and ")}. If that hides the file, make ${file} with the same --exclude.`;
  if (!readMarker(place.folder)) return undefined;
  if (manifest?.copy_sha256 === undefined)
    return `${place.folder} is a masked copy. If ${file} was labelled on the original files, pass those.`;
  return isMissing && canUpdate(dataset, place)
    ? "If the note is newer than this copy, run generate-queries --update."
    : undefined;
}

/** Only the generator of queries for notes has `--update`. */
function canUpdate({ manifest, task }: Dataset, { type }: CorpusPlace): boolean {
  return manifest?.options.kinds !== undefined && task.otherGenerators?.[type.option] === undefined;
}
