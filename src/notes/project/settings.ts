import { posix } from "node:path";
import { isObject } from "../../io/json-values.ts";
import { parseToml } from "../metadata/toml.ts";
import { parseYaml } from "../metadata/yaml.ts";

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

/** `./docs/` is `docs`, and `.` is empty. */
export function normalizeFolder(written: string): string {
  return posix.normalize(`./${written.replaceAll("\\", "/")}/`).replace(/^\.\/$|\/$/, "");
}
