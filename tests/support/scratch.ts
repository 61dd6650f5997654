import { constants } from "node:buffer";
import { appendFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";

const root = realpathSync(mkdtempSync(join(tmpdir(), "gigamind-test-")));
afterAll(() => rmSync(root, { recursive: true, force: true }));

/** Writes `files` (relative path → text or bytes) into `folder`. */
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** A new folder that holds `files`, removed when the test file ends. */
export function scratch(files = {}) {
  return writeFiles(mkdtempSync(join(root, "t")), files);
}

/** Writes JSON with spaces before each of its ids, until the file is longer than a string can be. */
export function writePadded(file, text) {
  const [opening, ...parts] = text.split('{"id":');
  const padding = " ".repeat(constants.MAX_STRING_LENGTH / parts.length + 1);
  writeFileSync(file, opening);
  for (const part of parts) appendFileSync(file, `{"id":${padding}${part}`);
  return file;
}
