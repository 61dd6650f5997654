import { cpSync, lstatSync, mkdirSync, statSync } from "node:fs";
import path from "node:path";
import { copyDurably, freeBackupEnding } from "./backups.ts";
import { GigamindError } from "./errors.ts";
import { refuseInputAsOutput } from "./inputs.ts";
import { failsStrict, type Publication, type WriteOptions } from "./options.ts";
import { resolveRealPath } from "./paths.ts";
import { hashFile, readJsonIfAny } from "./read.ts";
import { type Move, moveAll, Stage, writing } from "./staging.ts";
import { type Content, jsonLine, writeContent } from "./write.ts";

/** Lists the hashes of what was written to the folder, so that nothing else in it is ever replaced. */
const LEDGER = path.join(".gigamind", "written.json");

type Ledger = Record<string, string[]>;

/**
 * Refuses, before any work is done, a folder in which one of `names` is an input or somebody else's file.
 * Returns those of the second sort, which `force` allows to be replaced.
 */
export function checkOutputFolder(out: string, names: readonly string[], force = false): Promise<string[]> {
  return writing(out, async () => {
    if (statSync(out, { throwIfNoEntry: false })?.isDirectory() === false) {
      throw new GigamindError(`--out ${out} is a file. Name a folder.`);
    }
    for (const name of names) refuseInputAsOutput(path.join(out, name));
    const ledger = readLedger(out);
    return names.filter((name) => {
      const file = path.join(out, name);
      const stats = lstatSync(file, { throwIfNoEntry: false });
      if (stats?.isDirectory()) throw new GigamindError(`Can't write ${file}: it is a folder.`);
      if (!stats || stats.size === 0 || isUntouched(out, name, ledger)) return false;
      if (force) return true;
      throw new GigamindError(
        `${file} was edited, or not written by gigamind in this folder. Pass --force to save and replace it.`,
      );
    });
  });
}

/**
 * Writes `files` into a folder, each whole, and leaves whatever else it holds. Even after a kill, the folder has files
 * of one run only, and among them the last of `files`, which should be the one that matters most.
 * A name without content is an output of other runs: an untouched one is removed, so that it can't pass for this run's.
 */
export async function writeOutputFolder(
  out: string,
  files: Readonly<Record<string, Content | undefined>>,
  options: WriteOptions,
  warnings: readonly unknown[],
): Promise<Publication> {
  const names = Object.keys(files).filter((name) => files[name] !== undefined);
  await checkOutputFolder(out, names, options.force);
  return writing(out, async () => {
    const folder = resolveRealPath(out);
    const stage = options.dryRun ? undefined : await Stage.claim(path.join(folder, "output"));
    try {
      const hashes: Ledger = {};
      for (const [index, name] of names.entries())
        hashes[name] = [await writeContent(stage?.pathOf(`new-${index}`), files[name] as Content)];
      if (failsStrict(options, warnings)) return { written: false, saved: [] };

      // Once more, since writing took time.
      const edited = await checkOutputFolder(out, names, options.force);
      const backups = edited.map((name) => [name, name + freeBackupEnding(path.join(folder, name))] as const);
      const saved = backups.map(([, backup]) => path.join(out, backup));
      if (!stage) return { written: false, saved };

      const saves = backups.map(([name, backup], index): Move => {
        copyDurably(path.join(folder, name), stage.pathOf(`saved-${index}`));
        return [stage.pathOf(`saved-${index}`), path.join(folder, backup)];
      });
      const before = readLedger(folder);
      const outdated = Object.keys(files).filter((name) => !names.includes(name) && isUntouched(folder, name, before));
      for (const name of outdated) refuseInputAsOutput(path.join(out, name));
      const [beginLedger, endLedger] = await stageLedger(stage, folder, before, hashes);
      for (const name of [...names, LEDGER]) mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      moveAll([...saves, beginLedger, ...planSwap(stage, folder, names, outdated), endLedger]);
      return { written: true, saved };
    } finally {
      stage?.discard();
    }
  });
}

/** While the files are swapped, the ledger has the old and the new hashes, so that after a kill both are known. */
async function stageLedger(stage: Stage, folder: string, before: Ledger, hashes: Ledger): Promise<[Move, Move]> {
  const both = Object.entries(hashes).map(([name, hash]) => [name, [...(before[name] ?? []), ...hash]]);
  await writeContent(stage.pathOf("during"), jsonLine({ ...before, ...Object.fromEntries(both) }));
  await writeContent(stage.pathOf("after"), jsonLine({ ...before, ...hashes }));
  const ledger = path.join(folder, LEDGER);
  return [moveOver(stage.pathOf("during"), ledger), [stage.pathOf("after"), ledger]];
}

/** The old files leave but for the main one, which is then replaced in one step, and the new files follow it. */
function planSwap(stage: Stage, folder: string, names: readonly string[], outdated: readonly string[]): Move[] {
  const installs = names.map((name, index): Move => [stage.pathOf(`new-${index}`), path.join(folder, name)]);
  const [newMain, main] = installs.pop() as Move;
  const retirements = [...names.slice(0, -1), ...outdated]
    .map((name, index): Move => [path.join(folder, name), stage.pathOf(`old-${index}`)])
    .filter(([file]) => exists(file));
  return [...retirements, moveOver(newMain, main), ...installs];
}

/** A move that leaves no moment without a file at `place`, and can still be taken back. */
function moveOver(staged: string, place: string): Move {
  if (!exists(place)) return [staged, place];
  const spare = `${staged}-spare`;
  cpSync(place, spare, { verbatimSymlinks: true });
  return [staged, place, spare];
}

function exists(file: string): boolean {
  return lstatSync(file, { throwIfNoEntry: false }) !== undefined;
}

function readLedger(folder: string): Ledger {
  const entries = Object.entries(readJsonIfAny(path.join(folder, LEDGER)) ?? {});
  return Object.fromEntries(entries.filter(([, hashes]) => Array.isArray(hashes)));
}

function isUntouched(folder: string, name: string, ledger: Ledger): boolean {
  const file = path.join(folder, name);
  const isFile = lstatSync(file, { throwIfNoEntry: false })?.isFile() ?? false;
  return isFile && (ledger[name]?.includes(hashFile(file)) ?? false);
}
