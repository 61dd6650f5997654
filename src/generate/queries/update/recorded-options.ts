// The options that a dataset was made with, which `--update` takes up again.
import * as z from "zod";
import type { Manifest } from "../../../datasets/manifest.ts";
import type { Dataset } from "../../../datasets/read-dataset.ts";
import { groupBy } from "../../../io/collections.ts";
import { GigamindError } from "../../../io/errors.ts";
import { KINDS, type KindName } from "../../../kinds/registry.ts";
import { openVault, type Vault } from "../../../notes/vault.ts";
import type { QueryRecord } from "../../../tasks/search/records.ts";
import { defaultMaxPerNote, type GenerateQueriesOptions } from "../options.ts";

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

/** `undefined` if no query of the dataset is known to be generated, as after an import. */
export function recordedSettingsOf(manifest: Manifest | undefined): RecordedSettings | undefined {
  return recordedSchema.safeParse(manifest?.options).data;
}

/** The options, with the dataset's own for those that are left out. */
export function recallOptions(
  given: GenerateQueriesOptions,
  { file, manifest, entries }: Dataset<QueryRecord>,
): GenerateQueriesOptions {
  if (!manifest)
    return guessOptions(
      given,
      entries.map(({ record }) => record),
      file,
    );
  const reading = {
    exclude: given.exclude?.length ? given.exclude : manifest.options.exclude,
    followSymlinks: given.followSymlinks ?? manifest.options.follow_symlinks,
  };
  const recorded = recordedSettingsOf(manifest);
  if (!recorded) return { ...given, ...reading };
  refuseOtherSetup(given, recorded, file);

  const hadCopy = manifest.copy_sha256 !== undefined;
  const recalled = {
    seed: recorded.seed,
    kinds: hadCopy ? recorded.kinds : [...recorded.kinds, ...kindsAddedByCopy(given)],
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

/** A first `--out-notes` asks for the kinds that need a copy. */
function kindsAddedByCopy({ outNotes }: GenerateQueriesOptions): KindName[] {
  return outNotes === undefined ? [] : KINDS.filter(({ cutting }) => cutting).map(({ name }) => name);
}

/** Without a manifest, the records still show their kinds, and how many a note was allowed. */
function guessOptions(
  given: GenerateQueriesOptions,
  records: readonly QueryRecord[],
  file: string,
): GenerateQueriesOptions {
  const found = KINDS.filter(({ name, writing }) => !writing && records.some(({ kind }) => kind === name));
  if (given.kinds !== undefined || found.length === 0) return given;
  const kinds = [...new Set([...found.map(({ name }) => name), ...kindsAddedByCopy(given)])];
  refuseMissingCopy(given, kinds, file);
  const generated = records.filter(({ kind }) => kinds.some((name) => name === kind));
  const byNote = [...groupBy(generated, ({ expected_notes }) => expected_notes[0]).values()];
  const most = byNote.reduce((limit, { length }) => Math.max(limit, length), defaultMaxPerNote(kinds));
  return { ...given, kinds, maxPerNote: given.maxPerNote ?? most };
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
  refuseMissingCopy(given, recorded.kinds, file);
}

function refuseMissingCopy(given: GenerateQueriesOptions, kinds: readonly string[], file: string): void {
  const cutter = KINDS.find(({ name, cutting }) => cutting && kinds.includes(name));
  if (cutter && given.outNotes === undefined && given.kinds === undefined) {
    throw new GigamindError(
      `${file} asks ${cutter.heldOut} that a copy of the notes lacks. Pass its --out-notes again.`,
    );
  }
}

/** The dialect and the source of titles stay, since ids depend on titles. A site's settings are read anew. */
export function reopenVault(options: GenerateQueriesOptions, { manifest }: Dataset): Vault {
  const { dialect, titles = "name" } = manifest?.options ?? {};
  if (dialect === undefined || (options.dialect ?? dialect) !== dialect) return openVault(options);
  // A site's banner is looked for only where headings may be titles.
  const asked = { ...options, titles: options.titles ?? (titles === "name" ? undefined : "heading") };
  const detected = openVault(asked);
  const vault = detected.dialect.name === dialect ? detected : openVault({ ...asked, dialect });
  return options.titles === undefined ? { ...vault, titles } : vault;
}
