import { readFileSync } from "node:fs";

/** A file or folder that ships with the package, by its path from the package's root. */
export function packageUrl(path: string): URL {
  return new URL(`../../${path}`, import.meta.url);
}

export const VERSION: string = JSON.parse(readFileSync(packageUrl("package.json"), "utf8")).version;
