import { cpSync } from "node:fs";
import { join } from "node:path";
import { ROOT, snapshot } from "./cli.ts";
import { scratch } from "./scratch.ts";

/** The options for `cli` that make something go wrong, as `inject-fault.cjs` describes. */
export const withFault = (FAULT, FAULT_AT, env) => ({
  node: ["--require", join(ROOT, "tests/support/inject-fault.cjs")],
  env: { FAULT, FAULT_AT, ...env },
});

/** A snapshot without the records and the unfinished output that gigamind keeps out of sight. */
export const visible = (folder) =>
  Object.fromEntries(Object.entries(snapshot(folder)).filter(([path]) => !/(?:^|\/)\.gigamind/.test(path)));

export function copyOf(folder) {
  const copy = scratch();
  cpSync(folder, copy, { recursive: true });
  return copy;
}
