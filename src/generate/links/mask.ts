import { mapLazily } from "../../io/write.ts";
import { contextAround, type LinkRecord } from "../../tasks/links/records.ts";
import { danglingKey, type NoteLinks, type RemovableLink } from "./removable-links.ts";

/**
 * Replaces the chosen links by their text. It goes forward and records each range in the new text: going backward
 * would keep the old positions valid, but shift every range already recorded.
 */
export function maskNote(
  original: string,
  { removable, keptTargets }: NoteLinks,
  chosen: ReadonlySet<RemovableLink>,
): { text: string; records: Iterable<LinkRecord> } {
  const stillLinked = new Set(keptTargets);
  const removed: { link: RemovableLink; start: number }[] = [];
  let text = "";
  let copiedUpTo = 0;
  for (const link of removable) {
    if (!chosen.has(link)) {
      stillLinked.add(link.targetKey);
      continue;
    }
    text += original.slice(copiedUpTo, link.start);
    removed.push({ link, start: text.length });
    text += link.anchor;
    copiedUpTo = link.end;
  }
  text += original.slice(copiedUpTo);

  const records = mapLazily(removed, ({ link, start }): LinkRecord => {
    const end = start + link.anchor.length;
    const isStillLinked = stillLinked.has(link.targetKey) || stillLinked.has(danglingKey(link.target));
    return {
      id: link.id,
      source_note: link.source,
      anchor: link.anchor,
      anchor_range: { start, end },
      expected_links: [link.target],
      expected_notes: link.note === undefined ? [] : [link.note],
      context: contextAround(text, { start, end }),
      tags: isStillLinked ? [...link.tags, "still-linked"] : [...link.tags],
    };
  });
  return { text, records };
}
