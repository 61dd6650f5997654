// A result remembers which documents there were, in four bytes each, so that a later run can tell which are new.
import type { Corpus } from "../corpus/corpus.ts";
import { fnv } from "../io/hash.ts";
import type { Pair } from "../tasks/results.ts";
import { toNfc } from "../text/fold.ts";
import type { Result } from "./result.ts";

const HASH_BYTES = 4;

export function hashPaths(corpus: Corpus): Pick<Result, "path_hashes" | "other_path_hashes"> {
  const others = corpus.otherFiles?.();
  return {
    path_hashes: packPathHashes(corpus.paths()),
    ...(others && { other_path_hashes: packPathHashes(others) }),
  };
}

/** Gives a test of whether a file has come since the baseline. Where one of the runs doesn't say, none has. */
export function createNewFileTest({ baseline, candidate }: Pair<Result>): (path: string) => boolean {
  const tests = (["path_hashes", "other_path_hashes"] as const).flatMap((key) => {
    const [before, after] = [baseline[key], candidate[key]];
    return before === undefined || after === undefined || before === after
      ? []
      : { wasThere: unpackPathHashes(before), isThere: unpackPathHashes(after) };
  });
  return (path) => tests.some(({ wasThere, isThere }) => isThere(path) && !wasThere(path));
}

function packPathHashes(paths: readonly string[]): string {
  const bytes = Buffer.alloc(paths.length * HASH_BYTES);
  for (const [index, hash] of Int32Array.from(paths, hashOf).sort().entries())
    bytes.writeInt32BE(hash, index * HASH_BYTES);
  return bytes.toString("base64");
}

/** Gives a test of whether a path is among those that were packed. */
export function unpackPathHashes(packed: string): (path: string) => boolean {
  const bytes = Buffer.from(packed, "base64");
  const hashes = new Set<number>();
  for (let at = 0; at + HASH_BYTES <= bytes.length; at += HASH_BYTES) hashes.add(bytes.readInt32BE(at));
  return (path) => hashes.has(hashOf(path));
}

/** `false` too if one of the runs doesn't say which files it had. */
export function haveOtherPaths({ baseline, candidate }: Pair<Result>): boolean {
  const [before, after] = [baseline.path_hashes, candidate.path_hashes];
  return before !== undefined && after !== undefined && before !== after;
}

function hashOf(path: string): number {
  return fnv(toNfc(path));
}
