import type { NoteReading } from "../generate/reading-summary.ts";
import { describeCounts } from "./output.ts";

/** The lines of a generator's summary that say how the notes were read. */
export function describeReading({ titles, title_sources, left_out }: NoteReading): string[] {
  return [...describeCounts(`titles by ${titles}`, title_sources), ...describeCounts("files left out", left_out)];
}
