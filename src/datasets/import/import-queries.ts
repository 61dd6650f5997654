import { GigamindError } from "../../io/errors.ts";
import { protectingInputs } from "../../io/inputs.ts";
import { checkPath } from "../../io/option-schemas.ts";
import { isFolder } from "../../io/paths.ts";
import type { ImportOptions, ImportSummary } from "./options.ts";

/** Makes a search dataset of people's questions, or adds them to one. A question without a clear answer is kept unlabelled. */
export function importQueries(options: ImportOptions): Promise<ImportSummary> {
  return protectingInputs(async () => {
    checkPath("--out", options.out);
    if (isFolder(checkPath("FILE", options.file)))
      return (await import("./beir/import-collection.ts")).importCollection(options);
    if (options.outNotes !== undefined || options.split !== undefined) {
      throw new GigamindError(
        `--out-notes and --split are for the folder of a BEIR or MTEB collection, and ${options.file} is no folder.`,
      );
    }
    return (await import("./import-file.ts")).importFile(options);
  });
}
