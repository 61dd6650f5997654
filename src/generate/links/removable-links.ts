import { memoize, Tally } from "../../io/collections.ts";
import type { NoteFacts } from "../../notes/facts.ts";
import type { Link } from "../../notes/markdown/link.ts";
import { plainText } from "../../notes/markdown/plain-text.ts";
import { holdsPlaceholder, nameOfIndexedFolder, nameOfNote, stripNoteExtension } from "../../notes/names.ts";
import { LinkResolver, type Resolution, toSlug } from "../../notes/resolver.ts";
import type { Vault } from "../../notes/vault.ts";
import { fold, toNfc } from "../../text/fold.ts";
import { createIdMaker } from "../ids.ts";
import type { LinkTag, LinkType } from "./options.ts";

const MIN_NOTES_WITH_NAVIGATION = 10;

export interface RemovableLink {
  id: string;
  source: string;
  /** Of the link in the original note. */
  start: number;
  end: number;
  anchor: string;
  target: string;
  note: string | undefined;
  /** The same for every link to one note, existing or not. */
  targetKey: string;
  tags: readonly LinkTag[];
}

export interface NoteLinks {
  removable: RemovableLink[];
  /** The targets of the links, embeds and definitions that are never removed. */
  keptTargets: string[];
}

/** Sorts each note's links into those that can be removed and those that stay, and counts why they stay. */
export function findRemovableLinks(
  vault: Vault,
  notes: readonly NoteFacts[],
  settings: { linkTypes: readonly LinkType[]; seed: number },
  skipped: Tally,
): NoteLinks[] {
  const resolver = new LinkResolver(notes, vault.files, vault.dialect, vault.layout, ({ links }) => links);
  const makeId = createIdMaker("l", vault.notes, settings.seed);
  // These can't be copied, so they can't be an answer.
  const lost = new Set(notes.filter(({ problem }) => problem?.code === "unreadable").map(({ path }) => path));
  const byPath = new Map(notes.map((note) => [note.path, note]));
  const namesOf = memoize((path: string) => {
    const { title, aliases } = byPath.get(path) as NoteFacts;
    return [title, ...aliases, nameOfNote(path, vault.dialect), nameOfIndexedFolder(path), path].map(nameKey);
  });

  // There are only a few sets of tags, and a list for each link would be a quarter of its memory.
  const sharedTags = memoize((joined: string) => (joined === "" ? [] : joined.split(",")) as LinkTag[]);
  const keyOfDangling = memoize(danglingKey);
  const wordsOf = memoize((label: string) => plainText(label, vault.dialect));

  function reasonToStay(link: Link, resolution: Resolution, holder: NoteFacts): string | undefined {
    if (link.role !== "prose") return link.role;
    if (resolution.kind === "attachment") return "attachment";
    if (resolution.kind === "note" && lost.has(resolution.path)) return "unreadable";
    if (resolution.kind === "note" && resolution.path === holder.path) return "same-note";
    if (resolution.kind === "dangling" && holdsPlaceholder(link.target)) return "placeholder";
    if (link.syntax === "markdown" && wordsOf(link.label as string) === "") return "no-text";
    return holder.canBeMasked ? undefined : "nul-bytes";
  }

  function isName(link: Link, anchor: string, note: string | undefined): boolean {
    const words = link.syntax === "wiki" ? anchor : wordsOf(anchor);
    // Most links show the name to the letter, and need no keys.
    if (words === (note === undefined ? link.target : byPath.get(note)?.title)) return true;
    const shown = nameKey(words);
    const names = note === undefined ? [nameKey(link.target)] : namesOf(note);
    return names.includes(shown) || (shown.includes("/") && anchor === link.target);
  }

  function tagsOf(link: Link, anchor: string, resolution: Resolution): readonly LinkTag[] {
    const isNote = resolution.kind === "note";
    const tags: LinkTag[] = isNote ? [] : ["dangling"];
    if (isName(link, anchor, isNote ? resolution.path : undefined)) tags.push("anchor-is-name");
    if (isNote && resolution.isAmbiguous) tags.push("ambiguous");
    return sharedTags(tags.join());
  }

  const all = notes.map((holder) => {
    const source = holder.path;
    const found: NoteLinks = { removable: [], keptTargets: [] };
    const anchors = new Tally();
    for (const link of holder.links) {
      const resolution = resolver.resolve(link, source);
      const note = resolution.kind === "note" ? resolution.path : undefined;
      // Foam defines a link by its label, and points it nowhere if the note is missing.
      if (link.role === "definition") found.keptTargets.push(danglingKey(link.label as string));
      if (resolution.kind === "external") continue;
      const targetKey = note ?? keyOfDangling(link.target);
      const isWanted = link.role !== "definition" && settings.linkTypes.includes(link.syntax);
      const reason = isWanted ? reasonToStay(link, resolution, holder) : undefined;
      if (reason) skipped.add(reason);
      if (reason || !isWanted) {
        found.keptTargets.push(targetKey);
        continue;
      }
      const anchor = link.label ?? link.target;
      const id = makeId(source, anchor, anchors.add(toNfc(anchor)));
      const { start, end, target } = link;
      found.removable.push({
        id,
        source,
        start,
        end,
        anchor,
        target,
        note,
        targetKey,
        tags: tagsOf(link, anchor, resolution),
      });
    }
    return found;
  });
  for (const link of listNavigation(all)) link.tags = sharedTags([...link.tags, "navigation"].join());
  return all;
}

/** The links whose anchor most notes have, as with `Next` and a site's menu in pages that were converted from HTML. */
function listNavigation(notes: readonly NoteLinks[]): RemovableLink[] {
  const holders = new Tally();
  for (const { removable } of notes)
    for (const anchor of new Set(removable.map(({ anchor }) => anchor))) holders.add(anchor);
  const least = Math.max(MIN_NOTES_WITH_NAVIGATION, notes.length / 2);
  const menu = new Set(holders.names().filter((anchor) => holders.count(anchor) > least));
  return menu.size === 0 ? [] : notes.flatMap(({ removable }) => removable.filter(({ anchor }) => menu.has(anchor)));
}

/** No path holds a NUL, so this can't be taken for a note. */
export function danglingKey(target: string): string {
  return `\0${fold(stripNoteExtension(target))}`;
}

function nameKey(name: string): string {
  return toSlug(stripNoteExtension(name));
}
