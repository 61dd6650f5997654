// A result remembers which files there were, in four bytes each, so that a later run can tell which are new.
import type { Corpus } from "../corpus/corpus.ts";
import { fnv } from "../io/hash.ts";
import type { Pair } from "../tasks/results.ts";
import { toNfc } from "../text/fold.ts";
import type { Result } from "./result.ts";

const HASH_BYTES = 4;

type PathHashes = Pick<Result, "path_hashes" | "other_path_hashes">;
type PathTest = (path: string) => boolean;

export function hashPaths(corpus: Corpus): PathHashes {
  const others = corpus.otherFiles?.();
  return { path_hashes: pack(corpus.paths()), ...(others && { other_path_hashes: pack(others) }) };
}

/** Gives a test of whether a path is among a run's documents. */
export function createDocumentTest({ path_hashes }: PathHashes): PathTest {
  const hashes = unpack(path_hashes);
  return (path) => hashes.has(hashOf(path));
}

/** Gives a test of whether a file has come since the baseline. There is none if no file has, or one of the runs doesn't say. */
export function createNewFileTest({ baseline, candidate }: Pair<PathHashes>): PathTest | undefined {
  const added = (key: keyof PathHashes): number[] => listAdded(baseline[key], candidate[key]);
  // No query asks for the other files, so nothing tells one that has moved from a new one.
  const mayHaveMoved = listAdded(candidate.other_path_hashes, baseline.other_path_hashes).length > 0;
  const hashes = new Set([...added("path_hashes"), ...(mayHaveMoved ? [] : added("other_path_hashes"))]);
  return hashes.size === 0 ? undefined : (path) => hashes.has(hashOf(path));
}

/** `false` too if one of the runs doesn't say which files it had. */
export function haveOtherPaths({ baseline, candidate }: Pair<Result>): boolean {
  const [before, after] = [baseline.path_hashes, candidate.path_hashes];
  return before !== undefined && after !== undefined && before !== after;
}

function listAdded(before: string | undefined, after: string | undefined): number[] {
  if (before === undefined || before === after) return [];
  const old = unpack(before);
  return [...unpack(after)].filter((hash) => !old.has(hash));
}

function pack(paths: readonly string[]): string {
  const bytes = Buffer.alloc(paths.length * HASH_BYTES);
  for (const [index, hash] of Int32Array.from(paths, hashOf).sort().entries())
    bytes.writeInt32BE(hash, index * HASH_BYTES);
  return bytes.toString("base64");
}

function unpack(packed = ""): Set<number> {
  const bytes = Buffer.from(packed, "base64");
  const hashes = new Set<number>();
  for (let at = 0; at + HASH_BYTES <= bytes.length; at += HASH_BYTES) hashes.add(bytes.readInt32BE(at));
  return hashes;
}

function hashOf(path: string): number {
  return fnv(toNfc(path));
}
