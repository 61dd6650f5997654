import { Tally } from "../io/collections.ts";
import { absolutePath } from "../io/paths.ts";
import { listNames } from "../io/walk.ts";
import type { DialectName } from "../notes/dialects/registry.ts";
import { hasNoteExtension } from "../notes/names.ts";
import { isContent } from "../notes/project/layout.ts";
import { isRepositoryFile } from "../notes/project/placed-project.ts";
import type { VaultFacts } from "../notes/read-vault.ts";
import type { Vault } from "../notes/vault.ts";

/** One is a README, or a report's summary. */
const MIN_UNREAD_NOTES = 2;

/** How a generator read the vault. */
export interface ReadingSummary {
  notes_processed: number;
  dialect: DialectName;
  /** What gave a title to the notes whose front matter has none. */
  titles: "heading" | "name";
  /** How many titles came from `front-matter`, a `heading`, the site's `navigation` or a file's `name`. */
  title_sources: Record<string, number>;
  /** Markdown files that were not taken for notes, by reason. */
  left_out: Record<string, number>;
  /** The notes that lie beside a site's content, and so aren't published. Absent if that is only a README and its like. */
  outside_site?: { count: number; example: string };
  /** Folders that were left out for being called `eval`, although they hold Markdown and no dataset. Absent if there is none. */
  unread_folders?: string[];
}

/** The part of it that says how the notes were named and chosen. */
export type NoteReading = Pick<
  ReadingSummary,
  "titles" | "title_sources" | "left_out" | "outside_site" | "unread_folders"
>;

export function summarizeReading(vault: Vault, { notes, titles }: VaultFacts): ReadingSummary {
  const readable = notes.filter((note) => note.isReadable);
  const [sources, reasons] = [new Tally(), new Tally()];
  for (const note of readable) sources.add(note.titleSource);
  for (const file of vault.leftOut) reasons.add(vault.whyLeftOut(file) as string);
  const isByHeading = titles === "heading" || sources.count("heading") > sources.count("name");
  return {
    notes_processed: readable.length,
    dialect: vault.dialect.name,
    titles: isByHeading ? "heading" : "name",
    title_sources: sources.toObject(),
    left_out: reasons.toObject(),
    outside_site: countOutsideSite(vault),
    unread_folders: findUnreadFolders(vault),
  };
}

function findUnreadFolders({ root, ownFolders }: Vault): string[] | undefined {
  const unread = ownFolders.filter((path) => {
    const names = listNames(absolutePath(root, path));
    return names.filter(hasNoteExtension).length >= MIN_UNREAD_NOTES && !names.some((name) => name.endsWith(".jsonl"));
  });
  return unread.length > 0 ? unread : undefined;
}

function countOutsideSite({ findSite, notes }: Vault): ReadingSummary["outside_site"] {
  const site = findSite?.();
  const outside = site ? notes.filter((note) => !isContent(site, note)) : [];
  const example = outside.find((note) => !isRepositoryFile(note));
  return example === undefined || outside.length === notes.length ? undefined : { count: outside.length, example };
}
