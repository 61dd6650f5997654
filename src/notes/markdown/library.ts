import { createRequire } from "node:module";
import type MarkdownItConstructor from "markdown-it";

const require = createRequire(import.meta.url);

/** Loaded on first use: title queries never need it, and `parseNote` can't await an import. */
export function loadMarkdownIt(): typeof MarkdownItConstructor {
  return require("markdown-it");
}
