import { statSync } from "node:fs";
import path from "node:path";
import { identifySource } from "../../code/identify.ts";
import { LANGUAGE_HANDLERS, modulePathOf } from "../../code/registry.ts";
import { walkSourceFolder } from "../../corpus/source-tree.ts";
import { Tally } from "../../io/collections.ts";
import { describeError, GigamindError } from "../../io/errors.ts";
import { absolutePath, resolveRealPath } from "../../io/paths.ts";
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

/** The one language to read, which need have no handler. */
export interface ChosenLanguage {
  name: string;
  /** With their dots. */
  extensions: readonly string[];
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
  /** Source files that are in no language that a handler reads, by extension. */
  unsupported: Record<string, number>;
  /** The real paths that followed links lead to. */
  linkTargets: string[];
  warnings: Warning[];
}

export function listSources(options: SourceOptions, chosen?: ChosenLanguage): Sources {
  if (!chosen) checkLanguage(options.language);
  let isFolder: boolean;
  try {
    isFolder = statSync(options.source).isDirectory();
  } catch (error) {
    throw new GigamindError(`Can't read --source ${options.source}: ${describeError(error)}.`);
  }
  return isFolder ? listFolder(options, chosen) : listFile({ ...options, language: chosen?.name ?? options.language });
}

function checkLanguage(language: string | undefined): void {
  const known = Object.keys(LANGUAGE_HANDLERS);
  if (language === undefined || known.includes(language)) return;
  throw new GigamindError(
    `--language takes one of ${known.join(", ")}, not "${language}".\nFor another language, name its server: --from "lsp:<command>".`,
  );
}

function listFile({ source, ...options }: SourceOptions): Sources {
  const file = path.basename(source);
  const language = options.language ?? identifySource(source)?.language;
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
    unsupported: {},
    linkTargets: [resolveRealPath(source)],
    warnings: [],
  };
}

function listFolder(options: SourceOptions, chosen: ChosenLanguage | undefined): Sources {
  if (chosen?.extensions.length === 0) {
    throw new GigamindError(
      `Name the endings of ${chosen.name} files with --extensions. For example: --extensions .nim,.nims`,
    );
  }
  const wanted = chosen?.name ?? options.language;
  const root = requireFolder("--source", options.source);
  const listing = walkSourceFolder(root, options);
  const unsupported = new Tally();
  const files = listing.files.flatMap((file) => {
    const identity = chosen ? undefined : identifySource(absolutePath(root, file));
    if (identity?.unread) unsupported.add(identity.unread);
    const language = chosen ? chosenLanguageOf(file, chosen) : identity?.language;
    if (language === undefined || language !== (wanted ?? language)) return [];
    return [
      { file, language, modulePath: [options.modulePath, modulePathOf(language, file)].filter(Boolean).join(".") },
    ];
  });
  if (files.length === 0) {
    const languages = chosen?.extensions.join(", ") ?? wanted ?? Object.keys(LANGUAGE_HANDLERS).join(", ");
    const others = Object.entries(unsupported.toObject()).map(([ending, count]) => `${count} ${ending}`);
    const advice =
      others.length > 0
        ? `It has files in other languages (${others.join(", ")}). For those, pass --language and --from "lsp:<command>".`
        : describeExcluded(listing);
    throw new GigamindError(`Found no source file (${languages}) in ${options.source}.\n${advice}`);
  }
  const { linkTargets, warnings } = listing;
  return { root, isFolder: true, files, unsupported: unsupported.toObject(), linkTargets, warnings };
}

function chosenLanguageOf(file: string, { name, extensions }: ChosenLanguage): string | undefined {
  return extensions.some((extension) => file.endsWith(extension)) ? name : undefined;
}
