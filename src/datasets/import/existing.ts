import { statSync } from "node:fs";
import { search } from "../../tasks/search/index.ts";
import type { QueryRecord } from "../../tasks/search/records.ts";
import { recoverDataset } from "../journal.ts";
import { type Dataset, loadDataset } from "../read-dataset.ts";
import type { ImportOptions } from "./options.ts";

/** The dataset that an import adds to, if there is one. */
export async function readExisting({ out, force, dryRun }: ImportOptions): Promise<Dataset<QueryRecord> | undefined> {
  if (!dryRun) await recoverDataset(out);
  const stats = statSync(out, { throwIfNoEntry: false });
  return force || !stats?.isFile() || stats.size === 0 ? undefined : loadDataset(out, [search]);
}
