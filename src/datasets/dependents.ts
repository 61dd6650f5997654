import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { firstOfEach } from "../io/collections.ts";
import { isObject } from "../io/json-values.ts";
import { compareText, isFolder, resolveRealPath } from "../io/paths.ts";
import type { Warning } from "../io/warnings.ts";
import { MANIFEST_ENDING, manifestPathOf, readManifestHead } from "./manifest.ts";
import { readMarker } from "./masked-copy.ts";

/** Warns of each dataset whose copy is being replaced by another's. Those beside it, or beside `dataset`, are found. */
export function warnOfDependents(copy: string, newHash: string, dataset: string): Warning[] {
  const oldHash = readMarker(copy)?.copy_sha256;
  // Two datasets may have copies that are alike, each in a folder of its own.
  if (oldHash === undefined || oldHash === newHash || copyHashOf(dataset) === oldHash) return [];
  const message = `needs the earlier copy in ${copy}, which this run replaces. Make it again, with a folder of its own`;
  return firstOfEach([dataset, copy].map(path.dirname).filter(isFolder), resolveRealPath)
    .flatMap(listDatasets)
    .filter((other) => copyHashOf(other) === oldHash)
    .map((file) => ({ code: "replaced-copy", file, message }));
}

function listDatasets(folder: string): string[] {
  return readdirSync(folder)
    .sort(compareText)
    .filter((name) => name.endsWith(MANIFEST_ENDING))
    .map((name) => path.join(folder, name.slice(0, -MANIFEST_ENDING.length)))
    .filter((file) => !file.endsWith(".bak") && existsSync(file));
}

function copyHashOf(dataset: string): unknown {
  const head = readManifestHead(manifestPathOf(dataset));
  return isObject(head) ? head.copy_sha256 : undefined;
}
