import type { Batch } from "../../io/workers.ts";
import { countPassages, type PassageTable } from "../../text/passage-finder.ts";
import { type DialectName, dialectNamed } from "../dialects/registry.ts";
import type { Stretch } from "../markdown/hidden-spans.ts";
import { readNote } from "../read-note.ts";
import { readingsOf } from "./readings.ts";

/** A plain text, and where its note has it. */
export interface Sought extends Stretch {
  text: string;
}

export interface FileToSearch {
  file: string;
  /** In the table, the `count` texts that are from this file follow one another, from `firstIndex` on. */
  firstIndex: number;
  count: number;
  /** Those texts, if a second place in this file counts too. Otherwise there are none. */
  own: readonly Sought[];
}

/** Plain data, since it is sent to workers. */
interface SearchSettings {
  root: string;
  dialect: DialectName;
  table: PassageTable;
}

/** For each file, the indexes of the texts that it holds out of their own place. Runs in workers too. */
export default function searchFiles({ items, settings }: Batch<FileToSearch, SearchSettings>): number[][] {
  return items.map((item) => searchFile(item, settings));
}

function searchFile(item: FileToSearch, settings: SearchSettings): number[] {
  const { file, own, firstIndex } = item;
  const { table } = settings;
  const dialect = dialectNamed(settings.dialect);
  const read = readNote(settings.root, file);
  const text = "text" in read ? read.text : "";

  function isInPlace(sought: Sought, index: number, way: number): boolean {
    const typed = text.slice(sought.start, sought.end);
    const reading = way === 0 ? typed : readingsOf(typed, dialect)[1];
    return reading.trim() === sought.text || countPassages(table, reading).has(index);
  }

  const found: number[] = [];
  // A note is often named by its main sentence.
  const readings = readingsOf(`${file}\n${text}`, dialect);
  for (const [way, reading] of readings.entries()) {
    if (reading === readings[way - 1]) break;
    for (const [index, count] of countPassages(table, reading)) {
      const sought = own[index - firstIndex];
      if (sought ? count > 1 || !isInPlace(sought, index, way) : !isFrom(item, index)) found.push(index);
    }
  }
  return found;
}

export function isFrom({ firstIndex, count }: FileToSearch, index: number): boolean {
  return index >= firstIndex && index < firstIndex + count;
}
