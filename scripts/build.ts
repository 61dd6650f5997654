// Bundles the package into `dist/`: loading a few hundred small modules took longer than reading 5,000 notes.

import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";

/** The public entries, and what workers and child processes load by path. */
const ENTRIES = [
  "src/index.ts",
  "src/cli/main.ts",
  "src/notes/facts.ts",
  "src/generate/entities/extract.ts",
  "src/generate/code-queries/read-sources.ts",
  "src/systems/module-host.ts",
  "src/code/typescript/referee.ts",
];

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

rmSync("dist", { recursive: true, force: true });
buildSync({
  entryPoints: ENTRIES,
  outbase: "src",
  outdir: "dist",
  // As deep as `src/io/`, so that `packagePath` finds the package's root from there too.
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  charset: "utf8",
  // zod is the slowest to load, and most of it is unused.
  external: [...Object.keys(dependencies).filter((name) => name !== "zod"), "typescript"],
  logLevel: "warning",
});
// The report inlines its script, which therefore can't share a chunk with anything.
buildSync({
  entryPoints: ["src/reports/html/client.ts"],
  outdir: "dist/reports/html",
  bundle: true,
  format: "esm",
  charset: "utf8",
  logLevel: "warning",
});
copyFileSync("node_modules/zod/LICENSE", "dist/chunks/zod.LICENSE");
buildSync({
  entryPoints: ["src/review/page/main.tsx"],
  outdir: "dist/review/page",
  bundle: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
});
copyFileSync("node_modules/preact/LICENSE", "dist/review/page/preact.LICENSE");
chmodSync("dist/cli/main.js", 0o755);

// The referees in other languages, and the style sheets.
for (const file of readdirSync("src", { recursive: true, encoding: "utf8" }).filter((path) =>
  /\.(?:py|java|go|css)$/.test(path),
)) {
  mkdirSync(dirname(join("dist", file)), { recursive: true });
  copyFileSync(join("src", file), join("dist", file));
}

const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
execFileSync(process.execPath, [tsc, "--project", "tsconfig.build.json"], { stdio: "inherit" });
