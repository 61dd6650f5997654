import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import { GigamindError } from "../../io/errors.ts";
import { packagePath } from "../../io/package.ts";
import type { Compiler } from "../language.ts";

const NEEDS = "TypeScript 5.3 to 6 in the project or the working directory (npm install --save-dev typescript@5)";
/** 5.3 to 5.99, and any 6. */
const USABLE_VERSION = /^(?:5\.(?:[3-9]|\d\d)|6\.\d+)\./;

interface Installation {
  folder: string;
  version: string;
}

/** The package doesn't depend on TypeScript. The project's own copy comes first, as it knows the project's syntax. */
export function findTypeScript(projectDir: string, language: "typescript" | "javascript"): Compiler {
  const found = [projectDir, process.cwd()].flatMap((folder) => installationSeenFrom(folder) ?? []);
  const usable = found.filter(({ version }) => USABLE_VERSION.test(version));
  const [first] = found;
  if (usable.length === 0 && first) {
    const reason = Number.parseInt(first.version, 10) >= 7 ? "has no parser API" : "is too old";
    throw new GigamindError(`TypeScript ${first.version} ${reason}. Asking the compiler needs ${NEEDS}.`);
  }
  const referee = packagePath("dist/code/typescript/referee.js");
  return {
    needs: NEEDS,
    commands: usable.map(({ folder }) => ({ program: process.execPath, args: [referee, folder, language] })),
  };
}

/** The `typescript` package that a module in `folder` would load, if there is one. */
function installationSeenFrom(folder: string): Installation | undefined {
  try {
    const manifest = createRequire(resolve(folder, "package.json")).resolve("typescript/package.json");
    return { folder: dirname(manifest), version: String(JSON.parse(readFileSync(manifest, "utf8")).version) };
  } catch {
    return undefined;
  }
}
