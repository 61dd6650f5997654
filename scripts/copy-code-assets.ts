import { cpSync } from "node:fs";

/** Copies what `tsc` doesn't emit: the referees that are written in Python, Java and Go. */
export function copyCodeAssets(): void {
  cpSync("src/code", "dist/code", { recursive: true, filter: (path) => !/(?:\.ts|__pycache__)$/.test(path) });
}
