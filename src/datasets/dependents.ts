import { readdirSync } from "node:fs";
import path from "node:path";
import { isObject } from "../io/json-values.ts";
import { compareText, isFolder, resolveRealPath } from "../io/paths.ts";
import type { Warning } from "../io/warnings.ts";
import { manifestPathOf, readManifestHead } from "./manifest.ts";
import { readMarker } from "./masked-copy.ts";

const MANIFEST_ENDING = ".manifest.json";

/** Warns of each dataset that labels the copy which is being replaced. Those beside it, or beside `dataset`, are found. */
export function warnOfDependents(copy: string, newHash: string, dataset: string): Warning[] {
  const oldHash = readMarker(copy)?.copy_sha256;
  if (oldHash === undefined || oldHash === newHash) return [];
  const folders = new Map([copy, dataset].map((place) => [resolveRealPath(path.dirname(place)), path.dirname(place)]));
  const manifests = [...folders.values()].filter(isFolder).flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => name.endsWith(MANIFEST_ENDING) && !name.endsWith(`.bak${MANIFEST_ENDING}`))
      .map((name) => path.join(folder, name)),
  );
  return manifests
    .filter((file) => resolveRealPath(file) !== resolveRealPath(manifestPathOf(dataset)))
    .filter((file) => [readManifestHead(file)].some((head) => isObject(head) && head.copy_sha256 === oldHash))
    .sort(compareText)
    .map((file) => ({
      code: "replaced-copy",
      file: file.slice(0, -MANIFEST_ENDING.length),
      message: `needs the earlier copy in ${copy}, which this run replaces. Make it again, with a folder of its own`,
    }));
}
