// A note that was made or moved after the manifest was written can still be labelled, and then be renamed. So until a
// repair or an update has put it in the manifest, the record itself keeps what tells that note again.
import type { Documents } from "../../corpus/corpus.ts";
import { createPathFinder } from "../../corpus/find-path.ts";
import { DEFAULT_DIALECT } from "../../notes/dialects/registry.ts";
import { sampleLineHashes } from "../../notes/line-hashes.ts";
import { readMetadata } from "../../notes/metadata/read-metadata.ts";
import type { QueryRecord } from "../../tasks/search/records.ts";

/** Makes the function that brings a record's `unlisted_notes` up to date. `listed` are the manifest's paths. */
export function createUnlistedNoter(
  listed: readonly string[],
  corpus: Documents,
): (record: QueryRecord) => QueryRecord {
  const findListed = createPathFinder(listed);
  function identify(written: string): NonNullable<QueryRecord["unlisted_notes"]>[string] | undefined {
    const path = corpus.find(written);
    const read = path === undefined ? undefined : corpus.read(path);
    if (!read || "problem" in read) return undefined;
    const { bodyStart } = readMetadata(read.text, DEFAULT_DIALECT);
    return { sha256: read.stamp.sha256, lines: sampleLineHashes(read.text, bodyStart) };
  }
  return (record) => {
    const entries = record.expected_notes.flatMap((written) => {
      const identity = findListed(written) === undefined && (record.unlisted_notes?.[written] ?? identify(written));
      return identity ? [[written, identity] as const] : [];
    });
    return { ...record, unlisted_notes: entries.length > 0 ? Object.fromEntries(entries) : undefined };
  };
}
