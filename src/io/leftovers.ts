// What a run must not leave behind when it is cut short. Each is plain data, so that another thread can clear it.
import type * as ChildProcess from "node:child_process";
import { existsSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

/** Loaded on use, since every command waits for this module. */
const childProcess = (): typeof ChildProcess => createRequire(import.meta.url)("node:child_process");

export const IS_WINDOWS = process.platform === "win32";

/** A folder of unfinished output, and the first of the folders above it that had to be made for it. */
interface TemporaryFolder {
  folder: string;
  firstNewFolder: string | undefined;
}

export type Leftover = TemporaryFolder | { processGroup: number };

/** Past the `deadline`, the rest of a folder stays. The next run that writes to the same place removes it. */
export function clearLeftover(leftover: Leftover, deadline?: number): void {
  if ("processGroup" in leftover) killProcessGroup(leftover.processGroup);
  else if (deadline === undefined || !existsSync(leftover.folder) || emptyBefore(deadline, leftover.folder))
    removeTemporaryFolder(leftover);
}

export function killProcessGroup(pid: number, signal: NodeJS.Signals = "SIGKILL"): void {
  try {
    if (IS_WINDOWS) childProcess().spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { stdio: "ignore" });
    else process.kill(-pid, signal);
  } catch {
    // They are all gone already.
  }
}

function removeTemporaryFolder({ folder, firstNewFolder = folder }: TemporaryFolder): void {
  rmSync(folder, { recursive: true, force: true });
  try {
    for (let above = path.dirname(folder); above.length >= firstNewFolder.length; above = path.dirname(above))
      rmdirSync(above);
  } catch {
    // The output is in there now, or somebody else's file.
  }
}

/** Returns whether there was time to remove all that the folder holds. */
function emptyBefore(deadline: number, folder: string): boolean {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const inner = path.join(folder, entry.name);
    if (performance.now() > deadline || (entry.isDirectory() && !emptyBefore(deadline, inner))) return false;
    rmSync(inner, { recursive: true });
  }
  return true;
}
