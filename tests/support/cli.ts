import { spawn, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const EXAMPLE_VAULT = join(ROOT, "examples/vault");
const MAIN = join(ROOT, "dist/cli/main.js");

function withJson(run) {
  return { ...run, json: run.stdout.startsWith("{") ? JSON.parse(run.stdout) : undefined };
}

/** Runs `gigamind eval …`. `node` holds flags for Node itself. */
export function cli(args, { node = [], env, ...options } = {}) {
  const settings = { encoding: "utf8", maxBuffer: 2 ** 28, env: { ...process.env, ...env }, ...options };
  return withJson(spawnSync(process.execPath, [...node, MAIN, "eval", ...args.map(String)], settings));
}

/** The same without waiting, for when this process has to serve or signal it. */
export function startCli(args, { node = [], env, cwd } = {}) {
  const child = spawn(process.execPath, [...node, MAIN, "eval", ...args.map(String)], {
    env: { ...process.env, ...env },
    cwd,
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (chunk) => {
      output[name] += chunk;
    });
  }
  const done = new Promise((resolve) => child.on("close", (status) => resolve(withJson({ ...output, status }))));
  return { child, done };
}

/** A command line for `--system` that runs a script with this Node. */
export const nodeCommand = (script) => `"${process.execPath}" "${script}"`;

export const read = (...parts) => readFileSync(join(...parts), "utf8");
export const readRecords = (...parts) =>
  read(...parts)
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
export const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

/** Every file below a folder with its bytes, to show that nothing changed. */
export function snapshot(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name)).sort();
  return Object.fromEntries(
    paths.map((path) => [relative(folder, path).replaceAll(sep, "/"), readFileSync(path, "latin1")]),
  );
}
