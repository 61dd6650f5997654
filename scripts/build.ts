import { execFileSync } from "node:child_process";
import { chmodSync, copyFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { copyCodeAssets } from "./copy-code-assets.ts";

const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");

rmSync("dist", { recursive: true, force: true });
execFileSync(process.execPath, [tsc, "--project", "tsconfig.build.json"], { stdio: "inherit" });
copyCodeAssets();
copyFileSync("src/reports/html/style.css", "dist/reports/html/style.css");
chmodSync("dist/cli/main.js", 0o755);
