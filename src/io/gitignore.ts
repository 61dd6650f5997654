// Git's rules for ignoring files. Only what lies in the repository counts: a user's global ignore file and git's
// settings would make a dataset differ from one machine to the next.
import { existsSync, lstatSync, readdirSync } from "node:fs";
import path from "node:path";
import { memoize } from "./collections.ts";
import { decodeText, stripByteOrderMark } from "./encoding.ts";
import { noteInput } from "./inputs.ts";
import { MAX_SOURCE_BYTES } from "./limits.ts";
import { folderOf, isFolder, pathInside } from "./paths.ts";
import { compilePatterns, type PatternTest } from "./patterns.ts";
import { readInputFile } from "./read.ts";

/** A name that only a pattern for everything, such as `eval/*`, can match. */
const ANY_NAME = "\u0001";

/** The patterns of one ignore file, and the folder that they start from. */
interface Rules {
  folder: string;
  test: PatternTest;
}

/**
 * Whether git ignores a path below `root`, given that the folder which holds the path is read.
 * A `root` that is ignored itself was named on purpose, so the rules above it are then set aside.
 */
export function createGitignoreTest(root: string): PatternTest {
  const repository = findRepository(root) ?? root;
  const start = pathInside(repository, root) as string;
  const test = createTestFrom(repository);
  return isIgnoredFolder(repository, start, test)
    ? createTestFrom(root)
    : (file, isDirectory) => test(joinPath(start, file), isDirectory);
}

function findRepository(folder: string): string | undefined {
  if (isRepository(folder)) return folder;
  return path.dirname(folder) === folder ? undefined : findRepository(path.dirname(folder));
}

function isRepository(folder: string): boolean {
  return existsSync(path.join(folder, ".git"));
}

/** Whether `folder` or one above it is ignored, or all that is in it and could be put there. */
function isIgnoredFolder(top: string, folder: string, test: PatternTest): boolean {
  if (folder === "") return false;
  for (let above = folder; above !== ""; above = folderOf(above)) if (test(above, true)) return true;
  if (!test(joinPath(folder, ANY_NAME), false)) return false;
  // An exception for a hidden file, such as `.gitkeep`, only keeps the folder in existence.
  return readdirSync(path.join(top, folder), { withFileTypes: true }).every(
    (entry) => entry.name.startsWith(".") || test(joinPath(folder, entry.name), entry.isDirectory()),
  );
}

/** Each folder's `.gitignore` covers what is below it, and the nearest one that has a say decides. */
function createTestFrom(top: string): PatternTest {
  const rulesIn: (folder: string) => Rules[] = memoize((folder) => {
    const place = path.join(top, folder);
    const file = path.join(place, ".gitignore");
    // Git doesn't follow one that is a symbolic link.
    const own = existsSync(file) && lstatSync(file).isFile() ? readRules(folder, file) : [];
    // A repository inside another, such as a submodule, has only its own rules.
    if (isRepository(place)) return [...own, ...readRules(folder, excludeFileOf(place))];
    return folder === "" ? own : [...own, ...rulesIn(folderOf(folder))];
  });
  return (file, isDirectory) => {
    for (const { folder, test } of rulesIn(folderOf(file))) {
      const verdict = test(folder === "" ? file : file.slice(folder.length + 1), isDirectory);
      if (verdict !== undefined) return verdict;
    }
    return undefined;
  };
}

/** In a submodule or a linked worktree, `.git` is a file that says where git's own folder is. */
function excludeFileOf(repository: string): string {
  const dotGit = path.join(repository, ".git");
  const own = isFolder(dotGit)
    ? dotGit
    : path.resolve(
        repository,
        readText(dotGit)
          .replace(/^gitdir:/, "")
          .trim(),
      );
  const shared = path.resolve(own, readText(path.join(own, "commondir")).trim());
  return path.join(shared, "info", "exclude");
}

function readRules(folder: string, file: string): Rules[] {
  noteInput("the ignore file", file);
  return [{ folder, test: compileOwnMatches(readText(file).split(/\r?\n/)) }];
}

/**
 * Judges a path by the patterns that match it, and not by those that match a folder above it: another ignore file may
 * have taken that folder back. Patterns at the end that take back every folder above the path's depth see to that.
 */
function compileOwnMatches(patterns: readonly string[]): PatternTest {
  const testAtDepth = memoize((depth: number) =>
    compilePatterns([...patterns, ...Array.from({ length: depth }, (_, above) => `!/${"*/".repeat(above + 1)}`)]),
  );
  return (file, isDirectory) => testAtDepth(file.split("/").length - 1)(file, isDirectory);
}

/** Empty if the file can't be read, which git passes over too. */
function readText(file: string): string {
  const read = readInputFile(file, MAX_SOURCE_BYTES);
  return "problem" in read ? "" : stripByteOrderMark(decodeText(read.bytes)?.text ?? read.bytes.toString());
}

function joinPath(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}
