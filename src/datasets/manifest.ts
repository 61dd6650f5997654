import type { DocumentIdentity } from "../corpus/corpus.ts";
import { GigamindError } from "../io/errors.ts";
import { jsonWithRows } from "../io/json-rows.ts";
import { parseJson } from "../io/json-values.ts";
import { VERSION } from "../io/package.ts";
import { resolveRealPath } from "../io/paths.ts";
import { readJsonIfAny, readOpening } from "../io/read.ts";
import { mapLazily } from "../io/write.ts";
import type { TitleRule } from "../notes/titles.ts";
import type { Vault, VaultOptions } from "../notes/vault.ts";
import type { TaskName } from "../tasks/registry.ts";
import type { FileEntry, Manifest } from "./read-manifest.ts";

export const FORMAT_VERSION = 1;
export const MANIFEST_ENDING = ".manifest.json";
const MAX_HEAD_BYTES = 1 << 16;
/** As `formatManifest` writes it. */
const HEAD = /^\{\n {2}"format_version".*?\n {2}"dataset_sha256".*?(?=,\n {2}"files": \{)/s;

export type { FileEntry, Manifest };

/** A manifest before its dataset is written. */
export interface ManifestDraft {
  task: TaskName;
  options: Manifest["options"];
  edited?: Manifest["edited"];
  imported?: Manifest["imported"];
  imported_answers?: Manifest["imported_answers"];
  server?: Manifest["server"];
  files: Iterable<readonly [string, FileEntry]>;
}

export function manifestPathOf(dataset: string): string {
  return resolveRealPath(dataset) + MANIFEST_ENDING;
}

/** Where the replies of the model that wrote a dataset's questions are cached. */
export function repliesPathOf(dataset: string): string {
  return `${resolveRealPath(dataset)}.replies`;
}

export function formatManifest(
  { files, ...draft }: ManifestDraft,
  hashes: Pick<Manifest, "dataset_sha256" | "copy_sha256">,
): Iterable<string> {
  const head = { format_version: FORMAT_VERSION, generator_version: VERSION, ...draft, ...hashes };
  const rows = mapLazily(files, ([file, entry]) => `${JSON.stringify(file)}: ${JSON.stringify(entry)}`);
  return jsonWithRows(head, "files", "{}", rows);
}

/**
 * What a manifest says before its files, which for a large vault would take hundreds of megabytes to parse. One that
 * another program has rewritten may have any order, and is read whole.
 */
export function readManifestHead(file: string): unknown {
  const head = HEAD.exec(readOpening(file, MAX_HEAD_BYTES))?.[0];
  return (head && parseJson(`${head}}`)) ?? readJsonIfAny(file);
}

export function refuseNewerFormat(file: string, content: unknown): void {
  const version = (content as { format_version?: unknown } | null | undefined)?.format_version;
  if (typeof version === "number" && version > FORMAT_VERSION) {
    throw new GigamindError(
      `${file} has format version ${version}, and this release reads ${FORMAT_VERSION}. Upgrade gigamind-eval.`,
    );
  }
}

/** Every document is listed, labelled or not, so that a repair can tell a moved one from one that was always there. */
export function* fileEntries(documents: readonly DocumentIdentity[]): Generator<[string, FileEntry]> {
  for (const { path, stamp, title, lineHashes } of documents) {
    if (stamp) yield [path, { sha256: stamp.sha256, title, lines: lineHashes }];
  }
}

/** Whether a dataset's queries were made for every note, so that a note without one is news. */
export function coversAllNotes({ options }: Manifest): boolean {
  return options.kinds !== undefined && options.dialect !== undefined;
}

export function describeVaultOptions(vault: Vault, titles: TitleRule, options: VaultOptions): Manifest["options"] {
  return {
    dialect: vault.dialect.name,
    titles,
    layout: vault.layout,
    exclude: [...(options.exclude ?? [])],
    follow_symlinks: !!options.followSymlinks,
  };
}
