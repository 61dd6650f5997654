import { existsSync } from "node:fs";
import path from "node:path";
import { decodeSource } from "../code/decode-source.ts";
import { identifySource } from "../code/identify.ts";
import { lazy, memoize, memoizeFew, only } from "../io/collections.ts";
import { createGitignoreTest } from "../io/gitignore.ts";
import { noteInput } from "../io/inputs.ts";
import { MAX_SOURCE_BYTES } from "../io/limits.ts";
import { checkPath } from "../io/option-schemas.ts";
import {
  absolutePath,
  fileNameOf,
  isFolder,
  isRegularFile,
  normalizeWrittenPath,
  pathInside,
  resolveRealPath,
} from "../io/paths.ts";
import { compilePatterns } from "../io/patterns.ts";
import { readInputFile } from "../io/read.ts";
import { type ExclusionTest, type Listing, requireFolder, walkFolder } from "../io/walk.ts";
import { type Warning, warningAbout } from "../io/warnings.ts";
import { StretchList } from "../notes/markdown/stretch-list.ts";
import type { Outline } from "../notes/outline.ts";
import { splitCodeTerms } from "../text/identifiers.ts";
import {
  type Corpus,
  type CorpusOptions,
  type CorpusType,
  type DocumentRead,
  type SearchDocument,
  walkOptionsOf,
} from "./corpus.ts";
import { NameFinder, type NameLookup } from "./find-name.ts";
import type { PathFinder } from "./find-path.ts";
import { listIdentities } from "./identities.ts";
import { withoutReports } from "./own-reports.ts";

const ALWAYS_EXCLUDED = /^(?:\.git|node_modules|\.ipynb_checkpoints|\.gigamind|\.gigamind-.*\.tmp)$/;
const CACHED_FILES = 16;
export const NO_OUTLINE: Outline = {
  headings: () => [],
  paragraphs: () => new StretchList(),
  findSection: () => undefined,
};

type WalkOptions = Pick<CorpusOptions, "exclude" | "followSymlinks">;

/** A folder of source code. */
export const sourceTree: CorpusType<SourceTree> = {
  option: "source",
  contents: "source code",
  noun: "source",
  wouldReadReports: false,
  splitTerms: splitCodeTerms,
  // Every manifest of notes names their dialect.
  isRecordedIn: ({ dialect }) => dialect === undefined,
  open(source, options, recorded = {}): SourceTree {
    const isFile = existsSync(checkPath("--source", source)) && !isFolder(source);
    const root = requireFolder("--source", isFile ? path.dirname(source) : source);
    return new SourceTree(root, walkOptionsOf(options, recorded));
  },
};

/** Lists a source folder as git would, less what `exclude` names. */
export function walkSourceFolder(root: string, { exclude = [], followSymlinks }: WalkOptions): Listing {
  const matchesPattern = compilePatterns(exclude);
  const isIgnored = createGitignoreTest(root);
  const isExcluded: ExclusionTest = (file, isDirectory) =>
    ALWAYS_EXCLUDED.test(fileNameOf(file)) ||
    (matchesPattern(file, isDirectory) ?? isIgnored(file, isDirectory) ?? false);
  return walkFolder(root, isExcluded, followSymlinks);
}

/**
 * Its documents are the files of a known language. A dataset may label any other file below the root as well, so paths
 * are looked for on disk, and the folder is only walked when all its documents are asked for.
 */
export class SourceTree implements Corpus {
  readonly type: CorpusType = sourceTree;
  readonly root: string;
  readonly listing: () => Listing;
  readonly languageOf = memoize((file: string) => identifySource(absolutePath(this.root, file))?.language);
  readonly paths = lazy(() => this.listing().files.filter((file) => this.languageOf(file) !== undefined));
  readonly findNamed: NameLookup = new NameFinder(this, { stripExtension }).find;
  readonly read = memoizeFew(CACHED_FILES, (file: string) => this.readAs(file, this.languageOf(file) ?? ""));

  readonly find: PathFinder = memoize((written: string) => {
    const file = this.locate(written);
    const isDocument = isRegularFile(file) && this.holds(file);
    if (!isDocument) return undefined;
    // Reports may be written into a source folder, but not over a file that is labelled.
    noteInput("the source file", file);
    return pathInside(this.root, file) ?? pathInside(this.root, resolveRealPath(file));
  });

  constructor(root: string, options: WalkOptions) {
    this.root = root;
    this.listing = lazy(() => withoutReports(walkSourceFolder(root, options)));
  }

  otherFiles(): string[] {
    return this.listing().files.filter((file) => this.languageOf(file) === undefined);
  }

  identify(name: string): string | undefined {
    return only(this.findNamed(name));
  }

  explainMissing(written: string): string {
    return this.holds(this.locate(written))
      ? `${written} is not in ${this.root} (--source names the folder)`
      : `${written} lies outside ${this.root}`;
  }

  /** Decodes by the rules of a language, whatever the file's extension. */
  readAs(file: string, language: string): DocumentRead {
    const read = readInputFile(absolutePath(this.root, file), MAX_SOURCE_BYTES);
    if ("problem" in read) return read;
    const decoded = decodeSource(read.bytes, language, file);
    return { ...("problem" in decoded ? decoded : { ...decoded, outline: NO_OUTLINE }), stamp: read.stamp };
  }

  nameOf(file: string): string {
    return fileNameOf(file);
  }

  *searchDocuments(warnings: Warning[]): Generator<SearchDocument> {
    for (const file of this.paths()) {
      const read = this.read(file);
      if ("problem" in read) warnings.push(warningAbout(file, read.problem));
      yield { path: file, title: this.nameOf(file), aliases: [], body: "text" in read ? read.text : "" };
    }
  }

  describeReading(): ReturnType<Corpus["describeReading"]> {
    return {};
  }

  async readIdentities(): ReturnType<Corpus["readIdentities"]> {
    const warnings = [...this.listing().warnings];
    return { documents: listIdentities(this, warnings), warnings };
  }

  /** The absolute path, in the spelling that exists if one does. */
  private locate(written: string): string {
    const normal = normalizeWrittenPath(written).replaceAll("\0", "\ufffd");
    const spellings = [written, normal, normal.normalize("NFC"), normal.normalize("NFD")];
    return path.resolve(this.root, spellings.find((file) => existsSync(path.resolve(this.root, file))) ?? normal);
  }

  private holds(file: string): boolean {
    return pathInside(this.root, resolveRealPath(file)) !== undefined;
  }
}

function stripExtension(file: string): string {
  return file.slice(0, file.length - path.posix.extname(file).length);
}
