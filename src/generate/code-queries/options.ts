import * as z from "zod";
import { DOCUMENTED_LANGUAGES } from "../../code/registry.ts";
import { choiceOption, countOption, jobsOption, readOptions, seedOption } from "../../io/option-schemas.ts";
import type { RunOptions, WriteOptions } from "../../io/options.ts";

export interface GenerateCodeQueriesOptions extends RunOptions, WriteOptions {
  /** A folder of source code. It is only ever read. */
  source: string;
  /** The folder for the copy without the doc comments that became queries. */
  outSource: string;
  /** The dataset file to write. */
  out: string;
  /** Takes queries from the files of one language. The others are copied as they are. */
  language?: string;
  /** Draws at most so many queries from a file, whose other doc comments stay. Defaults to all. */
  maxPerFile?: number;
  /** More paths to leave out, in gitignore syntax. */
  exclude?: readonly string[];
  followSymlinks?: boolean;
  /** Defaults to 42. */
  seed?: number;
}

const optionsSchema = z.object({
  language: choiceOption(DOCUMENTED_LANGUAGES).optional(),
  maxPerFile: countOption.optional(),
  seed: seedOption,
  jobs: jobsOption,
});

export type CodeQuerySettings = z.output<typeof optionsSchema>;

export function resolveCodeQuerySettings(options: GenerateCodeQueriesOptions): CodeQuerySettings {
  return readOptions(optionsSchema, options);
}
