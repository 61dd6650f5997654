import type { NoteReading } from "../generate/reading-summary.ts";
import { formatCount } from "../text/counts.ts";
import { describeCounts } from "./output.ts";

/** The lines of a generator's summary that say how the notes were read. */
export function describeReading(reading: NoteReading): string[] {
  const { titles, title_sources, left_out, outside_site, unread_folders = [] } = reading;
  const lines = [
    ...describeCounts(`titles by ${titles}`, title_sources),
    ...describeCounts("files left out", left_out),
    ...unread_folders.map(
      (folder) => `  ${folder}/ was left out for its name. To read it, pass --exclude '!${folder}/' after any others.`,
    ),
  ];
  if (!outside_site) return lines;
  return [
    ...lines,
    `  notes outside the site's content: ${formatCount(outside_site.count)}, such as ${outside_site.example}`,
    "    If your search has only the site, leave them out with --exclude, or pass its content folder as --notes.",
  ];
}
