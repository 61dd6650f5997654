// Installs and builds on a fresh clone. Plain JavaScript, because nothing is installed when it runs.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";

/** @param {string[]} args */
function npm(args) {
  const { status } = spawnSync(process.execPath, [process.env.npm_execpath ?? "", ...args], { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * @param {string} path
 * @returns {number}
 */
function modifiedAt(path) {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

if (modifiedAt("node_modules/.package-lock.json") < modifiedAt("package-lock.json")) {
  npm(["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
}
npm(["run", "--silent", "build"]);
