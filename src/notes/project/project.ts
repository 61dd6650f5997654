// What a dialect is shown of the folders around the notes, and what it tells about them.
import { existsSync } from "node:fs";
import path from "node:path";
import { memoize } from "../../io/collections.ts";
import { stripByteOrderMark } from "../../io/encoding.ts";
import { describeError } from "../../io/errors.ts";
import { listNames } from "../../io/walk.ts";
import type { Warning } from "../../io/warnings.ts";
import { readNote } from "../read-note.ts";
import type { Content } from "./layout.ts";
import { parseSettings, Settings } from "./settings.ts";

const SAMPLE_SIZE = 30;
const SAMPLED_LENGTH = 20_000;

/** What a tool's settings say. Paths are from the folder that holds the marker, and a folder's ends in `/` in a test. */
export interface Project {
  /** The folders that hold its notes, by default just its own. Where one lies in another, it comes first. */
  contents?: Content[];
  /** The folders that its generator writes. */
  output?: string[];
  /** Whether the user told the tool to ignore a path. */
  isIgnored?(path: string): boolean;
  /** Whether a Markdown file is no page of the site: a table of contents, a partial, a part of a theme. */
  isUnpublished?(path: string): boolean;
  /** What its navigation calls its pages. */
  titles?: [page: string, title: string][];
  /** The rest is kept in the `Layout`, which explains it. */
  name?: string;
  basePath?: string;
  url?: string;
  settings?: Record<string, string | undefined>;
}

/** A folder that holds one of a dialect's markers. A file that is missing or can't be read is empty. */
export interface ProjectFolder {
  marker: string;
  has(path: string): boolean;
  list(folder: string): string[];
  readText(file: string): string;
  /** Of a YAML, TOML or JSON file. */
  readSettings(file: string): Settings;
  notes: NoteSample;
}

/** The notes whose dialect is to be told. */
export interface NoteSample {
  paths: readonly string[];
  read(path: string): string;
  /** The openings of a few notes from all over the vault, each read only when it is asked for. */
  some(): Iterable<string>;
}

export function sampleNotes(root: string, paths: readonly string[]): NoteSample {
  const read = memoize((note: string) => readText(root, note));
  function* some(): Generator<string> {
    const count = Math.min(paths.length, SAMPLE_SIZE);
    for (let step = 0; step < count; step++) {
      yield read(paths[Math.floor((step * paths.length) / count)] as string).slice(0, SAMPLED_LENGTH);
    }
  }
  return { paths, read, some };
}

/** `warn` is told of each file of settings that is broken, by its absolute path. */
export function openProjectFolder(
  folder: string,
  marker: string,
  notes: NoteSample,
  warn: (warning: Warning) => void,
): ProjectFolder {
  return {
    marker,
    notes,
    has: (file) => existsSync(path.join(folder, file)),
    list: (inside) => listNames(path.join(folder, inside)),
    readText: (file) => readText(folder, file),
    readSettings(file): Settings {
      try {
        return parseSettings(file, readText(folder, file));
      } catch (error) {
        const message = `it can't be parsed, so the tool's default settings are assumed (${describeError(error).split("\n")[0]})`;
        warn({ code: "bad-settings", file: path.join(folder, file), message });
        return new Settings();
      }
    },
  };
}

function readText(folder: string, file: string): string {
  const read = readNote(folder, file);
  return "text" in read ? stripByteOrderMark(read.text) : "";
}

/** The path of a site's address: `handbook` for `https://example.org/handbook/`. */
export function basePathOf(url: string | undefined): string | undefined {
  return url?.replace(/^(?:\w+:)?\/\/[^/]*/, "").replace(/^\/+|\/+$/g, "") || undefined;
}
