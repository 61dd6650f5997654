import { VaultCorpus } from "../../corpus/vault.ts";
import { fileEntries } from "../../datasets/manifest.ts";
import type { CopyWriter } from "../../datasets/masked-copy.ts";
import { publishDataset } from "../../datasets/publish.ts";
import { Tally } from "../../io/collections.ts";
import { checkPath } from "../../io/option-schemas.ts";
import type { Publication } from "../../io/options.ts";
import type { Warning } from "../../io/warnings.ts";
import { jsonLine } from "../../io/write.ts";
import { openVault } from "../../notes/vault.ts";
import { findLinkFault, type LinkRecord, linkRecords } from "../../tasks/links/records.ts";
import { LINKS_COPY, refuseDatasetOverNote, refuseOverlappingCopy } from "../destinations.ts";
import { createSelfCheck } from "../self-check.ts";
import { type Mask, VaultCopy } from "../vault-copy.ts";
import { drawLinks } from "./draw.ts";
import { maskNote } from "./mask.ts";
import { type GenerateLinksOptions, resolveLinkSettings } from "./options.ts";
import { type FoundLinks, planLinks } from "./plan.ts";
import type { NoteLinks } from "./removable-links.ts";

export interface LinksSummary extends FoundLinks, Publication {
  links_removed: number;
  by_tag: Record<string, number>;
  /** Links that could not be drawn, by reason. */
  skipped: Record<string, number>;
  warnings: Warning[];
}

/** Writes a copy of a vault with some links replaced by their text, and a dataset of those links. */
export async function generateLinks(options: GenerateLinksOptions): Promise<LinksSummary> {
  const settings = resolveLinkSettings(options);
  const vault = openVault(options);
  refuseDatasetOverNote("--dataset", checkPath("--dataset", options.dataset), vault);
  refuseOverlappingCopy(checkPath("--out-notes", options.outNotes), options.dataset, vault, LINKS_COPY);

  const { notes, linksByNote, recorded, found, skipped, warnings } = await planLinks(vault, settings, options);
  const chosen = drawLinks(linksByNote, settings, skipped);
  const tags = new Tally();
  const copy = new VaultCopy(new VaultCorpus(vault), notes);
  function maskOf(index: number): Mask<Iterable<LinkRecord>> | undefined {
    const links = linksByNote[index] as NoteLinks;
    return links.removable.some((link) => chosen.has(link)) ? (text) => maskNote(text, links, chosen) : undefined;
  }
  async function* writeCopy(writer: CopyWriter): AsyncGenerator<string> {
    const check = createSelfCheck<LinkRecord>(linkRecords, (record) => findLinkFault(record, copy));
    for await (const records of copy.write(writer, maskOf, { ...options, warnings })) {
      for (const record of records) {
        for (const tag of record.tags ?? []) tags.add(tag);
        yield jsonLine(check(record));
      }
    }
  }

  const publication = await publishDataset({ ...options, copy: options.outNotes }, (writer) => ({
    content: writeCopy(writer),
    manifest: () => ({
      task: "links",
      options: recorded,
      files: fileEntries(copy.identities),
    }),
    warnings,
  }));

  return {
    ...found,
    links_removed: chosen.size,
    by_tag: tags.toObject(),
    skipped: skipped.toObject(),
    ...publication,
    warnings,
  };
}
