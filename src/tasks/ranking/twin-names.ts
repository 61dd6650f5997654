import { readName } from "../../corpus/written-name.ts";
import { normalizeWrittenPath } from "../../io/paths.ts";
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
    else if (!this.warning && this.areTwoFiles(note, first, name)) {
      const message = `returned both "${excerpt(first)}" and "${excerpt(name)}", which count as one note; let it index either the notes or their copy, and not both`;
      this.warning = { code: INDEXED_TWICE, file: "--system", message };
    }
  }

  private areTwoFiles(note: string, ...names: [string, string]): boolean {
    // A section's name after the path may hold anything.
    const [one, other] = names.map((name) => name.replace(/#.*/s, "").match(OWN_FOLDER)?.length ?? 0);
    // The whole path of a note in the copy and its path within the copy differ in the same way.
    const isOwnPath = (name: string): boolean =>
      readName(name).some(({ text }) => `${this.root}/${note}`.includes(normalizeWrittenPath(text)));
    return one !== other && !names.every(isOwnPath);
  }
}
