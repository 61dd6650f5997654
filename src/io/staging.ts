import { mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describeError, errorCode, GigamindError } from "./errors.ts";
import { sha1 } from "./hash.ts";
import { clearOnExit, withoutInterruption } from "./interruption.ts";
import { clearLeftover } from "./leftovers.ts";

const CLAIM_ATTEMPTS = 5;
const stagesOfThisProcess = new Set<string>();
let stageCount = 0;

/**
 * A hidden folder beside an output, where that output is built before it is renamed in.
 *
 * It is also the output's lock. A run makes its own stage first and looks for others second, so two runs can't both
 * miss each other; and the name holds the process id, so what a killed run left is recognized and cleared.
 */
export class Stage {
  private readonly folder: string;
  private readonly firstNewFolder: string | undefined;
  private readonly forgetExitHook: () => void;

  private constructor(parent: string, prefix: string) {
    this.folder = path.join(parent, `${prefix}${process.pid}-${stageCount++}.tmp`);
    rmSync(this.folder, { recursive: true, force: true });
    this.firstNewFolder = mkdirSync(this.folder, { recursive: true });
    stagesOfThisProcess.add(this.folder);
    this.forgetExitHook = clearOnExit({ folder: this.folder, firstNewFolder: this.firstNewFolder });
  }

  static async claim(output: string): Promise<Stage> {
    const parent = path.dirname(output);
    const prefix = `.gigamind-${sha1(path.basename(output)).slice(0, 8)}-`;
    for (let attempt = 1; ; attempt++) {
      const stage = withoutInterruption(() => new Stage(parent, prefix));
      const rival = stage.findRival(parent, prefix);
      if (!rival) return stage;
      stage.discard();
      if (attempt === CLAIM_ATTEMPTS) {
        throw new GigamindError(`Another run is writing ${output}. Wait for it, or if there is none, delete ${rival}.`);
      }
      // Two runs that start together both step back; unequal waits let one of them through.
      await sleep(10 + Math.random() * 50);
    }
  }

  pathOf(name: string): string {
    return path.join(this.folder, name);
  }

  discard(): void {
    stagesOfThisProcess.delete(this.folder);
    clearLeftover({ folder: this.folder, firstNewFolder: this.firstNewFolder });
    this.forgetExitHook();
  }

  private findRival(parent: string, prefix: string): string | undefined {
    for (const name of readdirSync(parent)) {
      const other = path.join(parent, name);
      const pid = name.startsWith(prefix) ? /^(\d+)-\d+\.tmp$/.exec(name.slice(prefix.length))?.[1] : undefined;
      if (pid === undefined || other === this.folder) continue;
      if (Number(pid) === process.pid ? stagesOfThisProcess.has(other) : isRunning(Number(pid))) return other;
      rmSync(other, { recursive: true, force: true });
    }
    return undefined;
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** A move onto an existing file can only be taken back if `spare` names a copy of that file. */
export type Move = readonly [from: string, to: string, spare?: string];

/**
 * Renames in order. If one fails, the earlier ones are taken back.
 * Ctrl-C stops all of them and `afterwards`, or none.
 */
export function moveAll(moves: readonly Move[], afterwards?: () => void): void {
  const done: Move[] = [];
  withoutInterruption(() => {
    try {
      for (const move of moves) {
        renameSync(move[0], move[1]);
        done.unshift(move);
      }
    } catch (error) {
      for (const [from, to, spare] of done) {
        if (spare === undefined) renameSync(to, from);
        else renameSync(spare, to);
      }
      throw error;
    }
    afterwards?.();
  });
}

/** Runs `write`, and words a system error as a failure to write `output`. */
export async function writing<T>(output: string, write: () => Promise<T>): Promise<T> {
  try {
    return await write();
  } catch (error) {
    if ((error as NodeJS.ErrnoException | null)?.syscall === undefined) throw error;
    throw new GigamindError(`Can't write ${output}: ${describeError(error)}. Nothing was replaced.`);
  }
}
