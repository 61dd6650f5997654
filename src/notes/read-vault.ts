import { availableParallelism } from "node:os";
import { jobsOption, readOption } from "../io/option-schemas.ts";
import type { RunOptions } from "../io/options.ts";
import { packagePath } from "../io/package.ts";
import { type Warning, warningAbout } from "../io/warnings.ts";
import { runInParallel } from "../io/workers.ts";
import readFacts, { type FactNeeds, type FactRequest, type NoteFacts } from "./facts.ts";
import type { Vault } from "./vault.ts";

const BATCH_SIZE = 100;
/** A worker takes about as long to start and warm up as this thread takes to read so many notes. */
const NOTES_PER_THREAD = 1500;

/** Until about so many notes are read, V8's optimizer keeps a second core busy beside each thread. */
const WARM_UP_NOTES = 15_000;
/** Reading a note's words too is about so many times the work. */
const VOCABULARY_COST = 2;

function defaultThreads(noteCount: number, { vocabulary }: FactNeeds): number {
  const cores = availableParallelism();
  return noteCount * (vocabulary ? VOCABULARY_COST : 1) > WARM_UP_NOTES ? cores : Math.ceil(cores / 2);
}

/** The facts of every note, in path order, with the warnings of both listing and reading. */
export async function readVault(
  vault: Vault,
  needs: FactRequest,
  { jobs, onProgress }: RunOptions,
): Promise<{ notes: NoteFacts[]; warnings: Warning[] }> {
  const total = vault.notes.length;
  const notes: NoteFacts[] = [];
  const warnings = [...vault.warnings];
  const batches = runInParallel({
    run: readFacts,
    module: packagePath("dist/notes/facts.js"),
    items: vault.notes,
    settings: { ...needs, root: vault.root, dialect: vault.dialect.name },
    batchSize: BATCH_SIZE,
    threads: Math.min(
      readOption("--jobs", jobsOption, jobs ?? defaultThreads(total, needs)),
      Math.ceil(total / NOTES_PER_THREAD),
    ),
  });
  for await (const batch of batches) {
    for (const note of batch) {
      notes.push(note);
      if (note.problem) warnings.push(warningAbout(note.path, note.problem));
    }
    onProgress?.({ stage: "Reading notes", done: notes.length, total });
  }
  return { notes, warnings };
}
