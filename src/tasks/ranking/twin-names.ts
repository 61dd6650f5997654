import type { Warning } from "../../io/warnings.ts";
import { excerpt } from "../../text/fold.ts";

export const INDEXED_TWICE = "indexed-twice";
const OWN_FOLDER = /(?:^|[\\/])eval(?=[\\/])/g;

/**
 * Notices a system that has indexed a masked copy in `eval/` beside the originals. Both names lead to one note, so either
 * file hides the loss of the other.
 */
export class TwinNames {
  warning: Warning | undefined;
  private readonly firstNames = new Map<string, string>();
  private readonly root: string;

  constructor(root: string) {
    this.root = root;
  }

  /** Takes each name once, with the note that it was found to mean. */
  add(note: string, name: string): void {
    const first = this.firstNames.get(note);
    if (first === undefined) this.firstNames.set(note, name);
    // Where the notes themselves lie in such a folder, a whole path and a relative one differ in the same way.
    else if (
      !this.warning &&
      countOwnFolders(first) !== countOwnFolders(name) &&
      countOwnFolders(`${this.root}/`) === 0
    ) {
      const message = `returned both "${excerpt(first)}" and "${excerpt(name)}", which count as one note; let it index either the notes or their copy, and not both`;
      this.warning = { code: INDEXED_TWICE, file: "--system", message };
    }
  }
}

/** A section's name after the path may hold anything. */
function countOwnFolders(name: string): number {
  return name.replace(/#.*/s, "").match(OWN_FOLDER)?.length ?? 0;
}
