import { posix } from "node:path";
import { isObject } from "../../io/json-values.ts";
import { compilePatterns } from "../../io/patterns.ts";
import { parseToml } from "../metadata/toml.ts";
import { parseYaml } from "../metadata/yaml.ts";
import { pathBelow } from "./layout.ts";

/** Captures the quote and the text. One with `$` may hold a variable. */
const STRING = /(["'`])([^\n$]*?)\1/.source;

/** Some part of a tool's settings. A key may be in any letter case, and what is missing or of another type is nothing. */
export class Settings {
  private readonly value: unknown;

  constructor(value?: unknown) {
    this.value = value;
  }

  at(...[key, ...deeper]: string[]): Settings {
    if (key === undefined) return this;
    const found = this.entries().find(([name]) => name.toLowerCase() === key.toLowerCase());
    return found?.[1].at(...deeper) ?? new Settings();
  }

  text(...keys: string[]): string | undefined {
    const { value } = this.at(...keys);
    return (typeof value === "string" && value.trim()) || undefined;
  }

  folder(...keys: string[]): string | undefined {
    const written = this.text(...keys);
    return written && normalizeFolder(written);
  }

  entries(): [string, Settings][] {
    return Object.entries(isObject(this.value) ? this.value : {}).map(([key, value]) => [key, new Settings(value)]);
  }

  items(): Settings[] {
    return Array.isArray(this.value) ? this.value.map((item) => new Settings(item)) : [];
  }

  texts(): string[] {
    return this.items().flatMap((item) => item.text() ?? []);
  }
}

/** Parses a file by its extension, and throws if it is broken. */
export function parseSettings(file: string, text: string): Settings {
  if (text.trim() === "") return new Settings();
  return new Settings(
    file.endsWith(".json") ? JSON.parse(text) : file.endsWith(".toml") ? parseToml(text) : parseYaml(text),
  );
}

/** The first string that a script gives a key. Settings that are a program are only searched, and never run. */
export function stringInScript(script: string, key: string): string | undefined {
  return new RegExp(`\\b${key}["']?\\s*:\\s*${STRING}`).exec(withoutComments(script))?.[2];
}

/** The strings of the first list that a script gives a key. */
export function stringsInScript(script: string, key: string): string[] {
  const list = new RegExp(`\\b${key}["']?\\s*:\\s*\\[([^\\]]*)`).exec(withoutComments(script))?.[1] ?? "";
  return Array.from(list.matchAll(new RegExp(STRING, "g")), ([, , text]) => text as string);
}

function withoutComments(script: string): string {
  return script.replace(/^[ \t]*\/\/.*/gm, "");
}

/** Makes the test of whether a file lies in `folder`, and matches there one of some patterns in gitignore syntax. */
export function matcherBelow(folder: string, patterns: readonly string[]): (path: string) => boolean {
  const [matches, top] = [compilePatterns(patterns), normalizeFolder(folder)];
  return (path) => {
    const rest = pathBelow(top, path);
    return !!rest && !rest.endsWith("/") && !!matches(rest, false);
  };
}

/** A glob in gitignore syntax, where it would otherwise match at any depth. */
export function anchorGlob(glob: string): string {
  return glob.replace(/^(!?)(?:\.?\/)?/, "$1/");
}

/** `./docs/` is `docs`, and `.` is empty. */
export function normalizeFolder(written: string): string {
  return posix.normalize(`./${written.replaceAll("\\", "/")}/`).replace(/^\.\/$|\/$/, "");
}
