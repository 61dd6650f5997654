import { groupBy, lazy } from "../io/collections.ts";
import { GigamindError } from "../io/errors.ts";
import { normalizeWrittenPath } from "../io/paths.ts";
import type { Dialect } from "../notes/dialect.ts";
import { type NoteRead, openVault, readNote, type Vault, type VaultOptions } from "../notes/vault.ts";
import { toNfc } from "../text/fold.ts";
import { withManifestDefaults } from "./manifest.ts";
import { readMarker } from "./masked-copy.ts";
import type { NoteDataset } from "./read-dataset.ts";

const CACHED_NOTES = 16;

/** What checking a label needs of a vault. */
export interface NoteSource {
  readonly dialect: Dialect;
  /** The note that a dataset's path names, spelled as on disk. */
  find(written: string): string | undefined;
  read(note: string): NoteRead;
}

/** Finds a dataset's paths among those listed, so that no path can lead out of the folder. */
export function createPathFinder(paths: readonly string[]): (written: string) => string | undefined {
  const exact = new Set(paths);
  const byNfc = lazy(() => groupBy(paths, toNfc));
  return (written) => {
    if (exact.has(written)) return written;
    const path = normalizeWrittenPath(written);
    return exact.has(path) ? path : byNfc().get(toNfc(path))?.[0];
  };
}

export class NoteStore implements NoteSource {
  readonly vault: Vault;
  readonly dialect: Dialect;
  readonly find: NoteSource["find"];
  private readonly cache = new Map<string, NoteRead>();

  constructor(vault: Vault) {
    this.vault = vault;
    this.dialect = vault.dialect;
    this.find = createPathFinder(vault.notes);
  }

  /** Opens the notes that a dataset labels. */
  static open(dataset: NoteDataset, options: VaultOptions): NoteStore {
    const vault = openVault(withManifestDefaults(options, dataset.manifest));
    const wanted = dataset.manifest?.copy_sha256;
    const found = wanted && readMarker(vault.root)?.copy_sha256;
    if (found && found !== wanted) {
      throw new GigamindError(
        `${options.notes} was masked by another run than the one that made ${dataset.file}.\nRun generate-links again, or pass that run's --out-notes.`,
      );
    }
    return new NoteStore(vault);
  }

  read(note: string): NoteRead {
    const read = this.cache.get(note) ?? readNote(this.vault.root, note);
    if (this.cache.size >= CACHED_NOTES) this.cache.clear();
    this.cache.set(note, read);
    return read;
  }

  /** `undefined` if the note can't be read. */
  text(note: string): string | undefined {
    const read = this.read(note);
    return "text" in read ? read.text : undefined;
  }
}
