import * as z from "zod";
import { GigamindError } from "../io/errors.ts";
import { checkPath, choiceOption, readOptions } from "../io/option-schemas.ts";
import { fileNameOf } from "../io/paths.ts";
import { compilePatterns } from "../io/patterns.ts";
import { describeExcluded, type ExclusionTest, type Listing, requireFolder, walkFolder } from "../io/walk.ts";
import type { Dialect } from "./dialects/dialect.ts";
import { DEFAULT_DIALECT, DIALECT_NAMES, DIALECTS, type DialectName, dialectNamed } from "./dialects/registry.ts";
import { hasNoteExtension } from "./names.ts";
import { findBanner } from "./project/banner.ts";
import { detectDialect, findMinorSite } from "./project/detect.ts";
import { type Layout, PLAIN_LAYOUT } from "./project/layout.ts";
import { createLeftOutTest, type LeftOutTest } from "./project/left-out.ts";
import { sampleNotes } from "./project/project.ts";
import type { TitleRule } from "./titles.ts";

/** Where datasets and copies are kept. It may be somebody's folder of notes all the same. */
const OWN_FOLDER = "eval";
const EXCLUDED_FOLDERS = new Set([".gigamind", OWN_FOLDER, "node_modules"]);
/** Only a `!` that spells the name out takes that folder back, and not one such as `!*` among other patterns. */
const TAKES_OWN_FOLDER_BACK = /^!(?:.*\/)?eval\/?$/;
const EXCLUDED_NAME = /^(?:\.git|\.DS_Store)$|\.(?:tmp|swp)$/;
/** Dot-folders hold settings and deleted notes, and macOS leaves `._` files beside real ones on other disks. */
const HIDDEN_PATH = /(?:^|\/)\.(?:[^/]*\/|_[^/]*$)/;

export interface VaultOptions {
  /** The folder of Markdown notes. It is only ever read. */
  notes: string;
  /** More paths to leave out, in gitignore syntax. */
  exclude?: readonly string[];
  followSymlinks?: boolean;
  /** Detected by default, from the marker files in the folder and above it. */
  dialect?: DialectName;
  /** What gives a note its title when its front matter doesn't. `auto`, the default, follows the dialect. */
  titles?: "auto" | "heading" | "name";
}

/** How a dataset's generator read the vault, as its manifest has it. The first release recorded only the dialect. */
export interface RecordedVault {
  dialect?: DialectName;
  titles?: TitleRule;
  layout?: Layout;
}

/** All that decides which files are notes, and how they are read. */
interface Reading {
  dialect: Dialect<DialectName>;
  /** False where neither a marker nor the user named the dialect. How the notes are written then settles the rest. */
  isMarked: boolean;
  layout: Layout;
  /** `undefined` until the notes of an unmarked folder are read. */
  titles: TitleRule | undefined;
  whyLeftOut: LeftOutTest;
  /** The layout of the site in or around the folder, which need not hold most of the notes. Only where detection ran. */
  findSite?(): Layout | undefined;
}

export interface Vault extends Listing, Reading {
  /** The notes among `files`. */
  notes: string[];
  /** The files that would be notes if `whyLeftOut` had no reason. */
  leftOut: string[];
  /** The folders that are excluded only because they are called `eval`. */
  ownFolders: string[];
}

export const TITLE_SOURCES = ["auto", "heading", "name"] as const;

const readingOptions = z.object({
  dialect: choiceOption(DIALECT_NAMES).optional(),
  titles: choiceOption(TITLE_SOURCES).default("auto"),
});

export function openVault(options: VaultOptions, recorded: RecordedVault = {}): Vault {
  const root = requireFolder("--notes", checkPath("--notes", options.notes));
  const chosen = readOptions(readingOptions, options);
  const matchesPattern = compilePatterns(options.exclude ?? []);
  const takenBack = compilePatterns(options.exclude?.filter((pattern) => TAKES_OWN_FOLDER_BACK.test(pattern)) ?? []);
  const isExcluded: ExclusionTest = (file, isFolder) => {
    const name = fileNameOf(file);
    const isUsualExclusion = isFolder && EXCLUDED_FOLDERS.has(name) && takenBack(file, true) !== false;
    return isUsualExclusion || EXCLUDED_NAME.test(name) || !!matchesPattern(file, isFolder);
  };
  const listing = walkFolder(root, isExcluded, options.followSymlinks);
  const markdown = listing.files.filter((file) => hasNoteExtension(file) && !HIDDEN_PATH.test(file));

  const isAsRecorded = recorded.dialect !== undefined && (chosen.dialect ?? recorded.dialect) === recorded.dialect;
  const reading = isAsRecorded ? readAsRecorded(recorded) : readAsDetected(listing, markdown, chosen);
  const ownFolders = listing.excluded.filter((path) => fileNameOf(path) === OWN_FOLDER && !matchesPattern(path, true));
  const vault: Vault = { ...listing, ...reading, notes: [], leftOut: [], ownFolders };
  if (chosen.titles !== "auto") vault.titles = chosen.titles;
  for (const file of markdown) {
    if (reading.dialect.isNote?.(file) ?? true) (reading.whyLeftOut(file) ? vault.leftOut : vault.notes).push(file);
  }
  if (vault.notes.length === 0) {
    const excluded = describeExcluded({ ...listing, excluded: [...vault.leftOut, ...listing.excluded] });
    throw new GigamindError(`Found no .md, .markdown or .mdx note in ${options.notes}.\n${excluded}`);
  }
  return vault;
}

/** A manifest without a layout is the first release's, which took titles from names and left no note out. */
function readAsRecorded({ dialect, titles = "name", layout }: RecordedVault): Reading {
  return {
    dialect: dialectNamed(dialect as DialectName),
    isMarked: true,
    layout: layout ?? PLAIN_LAYOUT,
    titles,
    whyLeftOut: layout ? createLeftOutTest(layout) : (): undefined => undefined,
  };
}

/** A dialect that the user names still has its settings read, if they can be found. */
function readAsDetected(
  listing: Listing,
  markdown: readonly string[],
  chosen: z.output<typeof readingOptions>,
): Reading {
  const named = chosen.dialect && dialectNamed(chosen.dialect);
  const sample = sampleNotes(listing.root, markdown);
  const detected = detectDialect(listing.root, sample, named ? [named] : DIALECTS);
  const marked = detected?.dialect ?? named;
  const readsHeadings = chosen.titles === "heading" || marked?.titles !== "name";
  const banner = readsHeadings ? findBanner(sample, marked ?? DEFAULT_DIALECT) : undefined;
  const layout = { ...(detected?.layout ?? PLAIN_LAYOUT), banner };
  listing.warnings.push(...(detected?.warnings ?? []));
  return {
    dialect: marked ?? DEFAULT_DIALECT,
    isMarked: marked !== undefined,
    layout,
    titles: marked?.titles,
    whyLeftOut: createLeftOutTest(layout),
    findSite: () => (marked ? (marked.isSite ? layout : undefined) : findMinorSite(listing.root, sample, DIALECTS)),
  };
}
