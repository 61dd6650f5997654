// Tells which tool a folder of notes belongs to. The nearest marker wins whose project really holds these notes.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { groupBy } from "../../io/collections.ts";
import { absolutePath, resolveRealPath } from "../../io/paths.ts";
import type { Warning } from "../../io/warnings.ts";
import type { Dialect } from "../dialects/dialect.ts";
import type { DialectName } from "../dialects/registry.ts";
import type { Layout } from "./layout.ts";
import { isRepositoryFile, PlacedProject } from "./placed-project.ts";
import { type NoteSample, openProjectFolder } from "./project.ts";

/** A folder with one of these is a project's root, and what lies above it is another project's. */
const ROOT_MARKERS = [".git", ".hg", ".svn", ".jj"];

export interface Detected {
  dialect: Dialect<DialectName>;
  layout: Layout;
  warnings: Warning[];
}

/** Which of `dialects` the notes in `root` are written in; `undefined` if nothing shows any. */
export function detectDialect(
  root: string,
  sample: NoteSample,
  dialects: readonly Dialect<DialectName>[],
): Detected | undefined {
  const notes = sample.paths;
  const sites = dialects.filter(({ isSite }) => isSite);
  const attempts = [
    ...listFoldersUpToRoot(root).map((folder) => ({ folder, candidates: dialects })),
    // Someone who names a whole repository means the site in its `docs/`.
    ...listMainFolders(notes.filter((note) => !isRepositoryFile(note))).map((folder) => ({
      folder: path.resolve(root, folder),
      candidates: sites,
    })),
  ];
  for (const { folder, candidates } of attempts) {
    for (const dialect of candidates) {
      const detected = detectByMarker(dialect, folder, root, sample);
      if (detected) return detected;
    }
  }
  for (const dialect of dialects) {
    const project = dialect.recognize?.(sample);
    if (project) return { dialect, layout: new PlacedProject(project, root, root, notes).toLayout(), warnings: [] };
  }
  return undefined;
}

function detectByMarker(
  dialect: Dialect<DialectName>,
  folder: string,
  root: string,
  sample: NoteSample,
): Detected | undefined {
  for (const marker of dialect.markers) {
    if (!existsSync(absolutePath(folder, marker))) continue;
    const warnings: Warning[] = [];
    const warn = (warning: Warning): void => {
      warnings.push({ ...warning, file: path.relative(root, warning.file).replaceAll(path.sep, "/") });
    };
    const project = dialect.readProject?.(openProjectFolder(folder, marker, sample, warn));
    const placed = project && new PlacedProject(project, folder, root, sample.paths);
    // A note app opens all of the folder that it is pointed at. A generator publishes only its content.
    const isTheirs = placed && ((folder === root && !dialect.isSite) || placed.holdsMostNotes());
    if (isTheirs) return { dialect, layout: placed.toLayout(), warnings };
  }
  return undefined;
}

/** The folder and those above it, up to the repository's root. Outside a repository, up to below the home folder. */
function listFoldersUpToRoot(root: string): string[] {
  const home = resolveRealPath(homedir());
  const folders = [root];
  for (let folder = root; !ROOT_MARKERS.some((marker) => existsSync(absolutePath(folder, marker))); ) {
    const parent = path.dirname(folder);
    if (parent === folder || parent === home || folder === home) break;
    folder = parent;
    folders.push(folder);
  }
  return folders;
}

/** The folder that holds at least half of the notes, the one in it that still does, and so on. */
function listMainFolders(notes: readonly string[], parent = "", total = notes.length): string[] {
  const below = notes.filter((note) => note.includes("/", parent.length));
  for (const [folder, inside] of groupBy(below, (note) => note.slice(0, note.indexOf("/", parent.length) + 1))) {
    if (inside.length * 2 >= total) return [folder, ...listMainFolders(inside, folder, total)];
  }
  return [];
}
