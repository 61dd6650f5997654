import * as z from "zod";
import { GigamindError } from "../../io/errors.ts";
import { sha256 } from "../../io/hash.ts";
import {
  choiceOption,
  choicesOption,
  countOption,
  numberOption,
  readOption,
  readOptions,
  seedOption,
} from "../../io/option-schemas.ts";
import type { RunOptions, WriteOptions } from "../../io/options.ts";
import type { KindSettings, QueryKind } from "../../kinds/kind.ts";
import { KIND_NAMES, KINDS, type KindName } from "../../kinds/registry.ts";
import type { VaultOptions } from "../../notes/vault.ts";
import { readLocaleFile } from "../../text/locale-file.ts";
import { type AddedLocale, localesWith } from "../../text/locales.ts";
import { type ModelOptions, type ModelSettings, resolveModelSettings } from "./model-options.ts";

export const QUERY_TAGS = ["qualified", "empty-note", "date-title", "id-title"] as const;
const DEFAULT_MAX_PER_NOTE = 3;

export type QueryTag = (typeof QUERY_TAGS)[number];

export interface GenerateQueriesOptions extends VaultOptions, RunOptions, WriteOptions, ModelOptions {
  /** The dataset file to write. */
  out: string;
  /** The folder for a copy of the vault without the sentences that are asked. The kind `sentence` needs it. */
  outNotes?: string;
  /** Brings `out` up to date and keeps a person's work in it. Options that are left out stay as the dataset has them. */
  update?: boolean;
  /** With `update`, keeps the drawn queries that still fit, so that they pair with a stored baseline. */
  keepQueries?: boolean;
  /** Defaults to titles. With an `outNotes`, both that default and `all` include `sentence`. Neither has `question`. */
  kinds?: readonly (KindName | "all")[] | "all";
  /** Adds `heading` to the kinds. */
  includeHeaders?: boolean;
  /** Defaults to 3, or to the number of kinds if that is larger. */
  maxPerNote?: number;
  /** In code points. Defaults to 3. */
  minHeadingLength?: number;
  /** What a heading query's span covers. Defaults to `heading`. */
  span?: "heading" | "section";
  /** Of title and heading queries. `bare` is the topic alone, and `mixed` tags each record. Defaults to `question`. */
  wording?: "question" | "bare" | "mixed";
  /** `keep` leaves queries with several answers as they are. Defaults to `qualify`. */
  sharedTopics?: "qualify" | "keep";
  /** Leaves out the records with these tags. */
  skip?: readonly QueryTag[];
  /** A language, or `auto` (the default) to choose note by note. */
  locale?: string;
  localeFile?: string;
  /** Defaults to 42. */
  seed?: number;
}

export interface QuerySettings extends KindSettings {
  kinds: QueryKind[];
  maxPerNote: number;
  skip: QueryTag[];
  locale: string;
  addedLocale: AddedLocale | undefined;
  seed: number;
  /** Only where a kind needs one. */
  model: ModelSettings | undefined;
}

const optionsSchema = z.object({
  maxPerNote: countOption.optional(),
  minHeadingLength: numberOption({ min: 0, whole: true }).default(3),
  span: choiceOption(["heading", "section"]).default("heading"),
  wording: choiceOption(["question", "bare", "mixed"]).default("question"),
  sharedTopics: choiceOption(["qualify", "keep"]).default("qualify"),
  skip: choicesOption(QUERY_TAGS).default([]),
  seed: seedOption,
});

export function resolveQuerySettings(options: GenerateQueriesOptions): QuerySettings {
  if (options.keepQueries && !options.update)
    throw new GigamindError("--keep-queries keeps queries of the dataset that is updated, so it needs --update.");
  const kinds = chooseKinds(options);
  const { maxPerNote = defaultMaxPerNote(kinds), ...rest } = readOptions(optionsSchema, options);
  const addedLocale = options.localeFile === undefined ? undefined : readLocaleFile(options.localeFile);
  const localeOption = choiceOption(["auto", ...localesWith(addedLocale).keys()]).default("auto");
  const locale = readOption("--locale", localeOption, options.locale?.toLowerCase());
  return { ...rest, kinds, maxPerNote, locale, addedLocale, model: resolveModelSettings(options, kinds) };
}

export function defaultMaxPerNote(kinds: readonly unknown[]): number {
  return Math.max(DEFAULT_MAX_PER_NOTE, kinds.length);
}

function chooseKinds(options: GenerateQueriesOptions): QueryKind[] {
  const possible = KINDS.filter(({ cutting }) => options.outNotes !== undefined || !cutting);
  // Who asks for a copy and names no kinds wants the kind that needs one.
  const defaults = possible.filter(({ isDefault, cutting }) => isDefault || cutting).map(({ name }) => name);
  const all = possible.filter(({ writing }) => !writing).map(({ name }) => name);
  const listed = options.kinds === "all" ? all : (options.kinds ?? defaults);
  const asked = Array.isArray(listed) ? listed.flatMap((name) => (name === "all" ? all : name)) : listed;
  const named = readOption("--kinds", choicesOption(KIND_NAMES), asked);
  const kinds = KINDS.filter(({ name, addedBy }) => named.includes(name) || (addedBy && Reflect.get(options, addedBy)));
  if (kinds.length === 0) throw new GigamindError(`--kinds takes "all", or some of ${KIND_NAMES.join(", ")}.`);
  const impossible = kinds.find((kind) => !possible.includes(kind));
  if (impossible) {
    throw new GigamindError(
      `--kinds ${impossible.name} takes its queries out of a copy of the notes, so it needs a folder for that copy.\nAdd --out-notes, such as --out-notes eval/notes.`,
    );
  }
  return kinds;
}

/** The settings as the manifest records them. */
export function describeQuerySettings(settings: QuerySettings): Record<string, unknown> {
  return {
    seed: settings.seed,
    kinds: settings.kinds.map(({ name }) => name),
    max_per_note: settings.maxPerNote,
    min_heading_length: settings.minHeadingLength,
    span: settings.span,
    // Left out by default, so that a manifest from before the option keeps its bytes.
    wording: settings.wording === "question" ? undefined : settings.wording,
    model: settings.model?.model,
    max_questions: settings.model?.maxQuestions,
    shared_topics: settings.sharedTopics,
    skip: settings.skip,
    locale: settings.locale,
    locale_file_sha256: settings.addedLocale && sha256(JSON.stringify(settings.addedLocale)),
  };
}
