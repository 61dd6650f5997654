// The ways in which a generator's settings name files. Each makes a test of a path from the project's folder.
import { createRequire } from "node:module";
import type Picomatch from "picomatch";
import { compilePatterns } from "../../io/patterns.ts";
import { pathBelow } from "./layout.ts";
import { normalizeFolder } from "./settings.ts";

const require = createRequire(import.meta.url);

type PathTest = (path: string) => boolean;

/** Patterns in gitignore syntax. Unlike git's, a `!` can take a file back out of an excluded folder. */
export function matchPatterns(folder: string, patterns: readonly string[]): PathTest {
  const tests = patterns.map((pattern) => ({
    excludes: !pattern.startsWith("!"),
    matches: compilePatterns([pattern.replace(/^!/, "")]),
  }));
  return below(folder, (path) => !!tests.findLast(({ matches }) => matches(path, false))?.excludes);
}

/** Globs that match from `folder` on. One that matches a folder matches all that is in it. */
export function matchGlobs(folder: string, globs: readonly string[], { starCrossesFolders = false } = {}): PathTest {
  const stems = globs.map((glob) => glob.replace(/^\.?\/|\/$/g, "")).filter((glob) => /^[^!]/.test(glob));
  if (stems.length === 0) return () => false;
  const picomatch: typeof Picomatch = require("picomatch");
  const matches = picomatch([...stems, ...stems.map((stem) => `${stem}/**`)], { dot: true, bash: starCrossesFolders });
  return below(folder, (path) => matches(path));
}

function below(folder: string, matches: PathTest): PathTest {
  const top = normalizeFolder(folder);
  return (path) => {
    const rest = pathBelow(top, path);
    return !!rest && !rest.endsWith("/") && matches(rest);
  };
}
