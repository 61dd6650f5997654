import { createHash } from "node:crypto";
import { closeSync, fstatSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { decodeText, stripByteOrderMark } from "./encoding.ts";
import { describeError, GigamindError } from "./errors.ts";
import { sha256 } from "./hash.ts";
import { noteInput } from "./inputs.ts";
import { explainBadJson } from "./json-syntax.ts";
import { formatMegabytes } from "./limits.ts";
import type { Problem } from "./warnings.ts";

const CHUNK_BYTES = 1 << 20;

export const NOT_TEXT = "it is not UTF-8 or UTF-16 text. Save it as UTF-8";

/** What tells later whether a file is still the one that was read. */
export interface FileStamp {
  sha256: string;
  size: number;
  modifiedAt: number;
}

export type FileRead = { bytes: Buffer; stamp: FileStamp; mode: number } | { problem: Problem };

/** Reads one of many input files, where a failure is a warning and not the end of the run. */
export function readInputFile(file: string, maxBytes: number): FileRead {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, "r");
    const { size, mtimeMs, mode } = fstatSync(descriptor);
    if (size > maxBytes) {
      const message = `skipped: its ${formatMegabytes(size)} are over the limit of ${formatMegabytes(maxBytes)}`;
      return { problem: { code: "too-large", message } };
    }
    const buffer = Buffer.allocUnsafe(size);
    let length = 0;
    for (let count = 1; length < size && count > 0; length += count) {
      count = readSync(descriptor, buffer, length, size - length, length);
    }
    const bytes = length === size ? buffer : buffer.subarray(0, length);
    return { bytes, stamp: { sha256: sha256(bytes), size, modifiedAt: mtimeMs }, mode };
  } catch (error) {
    return { problem: { code: "unreadable", message: `skipped: ${describeError(error)}` } };
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Reads a file that the run can't do without. The text comes without a byte order mark. */
export function readRequiredText(what: string, file: string): { bytes: Buffer; text: string } {
  noteInput(what, file);
  try {
    return readText(file);
  } catch (error) {
    throw cannotRead(what, file, error);
  }
}

function readText(file: string): { bytes: Buffer; text: string } {
  const bytes = readFileSync(file);
  const decoded = decodeText(bytes);
  if (!decoded) throw new Error(NOT_TEXT);
  return { bytes, text: stripByteOrderMark(decoded.text) };
}

export function cannotRead(what: string, file: string, cause: unknown): GigamindError {
  return new GigamindError(`Can't read ${what} ${file}: ${describeError(cause)}.`);
}

/** The parsed content of one of the tool's own small files, or `undefined` if it is missing or no JSON. */
export function readJsonIfAny(file: string): unknown {
  try {
    return JSON.parse(readText(file).text);
  } catch {
    return undefined;
  }
}

/** A file's first bytes as UTF-8. Empty if it can't be read. */
export function readOpening(file: string, byteCount: number): string {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, "r");
    const buffer = Buffer.allocUnsafe(byteCount);
    return buffer.toString("utf8", 0, readSync(descriptor, buffer));
  } catch {
    return "";
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Says why `readJsonIfAny` found nothing. */
export function explainUnreadJson(file: string): string {
  try {
    return explainBadJson(readText(file).text);
  } catch (error) {
    return describeError(error);
  }
}

/** Hashes a file of any size, and hands each chunk to `onChunk` on the way. */
export function hashFile(file: string, onChunk?: (chunk: Buffer) => void): string {
  const hash = createHash("sha256");
  const descriptor = openSync(file, "r");
  try {
    const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, fstatSync(descriptor).size + 1));
    for (let count = readSync(descriptor, buffer); count > 0; count = readSync(descriptor, buffer)) {
      hash.update(buffer.subarray(0, count));
      onChunk?.(buffer.subarray(0, count));
    }
    return hash.digest("hex");
  } finally {
    closeSync(descriptor);
  }
}

export function changedDuringRun(name: string): GigamindError {
  return new GigamindError(`${name} changed during the run, so nothing was written. Run the command again.`);
}

export function assertUnchanged(file: string, name: string, stamp: FileStamp): void {
  try {
    const { size, mtimeMs } = statSync(file);
    if (size === stamp.size && (mtimeMs === stamp.modifiedAt || hashFile(file) === stamp.sha256)) return;
  } catch {
    // A file that is gone has changed too.
  }
  throw changedDuringRun(name);
}
