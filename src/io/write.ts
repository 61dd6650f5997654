import { createHash } from "node:crypto";
import { closeSync, fsyncSync, openSync, writeFileSync } from "node:fs";

const FLUSH_LENGTH = 1 << 18;

/** Text to write, whole or in pieces. */
export type Content = string | Iterable<string> | AsyncIterable<string>;

/** Writes `content` through to the disk and returns its SHA-256. Without a `file`, only hashes it. */
export async function writeContent(file: string | undefined, content: Content): Promise<string> {
  const hash = createHash("sha256");
  const descriptor = file === undefined ? undefined : openSync(file, "w");
  let pending = "";
  const flush = (): void => {
    const bytes = Buffer.from(pending);
    pending = "";
    hash.update(bytes);
    if (descriptor !== undefined) writeFileSync(descriptor, bytes);
  };
  const add = (piece: string): void => {
    pending += piece;
    if (pending.length >= FLUSH_LENGTH) flush();
  };
  try {
    if (typeof content === "string") add(content);
    else if (Symbol.iterator in content) for (const piece of content) add(piece);
    else for await (const piece of content) add(piece);
    flush();
    if (descriptor !== undefined) fsyncSync(descriptor);
    return hash.digest("hex");
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function jsonLine(value: unknown): string {
  return `${JSON.stringify(value)}\n`;
}

export function* mapLazily<T, U>(values: Iterable<T>, transform: (value: T) => U): Generator<U> {
  for (const value of values) yield transform(value);
}
