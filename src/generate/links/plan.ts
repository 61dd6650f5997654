import { describeVaultOptions, type Manifest } from "../../datasets/manifest.ts";
import { Tally } from "../../io/collections.ts";
import type { Warning } from "../../io/warnings.ts";
import type { Vault } from "../../notes/vault.ts";
import { type ReadingSummary, summarizeReading } from "../reading-summary.ts";
import { type CopiedNote, toCopiedNote } from "../vault-copy.ts";
import { describeLinkSettings, type GenerateLinksOptions, type LinkSettings, type LinkType } from "./options.ts";
import { readLinks } from "./read-links.ts";
import { findRemovableLinks, type NoteLinks } from "./removable-links.ts";

export interface FoundLinks extends ReadingSummary {
  link_types: LinkType[];
  /** The removable ones. */
  links_found: number;
}

interface LinkPlan {
  notes: CopiedNote[];
  /** In the order of the notes. */
  linksByNote: NoteLinks[];
  /** The options, as the manifest has them. */
  recorded: Manifest["options"];
  found: FoundLinks;
  skipped: Tally;
  warnings: Warning[];
}

/** The stages that need the notes' facts, which are let go when it returns. */
export async function planLinks(
  vault: Vault,
  settings: LinkSettings,
  options: GenerateLinksOptions,
): Promise<LinkPlan> {
  const read = await readLinks(vault, settings.linkTypes, options);
  const { notes, linkTypes, warnings } = read;
  const skipped = new Tally();
  const linksByNote = findRemovableLinks(vault, notes, { ...settings, linkTypes }, skipped);
  const count = linksByNote.reduce((sum, { removable }) => sum + removable.length, 0);
  return {
    notes: notes.map(toCopiedNote),
    linksByNote,
    recorded: { ...describeLinkSettings(settings, linkTypes), ...describeVaultOptions(vault, read.titles, options) },
    found: { ...summarizeReading(vault, read), link_types: [...linkTypes], links_found: count },
    skipped,
    warnings,
  };
}
