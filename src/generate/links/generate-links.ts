import { setImmediate as nextTurn } from "node:timers/promises";
import { describeVaultOptions, manifestPathOf, noteEntries } from "../../datasets/manifest.ts";
import type { CopyWriter } from "../../datasets/masked-copy.ts";
import { createPathFinder } from "../../datasets/note-store.ts";
import { publishDataset } from "../../datasets/publish.ts";
import type { LinkRecord } from "../../datasets/records.ts";
import { Tally } from "../../io/collections.ts";
import { type DecodedText, decodeText, encodeText } from "../../io/encoding.ts";
import { sha256 } from "../../io/hash.ts";
import { MAX_NOTE_BYTES } from "../../io/limits.ts";
import { checkPath } from "../../io/options.ts";
import { absolutePath, pathInside, resolveRealPath } from "../../io/paths.ts";
import { changedDuringRun, readInputFile } from "../../io/read.ts";
import { type Warning, warningAbout } from "../../io/warnings.ts";
import { jsonLine } from "../../io/write.ts";
import type { Dialect } from "../../notes/dialect.ts";
import type { NoteFacts } from "../../notes/facts.ts";
import { sampleLineHashes } from "../../notes/line-hashes.ts";
import { readVault } from "../../notes/read-vault.ts";
import { type NoteRead, openVault, type Vault } from "../../notes/vault.ts";
import { refuseDatasetOverNote, refuseOverlappingCopy } from "../destinations.ts";
import { createSelfCheck } from "../self-check.ts";
import { drawLinks } from "./draw.ts";
import { maskNote } from "./mask.ts";
import { describeLinkSettings, type GenerateLinksOptions, resolveLinkSettings } from "./options.ts";
import { findRemovableLinks, type NoteLinks, type RemovableLink } from "./removable-links.ts";

const FILES_PER_TURN = 200;

export interface LinksSummary {
  notes_processed: number;
  /** The removable ones. */
  links_found: number;
  links_removed: number;
  dialect: Dialect;
  by_tag: Record<string, number>;
  /** Links that could not be drawn, by reason. */
  skipped: Record<string, number>;
  /** False after a dry run, or a warning under `strict`. */
  written: boolean;
  warnings: Warning[];
}

/** Writes a copy of a vault with some links replaced by their text, and a dataset of those links. */
export async function generateLinks(options: GenerateLinksOptions): Promise<LinksSummary> {
  const settings = resolveLinkSettings(options);
  const vault = openVault(options);
  refuseDatasetOverNote("--dataset", checkPath("--dataset", options.dataset), vault);
  refuseOverlappingCopy(checkPath("--out-notes", options.outNotes), options.dataset, vault);

  const { notes, warnings } = await readVault(
    vault,
    { links: settings.linkTypes.includes("markdown") ? "all" : "wiki" },
    options,
  );
  const skipped = new Tally();
  const tags = new Tally();
  const linksByNote = findRemovableLinks(vault, notes, settings, skipped);
  const removable = linksByNote.flatMap((links) => links.removable);
  const chosen = drawLinks(removable, settings, skipped);

  async function* copyVault(copy: CopyWriter): AsyncGenerator<string> {
    const otherFiles = listOtherFiles(vault, notes, options.dataset);
    const total = notes.length + otherFiles.length;
    let done = 0;
    const advance = (): Promise<void> | undefined => {
      if (++done % FILES_PER_TURN !== 0 && done !== total) return undefined;
      options.onProgress?.({ stage: "Copying files", done, total });
      return nextTurn();
    };
    let masked: NoteRead;
    const check = createSelfCheck("links", {
      dialect: vault.dialect,
      find: createPathFinder(vault.notes),
      read: () => masked,
    });

    copy.addFolders(vault.folders);
    for (const [index, note] of notes.entries()) {
      const result = note.stamp && copyNote(vault, note, linksByNote[index] as NoteLinks, chosen, copy);
      if (result) {
        masked = result.masked;
        for (const record of result.records) for (const tag of record.tags ?? []) tags.add(tag);
        yield result.records.map((record) => jsonLine(check(record))).join("");
      }
      await advance();
    }
    for (const file of otherFiles) {
      const problem = copy.addFile(file, absolutePath(vault.root, file));
      if (problem) warnings.push(warningAbout(file, problem));
      await advance();
    }
  }

  const written = await publishDataset({ ...options, copy: options.outNotes }, (copy) => ({
    content: copyVault(copy),
    manifest: () => ({
      task: "links",
      options: { ...describeLinkSettings(settings), ...describeVaultOptions(vault, options) },
      files: noteEntries(notes),
    }),
    warnings,
  }));

  return {
    notes_processed: notes.filter((note) => note.isReadable).length,
    links_found: removable.length,
    links_removed: chosen.size,
    dialect: vault.dialect,
    by_tag: tags.toObject(),
    skipped: skipped.toObject(),
    written,
    warnings,
  };
}

/** What is copied as it is: attachments, settings and notes too large to read, but not the answers. */
function listOtherFiles(vault: Vault, notes: readonly NoteFacts[], dataset: string): string[] {
  const answers = [resolveRealPath(dataset), manifestPathOf(dataset)].map((file) => pathInside(vault.root, file));
  const handled = notes.filter(({ problem }) => problem?.code !== "too-large").map(({ path }) => path);
  const left = new Set([...answers, ...handled]);
  return vault.files.filter((file) => !left.has(file));
}

/** Copies a note, masked if it loses a link. Its facts are then brought up to date, for the manifest. */
function copyNote(
  vault: Vault,
  note: NoteFacts,
  links: NoteLinks,
  chosen: ReadonlySet<RemovableLink>,
  copy: CopyWriter,
): { masked: NoteRead; records: LinkRecord[] } | undefined {
  const read = readInputFile(absolutePath(vault.root, note.path), MAX_NOTE_BYTES);
  if ("problem" in read || read.stamp.sha256 !== note.stamp?.sha256) throw changedDuringRun(note.path);
  if (!links.removable.some((link) => chosen.has(link))) {
    copy.addBytes(note.path, read.bytes, read.mode, read.stamp.sha256);
    return undefined;
  }
  const { text: original, encoding } = decodeText(read.bytes) as DecodedText;
  const { text, records } = maskNote(original, links, chosen);
  const bytes = encodeText({ text, encoding });
  note.stamp = { ...read.stamp, size: bytes.length, sha256: sha256(bytes) };
  note.lineHashes = sampleLineHashes(text, note.bodyStart);
  copy.addBytes(note.path, bytes, read.mode, note.stamp.sha256);
  return { masked: { text, encoding, stamp: note.stamp }, records };
}
