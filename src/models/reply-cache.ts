import { appendFileSync, existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import type { ZodType } from "zod";
import { describeError, GigamindError } from "../io/errors.ts";
import { isObject, parseJson } from "../io/json-values.ts";
import { openLines } from "../io/lines.ts";

/**
 * What a model answered, as JSON Lines of `{key, …}`. The file is only ever added to, as each reply comes, so a run that
 * is killed loses at most the line that it was writing. A line that can't be read is passed over, and asked again.
 */
export class ReplyCache<Entry extends object> {
  readonly file: string;
  private readonly schema: ZodType<Entry>;
  private hasAdded = false;

  constructor(file: string, schema: ZodType<Entry>) {
    this.file = file;
    this.schema = schema;
  }

  /** The entries by key. Where two runs at once stored the same key, the first stays. */
  *read(): Generator<[key: string, entry: Entry]> {
    if (!existsSync(this.file)) return;
    const seen = new Set<string>();
    for (const line of openLines("the cache", this.file).all) {
      const value = parseJson(line);
      if (!isObject(value) || typeof value.key !== "string" || seen.has(value.key)) continue;
      const { data } = this.schema.safeParse(value);
      if (!data) continue;
      seen.add(value.key);
      yield [value.key, data];
    }
  }

  /** Call it before a request goes out: a reply that can't be kept may have cost money. */
  checkWritable(): void {
    const isNew = !existsSync(this.file);
    this.append("");
    if (isNew) rmSync(this.file, { force: true });
  }

  add(entries: readonly (Entry & { key: string })[]): void {
    // The line break ends a line that a killed run left open.
    const opening = !this.hasAdded && existsSync(this.file) ? "\n" : "";
    this.append(opening + entries.map((entry) => `${toAscii(JSON.stringify(entry))}\n`).join(""));
    this.hasAdded = true;
  }

  private append(text: string): void {
    try {
      mkdirSync(dirname(this.file), { recursive: true });
      appendFileSync(this.file, text);
    } catch (error) {
      throw new GigamindError(`Can't write the cache ${this.file}: ${describeError(error)}.`);
    }
  }
}

/** A line that was cut off inside a character would make the whole file invalid UTF-8. */
function toAscii(json: string): string {
  return json.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
