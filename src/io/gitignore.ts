import { statSync } from "node:fs";
import { memoize } from "./collections.ts";
import { decodeText, stripByteOrderMark } from "./encoding.ts";
import { MAX_SOURCE_BYTES } from "./limits.ts";
import { absolutePath, folderOf } from "./paths.ts";
import { compilePatterns, type PatternTest } from "./patterns.ts";
import { readInputFile } from "./read.ts";

/** As in git, each folder's `.gitignore` covers what is below it, and the nearest one that has a say decides. */
export function createGitignoreTest(root: string): PatternTest {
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
