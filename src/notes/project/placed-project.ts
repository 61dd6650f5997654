import path, { posix } from "node:path";
import { pathInside } from "../../io/paths.ts";
import { isContent, joinPaths, type Layout, PLAIN_LAYOUT, pathBelow } from "./layout.ts";
import { BUILD_OUTPUT, listLeftOut } from "./left-out.ts";
import type { Project } from "./project.ts";
import { normalizeFolder } from "./settings.ts";

/** `README.md`, `CHANGELOG.md` and their like lie beside any site, and say nothing about whose the notes are. */
export function isRepositoryFile(note: string): boolean {
  return /^[A-Z][A-Z_-]+\.md$/.test(note);
}

/**
 * A project's settings beside the folder of notes, which may lie in the project, hold it, or stand next to it.
 * Paths are compared from `top`, the deepest folder that holds both, so that none depends on where all that is kept.
 */
export class PlacedProject {
  private readonly project: Project;
  private readonly notes: readonly string[];
  /** From the top. */
  private readonly projectFolder: string;
  private readonly notesFolder: string;
  private readonly contents: Layout["contents"];
  /** From the folder of notes. */
  private readonly output: string[];

  constructor(project: Project, folder: string, root: string, notes: readonly string[]) {
    const contents = project.contents ?? PLAIN_LAYOUT.contents;
    const places = [root, ...contents.map((content) => path.resolve(folder, normalizeFolder(content.folder)))];
    let top = folder;
    while (places.some((place) => pathInside(top, place) === undefined) && top !== path.dirname(top))
      top = path.dirname(top);

    this.project = project;
    this.notes = notes;
    this.projectFolder = pathInside(top, folder) ?? "";
    this.notesFolder = pathInside(top, root) ?? "";
    this.contents = contents.map((content) => ({
      folder: this.fromTop(content.folder),
      address: normalizeFolder(content.address),
    }));
    // A generator that is told to write to the folder that holds its content leaves nothing to tell apart.
    this.output = (project.output ?? [])
      .map((written) => this.fromTop(written))
      .filter((output) => this.contents.every((content) => pathBelow(output, content.folder) === undefined))
      .flatMap((output) => pathBelow(this.notesFolder, output) || []);
  }

  /** Whether at least half of the notes are its content. If not, its marker only happens to lie near them. */
  holdsMostNotes(): boolean {
    let [inside, outside] = [0, 0];
    for (const note of this.notes) {
      if (this.isOutput(note) || this.isUnpublished(note)) continue;
      if (isContent({ notes: this.notesFolder, contents: this.contents }, note)) inside++;
      else if (!isRepositoryFile(note)) outside++;
    }
    return inside > 0 && inside >= outside;
  }

  toLayout(): Layout {
    const { name, basePath, url, settings, titles = [] } = this.project;
    // Someone who names an ignored folder wants its notes.
    const isAllIgnored = this.notes.every((note) => this.isIgnored(note));
    const leftOut = listLeftOut(this.notes, (file) => {
      if (this.isOutput(file)) return undefined;
      return this.isUnpublished(file) ? "not-a-page" : !isAllIgnored && this.isIgnored(file) ? "ignored" : undefined;
    });
    // These are listed even before the site is built.
    if (this.output.length > 0)
      leftOut.set(
        BUILD_OUTPUT,
        this.output.map((folder) => `${folder}/`),
      );
    const ownTitles = new Map<string, string>();
    for (const [page, title] of titles) {
      const note = pathBelow(this.notesFolder, this.fromTop(page));
      if (note && !ownTitles.has(note)) ownTitles.set(note, title);
    }
    return {
      notes: this.notesFolder,
      contents: this.contents,
      name,
      base_path: basePath,
      url,
      titles: ownTitles.size > 0 ? Object.fromEntries(ownTitles) : undefined,
      settings,
      left_out: leftOut.size > 0 ? Object.fromEntries(leftOut) : undefined,
    };
  }

  private isOutput(file: string): boolean {
    return this.output.some((folder) => pathBelow(folder, file) !== undefined);
  }

  private isUnpublished(file: string): boolean {
    return !!this.project.isUnpublished?.(this.fromProject(file));
  }

  private isIgnored(file: string): boolean {
    return !!this.project.isIgnored?.(this.fromProject(file));
  }

  private fromTop(written: string): string {
    return normalizeFolder(joinPaths(this.projectFolder, written));
  }

  private fromProject(file: string): string {
    const fromTop = joinPaths(this.notesFolder, file);
    return pathBelow(this.projectFolder, fromTop) ?? posix.relative(`/${this.projectFolder}`, `/${fromTop}`);
  }
}
