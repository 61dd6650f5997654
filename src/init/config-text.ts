import path from "node:path";
import { stringify } from "yaml";
import { pathInside } from "../io/paths.ts";
import type { PlannedDataset } from "./places.ts";

export interface ConfigPlan {
  /** The config's own path, since the paths in it start from its folder. */
  file: string;
  out: string;
  /** Missing if no note has a sentence to ask. */
  sentences: PlannedDataset | undefined;
  lookup: PlannedDataset;
  exclude: readonly string[];
}

const SYSTEMS = `systems:
  # Built in, to measure yours against: a plain keyword engine, and one that searches titles alone.
  bm25: bm25
  titles: titles

  # Add yours: take the # off one of these, and change what differs.
  # \${NAME} reads the environment, which keeps a key out of this file.

  # A search server. The note's name is found in its replies, as a path, an address or a title.
  # server:
  #   http: "http://127.0.0.1:7700/indexes/docs/search"
  #   headers: { Authorization: "Bearer \${SEARCH_KEY}" }
  #   request: { q: "{query}", limit: "{k}" }

  # An embedding model behind an OpenAI-compatible server. Repeat it to try other models or chunk sizes.
  # small-chunks:
  #   embeddings: "http://127.0.0.1:11434/v1"
  #   model: all-minilm
  #   chunk_size: 500

  # An MCP server with a search tool.
  # assistant: "mcp:my-notes-server {notes}"

  # A program that prints the paths of the best notes, one a line.
  # script: "command:my-search --in {notes} -- {query}"
`;

/** A config that works as it is, and shows in comments what to add. */
export function formatConfig({ file, out, sentences, lookup, exclude }: ConfigPlan): string {
  const place = (target: string): string => quote(pathFromConfig(file, target));
  const guarding = `# "gigamind eval search --system NAME" finds faults. It asks lookup queries, of your notes as they are.
dataset: ${place(lookup.dataset)}
notes: ${place(lookup.notes)}
${exclude.length > 0 ? `exclude: [${exclude.map((pattern) => JSON.stringify(escapeVariables(pattern))).join(", ")}]\n` : ""}
# To fail on a regression, save a good run with --out, and name its folder here.
# gate:
#   baseline: ${place(path.join(out, "baseline"))}
#   max_drop: 0.02
`;
  const choosing =
    sentences &&
    `# "gigamind eval rank" tells which system is best. It asks sentences that were cut from a copy of your notes,
# so each system has to search that copy.
rank:
  dataset: ${place(sentences.dataset)}
  notes: ${place(sentences.notes)}
`;
  const heading = "# The settings of gigamind-eval. A flag wins over what is written here.\n";
  return [heading, guarding, choosing, SYSTEMS].filter(Boolean).join("\n");
}

/** Relative where it can be, so that the config can be committed and used from another machine. */
function pathFromConfig(file: string, target: string): string {
  const folder = path.dirname(path.resolve(file));
  if (path.isAbsolute(target) && pathInside(folder, target) === undefined) return target;
  const relative = path.relative(folder, target).replaceAll(path.sep, "/") || ".";
  // A config reads a leading ~ as the home folder.
  return relative.startsWith("~") ? `./${relative}` : relative;
}

function quote(text: string): string {
  return stringify(escapeVariables(text), { lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true }).trimEnd();
}

function escapeVariables(text: string): string {
  return text.replace(/\$(?=\{)/g, "$$$$");
}
