// A repair is the usual way out of a stale dataset. Where the folder is the likelier cause, it would do harm or nothing.
import type { CorpusOptions } from "../corpus/corpus.ts";
import { OTHER_LINE_ENDS } from "../corpus/spans.ts";
import type { Problem } from "../io/warnings.ts";
import { joinCommand } from "../systems/command-line.ts";
import type { CorpusPlace } from "./labels.ts";
import { findEdits, readMarker } from "./masked-copy.ts";
import type { Dataset } from "./read-dataset.ts";

interface Staleness {
  dataset: Dataset;
  place: CorpusPlace;
  /** Of the first stale record. */
  fault: Problem;
  isAllStale: boolean;
}

export function adviseOnStale(staleness: Staleness, options: CorpusOptions): string {
  const { dataset, place, isAllStale } = staleness;
  const { type, folder } = place;
  if (!dataset.task.records.repair)
    return `Check --${type.option}, or run ${dataset.task.generator} again${isAllStale ? "" : ", or pass --skip-stale"}.`;
  const fix = `\`gigamind eval validate --fix ${joinCommand(["--dataset", dataset.file, `--${type.option}`, folder])}\``;
  const skip = isAllStale ? "" : ", or pass --skip-stale";
  const cause = suspectFolder(staleness, options);
  if (cause) return `${cause} Otherwise repair the dataset with ${fix}${skip}.`;
  return isAllStale
    ? `Every record is stale. Is ${folder} the right folder? If so, run ${fix}.`
    : `The dataset is stale. Repair it with ${fix}${skip}.`;
}

function suspectFolder({ dataset, place, fault }: Staleness, { exclude = [] }: CorpusOptions): string | undefined {
  const { file, manifest } = dataset;
  if (fault.message.endsWith(OTHER_LINE_ENDS))
    return "If git converts them, add `* text=auto eol=lf` to .gitattributes, and check the files out anew.";
  const isMissing = fault.code === "missing-file";
  const added = exclude.filter((pattern) => !manifest?.options.exclude?.includes(pattern));
  if (isMissing && added.length > 0)
    return `This run excludes ${added.join(" and ")}. If that hides the file, make ${file} with the same --exclude.`;
  if (!readMarker(place.folder)) return undefined;
  if (manifest?.copy_sha256 === undefined)
    return `${place.folder} is a masked copy. If ${file} was labelled on the original files, pass those.`;
  const edits = fault.code === "stale-range" ? findEdits(place.folder) : [];
  const edit = edits.find((one) => fault.message.startsWith(`${one.file} at `));
  if (edit) return `${edit.file} was ${edit.change} in this copy. To undo that, generate the copy again with --force.`;
  const canUpdate = manifest.options.kinds !== undefined;
  return isMissing && canUpdate ? "If the note is newer than this copy, run generate-queries --update." : undefined;
}
