// The dataset that `--update` starts from, and the options that it was made with.
import { existsSync, statSync } from "node:fs";
import * as z from "zod";
import { markdownVault } from "../../../corpus/vault.ts";
import { recoverDataset } from "../../../datasets/journal.ts";
import { corpusTypesOf } from "../../../datasets/labels.ts";
import { type Manifest, manifestPathOf } from "../../../datasets/manifest.ts";
import { type Dataset, readDataset } from "../../../datasets/read-dataset.ts";
import { GigamindError } from "../../../io/errors.ts";
import { refuseFaults } from "../../../io/findings.ts";
import { checkPath } from "../../../io/option-schemas.ts";
import { KINDS } from "../../../kinds/registry.ts";
import { openVault, type Vault } from "../../../notes/vault.ts";
import { search } from "../../../tasks/search/index.ts";
import type { QueryRecord } from "../../../tasks/search/records.ts";
import { defaultMaxPerNote, type GenerateQueriesOptions } from "../options.ts";

export type Previous = Dataset<QueryRecord>;

/** What `describeQuerySettings` wrote. The values are checked as any option is. */
const recordedSchema = z.object({
  seed: z.number(),
  kinds: z.array(z.string()),
  max_per_note: z.number(),
  min_heading_length: z.number().optional(),
  span: z.string().optional(),
  wording: z.string().optional(),
  model: z.string().optional(),
  max_questions: z.number().optional(),
  shared_topics: z.string().optional(),
  skip: z.array(z.string()).optional(),
  locale: z.string().optional(),
  locale_file_sha256: z.string().optional(),
});

type RecordedSettings = z.infer<typeof recordedSchema>;

export async function readPrevious({ out, dryRun }: GenerateQueriesOptions): Promise<Previous | undefined> {
  if (!dryRun) await recoverDataset(checkPath("--out", out));
  const stats = statSync(checkPath("--out", out), { throwIfNoEntry: false });
  // With its manifest, an empty file is a dataset of which every query was deleted.
  if (!stats?.isFile() || (stats.size === 0 && !existsSync(manifestPathOf(out)))) return undefined;
  const dataset = readDataset(out, search);
  if (dataset.task !== search || !corpusTypesOf(dataset).includes(markdownVault)) {
    throw new GigamindError(`${out} holds no search queries for notes, so it can't be updated. Name another file.`);
  }
  refuseFaults(dataset.faults, "Mend the dataset before you update it. `gigamind eval validate` lists every fault.");
  return dataset as Previous;
}

/** `undefined` if no query of the dataset is known to be generated, as after an import. */
export function recordedSettingsOf(manifest: Manifest | undefined): RecordedSettings | undefined {
  return recordedSchema.safeParse(manifest?.options).data;
}

/** The options, with the dataset's own for those that are left out. */
export function recallOptions(given: GenerateQueriesOptions, { file, manifest }: Previous): GenerateQueriesOptions {
  const reading = {
    exclude: given.exclude?.length ? given.exclude : manifest?.options.exclude,
    followSymlinks: given.followSymlinks ?? manifest?.options.follow_symlinks,
  };
  const recorded = recordedSettingsOf(manifest);
  if (!recorded) return { ...given, ...reading };
  refuseOtherSetup(given, recorded, file);

  const hadCopy = manifest?.copy_sha256 !== undefined;
  const needCopy = given.outNotes === undefined || hadCopy ? [] : KINDS.filter(({ cutting }) => cutting);
  const recalled = {
    seed: recorded.seed,
    kinds: [...recorded.kinds, ...needCopy.map(({ name }) => name)],
    // The default goes by the number of kinds, which may change.
    maxPerNote: recorded.max_per_note === defaultMaxPerNote(recorded.kinds) ? undefined : recorded.max_per_note,
    minHeadingLength: recorded.min_heading_length,
    span: recorded.span,
    wording: recorded.wording,
    model: recorded.model,
    maxQuestions: recorded.max_questions,
    sharedTopics: recorded.shared_topics,
    skip: recorded.skip,
    locale: recorded.locale,
  };
  const leftOut = Object.entries(recalled).filter(([name]) => Reflect.get(given, name) === undefined);
  return { ...given, ...Object.fromEntries(leftOut), ...reading };
}

/** What a manifest can't give back, since it holds no paths, and what would give every record another id. */
function refuseOtherSetup(given: GenerateQueriesOptions, recorded: RecordedSettings, file: string): void {
  if ((given.seed ?? recorded.seed) !== recorded.seed) {
    throw new GigamindError(
      `${file} was made with --seed ${recorded.seed}, and another seed would give every query a new id.\nLeave out --seed, or write a new dataset.`,
    );
  }
  if (recorded.locale_file_sha256 !== undefined && given.localeFile === undefined) {
    throw new GigamindError(`${file} was made with a --locale-file. Pass it again.`);
  }
  const cutter = KINDS.find(({ name, cutting }) => cutting && recorded.kinds.includes(name));
  if (cutter && given.outNotes === undefined && given.kinds === undefined) {
    throw new GigamindError(
      `${file} asks ${cutter.heldOut} that a copy of the notes lacks. Pass its --out-notes again.`,
    );
  }
}

/** The dialect and the source of titles stay, since ids depend on titles. A site's settings are read anew. */
export function reopenVault(options: GenerateQueriesOptions, { manifest }: Previous): Vault {
  const { dialect, titles = "name" } = manifest?.options ?? {};
  const detected = openVault(options);
  if (dialect === undefined || (options.dialect ?? dialect) !== dialect) return detected;
  const vault = detected.dialect.name === dialect ? detected : openVault({ ...options, dialect });
  return options.titles === undefined ? { ...vault, titles } : vault;
}
