// What a pass over the notes is worth, by its size. `cost` is its work for each note, as a multiple of reading it.
import { availableParallelism } from "node:os";
import { jobsOption, readOption } from "../io/option-schemas.ts";

/** A worker takes about as long to start and warm up as this thread takes to read so many notes. */
const NOTES_PER_THREAD = 1500;
/** Until about so many notes are read, V8's optimizer keeps a second core busy beside each thread. */
const WARM_UP_NOTES = 15_000;

export function threadsFor(noteCount: number, jobs: number | undefined, cost = 1): number {
  const cores = availableParallelism();
  const byDefault = noteCount * cost > WARM_UP_NOTES ? cores : Math.ceil(cores / 2);
  return Math.min(readOption("--jobs", jobsOption, jobs ?? byDefault), Math.ceil(noteCount / NOTES_PER_THREAD));
}
