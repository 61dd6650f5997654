import { statSync } from "node:fs";
import path from "node:path";
import { LANGUAGE_HANDLERS, languageOfFile, modulePathOf } from "../../code/registry.ts";
import { memoize } from "../../io/collections.ts";
import { decodeText, stripByteOrderMark } from "../../io/encoding.ts";
import { describeError, GigamindError } from "../../io/errors.ts";
import { MAX_SOURCE_BYTES } from "../../io/limits.ts";
import { checkChoice } from "../../io/options.ts";
import { absolutePath, fileNameOf, folderOf, resolveRealPath } from "../../io/paths.ts";
import { compilePatterns, type PatternTest } from "../../io/patterns.ts";
import { readInputFile } from "../../io/read.ts";
import { describeExcluded, requireFolder, walkFolder } from "../../io/walk.ts";
import type { Warning } from "../../io/warnings.ts";

const ALWAYS_EXCLUDED = /^(?:\.git|node_modules|\.gigamind-.*\.tmp)$/;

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
  if (options.language !== undefined) checkChoice("--language", options.language, Object.keys(LANGUAGE_HANDLERS));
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
  const matchesPattern = compilePatterns(options.exclude ?? []);
  const isIgnored = createGitignoreTest(root);
  const listing = walkFolder(
    root,
    (file, isFolder) =>
      ALWAYS_EXCLUDED.test(fileNameOf(file)) || (matchesPattern(file, isFolder) ?? isIgnored(file, isFolder) ?? false),
    options.followSymlinks,
  );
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

/** As in git, each folder's `.gitignore` covers what is below it, and the nearest one that has a say decides. */
function createGitignoreTest(root: string): PatternTest {
  const testsFor: (folder: string) => { folder: string; test: PatternTest }[] = memoize((folder) => {
    const above = folder === "" ? [] : testsFor(folderOf(folder));
    const file = absolutePath(root, `${folder}/.gitignore`);
    const read = statSync(file, { throwIfNoEntry: false })?.isFile()
      ? readInputFile(file, MAX_SOURCE_BYTES)
      : undefined;
    if (!read || "problem" in read) return above;
    const text = stripByteOrderMark(decodeText(read.bytes)?.text ?? read.bytes.toString());
    return [{ folder, test: compilePatterns(text.split(/\r?\n/)) }, ...above];
  });
  return (file, isFolder) => {
    for (const { folder, test } of testsFor(folderOf(file))) {
      const verdict = test(folder === "" ? file : file.slice(folder.length + 1), isFolder);
      if (verdict !== undefined) return verdict;
    }
    return undefined;
  };
}
