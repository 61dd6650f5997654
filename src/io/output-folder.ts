import { lstatSync, mkdirSync, statSync } from "node:fs";
import path from "node:path";
import { GigamindError } from "./errors.ts";
import { mayWrite, type WriteOptions } from "./options.ts";
import { resolveRealPath } from "./paths.ts";
import { hashFile, readJsonIfAny } from "./read.ts";
import { type Move, moveAll, Stage, writing } from "./staging.ts";
import { type Content, jsonLine, writeContent } from "./write.ts";

/** Lists the hashes of what was written to the folder, so that nothing else in it is ever replaced. */
const LEDGER = path.join(".gigamind", "written.json");

type Ledger = Record<string, string[]>;

/** Refuses, before any work is done, a folder in which one of `names` is somebody else's file. */
export async function checkOutputFolder(out: string, names: readonly string[], force = false): Promise<void> {
  await writing(out, async () => {
    if (statSync(out, { throwIfNoEntry: false })?.isDirectory() === false) {
      throw new GigamindError(`--out ${out} is a file. Name a folder.`);
    }
    const ledger = readLedger(out);
    for (const name of names) {
      const file = path.join(out, name);
      const stats = lstatSync(file, { throwIfNoEntry: false });
      if (stats?.isDirectory()) throw new GigamindError(`Can't write ${file}: it is a folder.`);
      if (stats && stats.size > 0 && !force && !isUntouched(out, name, ledger)) {
        throw new GigamindError(`${file} was edited, or not written by gigamind. Pass --force to replace it.`);
      }
    }
  });
}

/**
 * Writes `files` into a folder and leaves whatever else it holds. They go in in order, each whole.
 * Returns whether they were written.
 * A name without content is an output of other runs: an untouched one is removed, so that it can't pass for this run's.
 */
export async function writeOutputFolder(
  out: string,
  files: Readonly<Record<string, Content | undefined>>,
  options: WriteOptions,
  warnings: readonly unknown[],
): Promise<boolean> {
  const names = Object.keys(files).filter((name) => files[name] !== undefined);
  await checkOutputFolder(out, names, options.force);
  if (options.dryRun) {
    for (const name of names) await writeContent(undefined, files[name] as Content);
    return false;
  }
  return writing(out, async () => {
    const folder = resolveRealPath(out);
    const stage = await Stage.claim(path.join(folder, "output"));
    try {
      const before = readLedger(folder);
      const during = { ...before };
      const after = { ...before };
      const retire: Move[] = [];
      const install: Move[] = [];
      for (const [index, [name, content]] of Object.entries(files).entries()) {
        const file = path.join(folder, name);
        const isInTheWay = content === undefined ? isUntouched(folder, name, before) : exists(file);
        // The old set leaves before the new one comes, so that a kill in between leaves no mix of two runs.
        if (isInTheWay) retire.unshift([file, stage.pathOf(`old-${index}`)]);
        if (content === undefined) continue;
        const hash = await writeContent(stage.pathOf(`new-${index}`), content);
        during[name] = [...(before[name] ?? []), hash];
        after[name] = [hash];
        install.push([stage.pathOf(`new-${index}`), file]);
      }
      if (!mayWrite(options, warnings)) return false;
      await writeContent(stage.pathOf("during"), jsonLine(during));
      await writeContent(stage.pathOf("after"), jsonLine(after));
      for (const name of [...names, LEDGER]) mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      const ledger = path.join(folder, LEDGER);
      moveAll([[stage.pathOf("during"), ledger]]);
      moveAll([...retire, ...install, [stage.pathOf("after"), ledger]]);
      return true;
    } finally {
      stage.discard();
    }
  });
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
