// Who made each record of the dataset that is updated: the generator, or a person.
import { indexMarks, markOf } from "../../../datasets/marks.ts";
import { memoize } from "../../../io/collections.ts";
import type { QueryRecord } from "../../../tasks/search/records.ts";
import { type Previous, recordedSettingsOf } from "./previous.ts";

/** An `accepted` record is as it was generated, but a person has looked at it. */
export type Author = "generator" | "accepted" | "edited" | "own";

export interface Authorship {
  of(record: QueryRecord): Author;
  /** Whether a record that the dataset lacks was generated before, and so has been deleted. */
  wasGenerated(record: QueryRecord): boolean;
}

/** What is known for certain. It is `undefined` for a dataset that was edited and has no marks, as the first release's. */
export function readAuthorship({ manifest, sha256 }: Previous): Authorship | undefined {
  if (!manifest) return undefined;
  if (!recordedSettingsOf(manifest)) return { of: () => "own", wasGenerated: () => false };
  const isUntouched = manifest.dataset_sha256 === sha256 && !manifest.imported && !manifest.edited;
  if (isUntouched) return { of: () => "generator", wasGenerated: () => false };

  const entries = Object.values(manifest.files);
  if (entries.every(({ queries }) => queries === undefined)) return undefined;
  const marks = indexMarks(entries);
  return {
    of: memoize((record: QueryRecord): Author => {
      const mark = marks.get(record.id);
      if (mark === undefined) return "own";
      return mark === markOf(record) ? authorOfUnedited(record) : "edited";
    }),
    wasGenerated: ({ id }) => marks.has(id),
  };
}

export function authorOfUnedited({ reviewed }: QueryRecord): Author {
  return reviewed ? "accepted" : "generator";
}
