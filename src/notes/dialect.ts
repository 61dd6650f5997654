export const DIALECTS = ["obsidian", "dendron", "logseq"] as const;

/** How a note-taking tool writes titles and links. Foam and Quartz read as Obsidian. */
export type Dialect = (typeof DIALECTS)[number];

/** Tells the dialect from the marker files among a vault's paths. */
export function detectDialect(files: readonly string[]): Dialect {
  if (files.includes("logseq/config.edn")) return "logseq";
  return files.includes("dendron.yml") || files.includes("root.schema.yml") ? "dendron" : "obsidian";
}
