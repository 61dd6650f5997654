// Installs and builds on a fresh clone. Plain JavaScript, because nothing is installed when it runs.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

/** @param {string[]} args */
function npm(args) {
  const { status } = spawnSync(process.execPath, [process.env.npm_execpath ?? "", ...args], { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * @param {string} lockfile
 * @returns {Record<string, {version?: string, optional?: boolean}>}
 */
function packagesIn(lockfile) {
  return existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, "utf8")).packages : {};
}

const installed = packagesIn("node_modules/.package-lock.json");
const wanted = Object.entries(packagesIn("package-lock.json")).filter(([path, { optional }]) => path && !optional);
if (wanted.some(([path, { version }]) => installed[path]?.version !== version)) {
  npm(["ci", "--global=false", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
}
npm(["run", "--silent", "build"]);
