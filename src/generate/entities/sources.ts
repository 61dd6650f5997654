import { statSync } from "node:fs";
import path from "node:path";
import { LANGUAGE_HANDLERS, languageOfFile, modulePathOf } from "../../code/registry.ts";
import { walkSourceFolder } from "../../corpus/source-tree.ts";
import { describeError, GigamindError } from "../../io/errors.ts";
import { choiceOption, readOption } from "../../io/option-schemas.ts";
import { resolveRealPath } from "../../io/paths.ts";
import { describeExcluded, requireFolder } from "../../io/walk.ts";
import type { Warning } from "../../io/warnings.ts";

export interface SourceOptions {
  /** A source file, or a folder of them. It is only ever read. */
  source: string;
  /** For a file, overrides its extension. For a folder, picks the files of one language. */
  language?: string;
  /** For a file, replaces its stem. For a folder, goes before each file's own module path. */
  modulePath?: string;
  /** More paths to leave out, in gitignore syntax. */
  exclude?: readonly string[];
  followSymlinks?: boolean;
}

export interface SourceFile {
  /** From the root. */
  file: string;
  language: string;
  modulePath: string;
}

export interface Sources {
  root: string;
  isFolder: boolean;
  files: SourceFile[];
  /** The real paths that followed links lead to. */
  linkTargets: string[];
  warnings: Warning[];
}

export function listSources(options: SourceOptions): Sources {
  readOption("--language", choiceOption(Object.keys(LANGUAGE_HANDLERS)).optional(), options.language);
  let isFolder: boolean;
  try {
    isFolder = statSync(options.source).isDirectory();
  } catch (error) {
    throw new GigamindError(`Can't read --source ${options.source}: ${describeError(error)}.`);
  }
  return isFolder ? listFolder(options) : listFile(options);
}

function listFile({ source, ...options }: SourceOptions): Sources {
  const file = path.basename(source);
  const language = options.language ?? languageOfFile(file);
  if (language === undefined) {
    throw new GigamindError(
      `Can't tell the language of ${source}. Pass --language with one of ${Object.keys(LANGUAGE_HANDLERS).join(", ")}.`,
    );
  }
  const files = [{ file, language, modulePath: options.modulePath ?? path.parse(file).name }];
  return {
    root: resolveRealPath(path.dirname(source)),
    isFolder: false,
    files,
    linkTargets: [resolveRealPath(source)],
    warnings: [],
  };
}

function listFolder(options: SourceOptions): Sources {
  const root = requireFolder("--source", options.source);
  const listing = walkSourceFolder(root, options);
  const files = listing.files.flatMap((file) => {
    const language = languageOfFile(file);
    if (language === undefined || language !== (options.language ?? language)) return [];
    return [
      { file, language, modulePath: [options.modulePath, modulePathOf(language, file)].filter(Boolean).join(".") },
    ];
  });
  if (files.length === 0) {
    const languages = options.language ?? Object.keys(LANGUAGE_HANDLERS).join(", ");
    throw new GigamindError(`Found no source file (${languages}) in ${options.source}.\n${describeExcluded(listing)}`);
  }
  return { root, isFolder: true, files, linkTargets: listing.linkTargets, warnings: listing.warnings };
}
