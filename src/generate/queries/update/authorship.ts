// Who made each record of the dataset that is updated: the generator, or a person.
import type { Manifest } from "../../../datasets/manifest.ts";
import { indexMarks, markOf } from "../../../datasets/marks.ts";
import type { QueryRecord } from "../../../tasks/search/records.ts";
import { recordedSettingsOf } from "./recorded-options.ts";

/** An `accepted` record is as it was generated, but a person has looked at it. */
export type Author = "generator" | "accepted" | "edited" | "own";

export interface Authorship {
  of(record: QueryRecord): Author;
  /** Whether a record that the dataset lacks was generated before, and so has been deleted. */
  wasGenerated(record: QueryRecord): boolean;
}

export interface KnownAuthorship extends Authorship {
  /** Must be shown each record of the dataset once, before anything else is asked. */
  learn(record: QueryRecord): Author;
}

/** What a manifest tells for certain of the dataset with this hash, if anything. */
export function readAuthorship(manifest: Manifest | undefined, sha256: string): KnownAuthorship | undefined {
  if (!manifest) return undefined;
  if (!recordedSettingsOf(manifest)) return allBy("own");
  if (manifest.dataset_sha256 === sha256 && !manifest.imported && !manifest.edited) return allBy("generator");
  const entries = Object.values(manifest.files);
  return entries.some(({ queries }) => queries !== undefined) ? byMarks(indexMarks(entries)) : undefined;
}

function allBy(author: Author): KnownAuthorship {
  return { learn: () => author, of: () => author, wasGenerated: () => false };
}

/** Each record takes its mark away, so those that are left are of deleted ones. */
function byMarks(marks: Map<string, string>): KnownAuthorship {
  const people = new Map<string, Author>();
  return {
    learn(record): Author {
      const mark = marks.get(record.id);
      marks.delete(record.id);
      const author = mark === undefined ? "own" : mark === markOf(record) ? authorOfUnedited(record) : "edited";
      if (author !== "generator") people.set(record.id, author);
      return author;
    },
    of: ({ id }) => people.get(id) ?? "generator",
    wasGenerated: ({ id }) => marks.has(id),
  };
}

export function authorOfUnedited({ reviewed }: QueryRecord): Author {
  return reviewed ? "accepted" : "generator";
}
