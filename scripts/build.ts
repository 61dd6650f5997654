// Bundles the package into `dist/`: loading a few hundred small modules took longer than reading 5,000 notes.

import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { build } from "rolldown";

/** The public entries, and what workers and child processes load by path. */
const ENTRIES = [
  "index",
  "cli/main",
  "notes/facts",
  "notes/sentences/search-files",
  "generate/entities/extract",
  "generate/code-queries/read-sources",
  "generate/code-queries/search-sources",
  "systems/baselines/rank-batch",
  "systems/module-host",
  "code/typescript/referee",
];

/**
 * Each of these modules makes one chunk with all that it imports, but for what an earlier one has. Left to itself, the
 * bundler makes a chunk for each set of commands that share code, and a command then loads sixty.
 */
const CHUNKS = {
  supervise: /cli[\\/]supervise\.ts$/,
  program: /cli[\\/]program\.ts$/,
  notes: /notes[\\/]facts\.ts$/,
  flags: /cli[\\/]flags\.ts$/,
  generators: /(?:queries[\\/]generate-queries|links[\\/]generate-links)\.ts$/,
};

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
/** Every command loads these, and from their own files they are slow to load. */
const BUNDLED = ["commander", "zod"];
const unbundled = [...Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)), "typescript"];

rmSync("dist", { recursive: true, force: true });
await build({
  input: Object.fromEntries(ENTRIES.map((entry) => [entry, `src/${entry}.ts`])),
  platform: "node",
  transform: { target: "node20" },
  external: (id) => unbundled.some((name) => id === name || id.startsWith(`${name}/`)),
  preserveEntrySignatures: "allow-extension",
  output: {
    dir: "dist",
    // As deep as `src/io/`, so that `packagePath` finds the package's root from there too.
    chunkFileNames: "chunks/[name]-[hash].js",
    codeSplitting: { groups: Object.entries(CHUNKS).map(([name, test]) => ({ name, test })) },
    // A loop over a table that stays a `const` is up to three times as fast.
    topLevelVar: false,
    comments: false,
  },
});
for (const name of BUNDLED) copyFileSync(`node_modules/${name}/LICENSE`, `dist/chunks/${name}.LICENSE`);
// A page inlines its script, which therefore can't share a chunk with anything.
for (const script of ["reports/html/client.ts", "review/page/main.tsx"]) {
  await build({
    input: `src/${script}`,
    transform: { target: "es2022" },
    output: { dir: join("dist", dirname(script)), comments: false },
  });
}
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
