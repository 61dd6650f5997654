import { Tally } from "../../io/collections.ts";
import { compareText } from "../../io/paths.ts";
import type { LinkSettings } from "./options.ts";
import type { NoteLinks, RemovableLink } from "./removable-links.ts";

/** Chooses the links to remove: the lowest ids, as far as the ratio, the floor per note and the cap per target allow. */
export function drawLinks(notes: readonly NoteLinks[], settings: LinkSettings, skipped: Tally): Set<RemovableLink> {
  const eligible: RemovableLink[] = [];
  for (const { removable } of notes) {
    for (const link of removable) {
      const reason = link.tags.find((tag) => settings.skip.includes(tag));
      if (reason) skipped.add(reason);
      else eligible.push(link);
    }
  }
  eligible.sort((a, b) => compareText(a.id, b.id));

  const chosen = new Set<RemovableLink>();
  const perTarget = new Tally();
  const take = (link: RemovableLink): boolean => {
    if (perTarget.count(link.targetKey) === settings.maxPerTarget) return false;
    perTarget.add(link.targetKey);
    chosen.add(link);
    return true;
  };

  if (settings.atLeastOne) {
    const served = new Set<string>();
    for (const link of eligible) if (!served.has(link.source) && take(link)) served.add(link.source);
  }
  const quota = settings.removeRatio === 0 ? 0 : Math.max(1, Math.round(settings.removeRatio * eligible.length));
  for (const link of eligible) {
    if (chosen.size >= quota) break;
    if (!chosen.has(link) && !take(link)) skipped.add("max-per-target");
  }
  return chosen;
}
