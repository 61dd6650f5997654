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

/** The layout of a site whose settings lie in `root`, although it holds too few of the notes to give them its dialect. */
export function findMinorSite(
  root: string,
  sample: NoteSample,
  dialects: readonly Dialect<DialectName>[],
): Layout | undefined {
  const [site] = dialects.flatMap((dialect) => (dialect.isSite ? placeProjects(dialect, root, root, sample) : []));
  return site?.placed.toLayout();
}

function detectByMarker(
  dialect: Dialect<DialectName>,
  folder: string,
  root: string,
  sample: NoteSample,
): Detected | undefined {
  // A note app opens all of the folder that it is pointed at. A generator publishes only its content.
  const theirs = placeProjects(dialect, folder, root, sample).find(
    ({ placed }) => (folder === root && !dialect.isSite) || placed.holdsMostNotes(),
  );
  return theirs && { dialect, layout: theirs.placed.toLayout(), warnings: theirs.warnings };
}

/** What each of a dialect's markers in a folder says. */
function placeProjects(
  dialect: Dialect,
  folder: string,
  root: string,
  sample: NoteSample,
): { placed: PlacedProject; warnings: Warning[] }[] {
  const markers = dialect.markers.filter((marker) => existsSync(absolutePath(folder, marker)));
  return markers.flatMap((marker) => {
    const warnings: Warning[] = [];
    const warn = (warning: Warning): void => {
      warnings.push({ ...warning, file: path.relative(root, warning.file).replaceAll(path.sep, "/") });
    };
    const project = dialect.readProject?.(openProjectFolder(folder, marker, sample, warn));
    return project ? { placed: new PlacedProject(project, folder, root, sample.paths), warnings } : [];
  });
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
