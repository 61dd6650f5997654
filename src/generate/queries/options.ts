import { QUERY_KINDS } from "../../datasets/records.ts";
import { GigamindError } from "../../io/errors.ts";
import { sha256 } from "../../io/hash.ts";
import {
  checkChoice,
  checkChoices,
  checkCount,
  checkNumber,
  checkSeed,
  type RunOptions,
  type WriteOptions,
} from "../../io/options.ts";
import type { VaultOptions } from "../../notes/vault.ts";
import { readLocaleFile } from "../../text/locale-file.ts";
import { type AddedLocale, localesWith } from "../../text/locales.ts";

const QUERY_TAGS = ["qualified", "empty-note", "date-title"] as const;
const DEFAULT_MAX_PER_NOTE = 3;
const DEFAULT_MIN_HEADING_LENGTH = 3;

export type QueryKind = (typeof QUERY_KINDS)[number];
export type QueryTag = (typeof QUERY_TAGS)[number];

export interface GenerateQueriesOptions extends VaultOptions, RunOptions, WriteOptions {
  /** The dataset file to write. */
  out: string;
  /** Defaults to titles alone. */
  kinds?: readonly QueryKind[] | "all";
  /** Adds `heading` to the kinds. */
  includeHeaders?: boolean;
  /** Defaults to 3, or to the number of kinds if that is larger. */
  maxPerNote?: number;
  /** In code points. Defaults to 3. */
  minHeadingLength?: number;
  /** What a heading query's span covers. Defaults to `heading`. */
  span?: "heading" | "section";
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

export interface QuerySettings {
  kinds: QueryKind[];
  maxPerNote: number;
  minHeadingLength: number;
  span: "heading" | "section";
  sharedTopics: "qualify" | "keep";
  skip: QueryTag[];
  locale: string;
  addedLocale: AddedLocale | undefined;
  seed: number;
}

export function resolveQuerySettings(options: GenerateQueriesOptions): QuerySettings {
  const asked =
    options.kinds === "all" ? QUERY_KINDS : checkChoices("--kinds", options.kinds ?? ["title"], QUERY_KINDS);
  const kinds = QUERY_KINDS.filter((kind) => asked.includes(kind) || (kind === "heading" && options.includeHeaders));
  if (kinds.length === 0) throw new GigamindError(`--kinds takes "all", or some of ${QUERY_KINDS.join(", ")}.`);
  const addedLocale = options.localeFile === undefined ? undefined : readLocaleFile(options.localeFile);
  const minHeadingLength = options.minHeadingLength ?? DEFAULT_MIN_HEADING_LENGTH;
  return {
    kinds,
    maxPerNote: checkCount("--max-per-note", options.maxPerNote ?? Math.max(DEFAULT_MAX_PER_NOTE, kinds.length)),
    minHeadingLength: checkNumber("--min-heading-length", minHeadingLength, { min: 0, whole: true }),
    span: checkChoice("--span", options.span ?? "heading", ["heading", "section"]),
    sharedTopics: checkChoice("--shared-topics", options.sharedTopics ?? "qualify", ["qualify", "keep"]),
    skip: checkChoices("--skip", options.skip ?? [], QUERY_TAGS),
    locale: checkChoice("--locale", options.locale?.toLowerCase() ?? "auto", [
      "auto",
      ...localesWith(addedLocale).keys(),
    ]),
    addedLocale,
    seed: checkSeed(options.seed),
  };
}

/** The settings as the manifest records them. */
export function describeQuerySettings(settings: QuerySettings): Record<string, unknown> {
  return {
    seed: settings.seed,
    kinds: settings.kinds,
    max_per_note: settings.maxPerNote,
    min_heading_length: settings.minHeadingLength,
    span: settings.span,
    shared_topics: settings.sharedTopics,
    skip: settings.skip,
    locale: settings.locale,
    locale_file_sha256: settings.addedLocale && sha256(JSON.stringify(settings.addedLocale)),
  };
}
