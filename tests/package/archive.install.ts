import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { ROOT } from "../support/cli.ts";
import { scratch, writeFiles } from "../support/scratch.ts";

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", maxBuffer: 2 ** 28 });
const npm = (cwd, ...args) => run(cwd, process.execPath, process.env.npm_execpath, ...args, "--no-audit", "--no-fund");
const GIT_URL = `git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}`;
const packed = scratch();
const archive = join(packed, npm(ROOT, "pack", "--silent", "--pack-destination", packed).trim().split("\n").at(-1));

/** A user's project, with enough notes and sources for workers to start. */
function project() {
  const filler = Array.from({ length: 3200 }, (_, n) => [
    [`vault/more/${n}.md`, `## Part ${n}\n`],
    [`code/more/m${n % 300}.py`, "x = 1\n"],
  ]);
  const folder = scratch({ "package.json": '{"type": "module"}', ...Object.fromEntries(filler.flat()) });
  cpSync(join(ROOT, "examples"), folder, { recursive: true });
  return folder;
}

function expectEveryTaskToRun(cwd, gigamind) {
  const json = (command) => JSON.parse(run(cwd, gigamind, "eval", ...command.split(" "), "--json"));
  expect(
    Object.keys(json("generate-queries --notes vault --out q.jsonl --include-headers --jobs 2").by_language),
  ).toEqual(["en", "ja", "ko", "zh"]);
  expect(
    json("search --dataset q.jsonl --notes vault --sample 50 --system module:systems/module.mjs --out report").counts
      .scored,
  ).toBe(50);
  expect(json("generate-links --notes vault --out-notes masked --dataset l.jsonl").links_removed).toBeGreaterThan(20);
  expect(json("links --dataset l.jsonl --notes masked").metrics.mrr.mean).toBeGreaterThan(0.5);
  expect(json("generate-entities --source code --out e.jsonl --jobs 2").files_processed).toBe(305);
  expect(json("entities --dataset e.jsonl --source code").metrics.exact_match.mean).toBe(1);
  return json;
}

test("the archive installs into a project, compiler programs and types included", { timeout: 600_000 }, () => {
  const cwd = project();
  npm(cwd, "install", archive, "typescript@5", "@types/node@20", "--ignore-scripts");
  const json = expectEveryTaskToRun(cwd, join(cwd, "node_modules/.bin/gigamind"));
  expect(Object.keys(json("generate-entities --source code --out c.jsonl --from compiler").by_language)).toHaveLength(
    5,
  );

  writeFiles(cwd, {
    "consumer.ts": `import { type Entity, getHandler, parseWikilinks, rankSystems, scoreSearch, type SearchSystem } from "gigamind-eval";
      const entities: Entity[] = (await getHandler("python")).parse("x = 1", { modulePath: "m" });
      const system: SearchSystem = async () => ({ query }) => [{ note: query, score: 1 }];
      export const mean = async (): Promise<number | undefined> => (await scoreSearch({ dataset: "", notes: "", system })).metrics.mrr?.mean;
      export const rank = () => rankSystems({ dataset: "", notes: "", systems: { a: "bm25", b: () => ({ query }) => [query] } });
      // @ts-expect-error: a language that isn't built in may have no handler.
      (await getHandler("python" as string)).parse("");
      // @ts-expect-error: k is a number.
      export const wrong = () => scoreSearch({ dataset: "", notes: "", k: "10" });
      console.log(entities[0]?.qualified_name, parseWikilinks("[[a]]")[0]?.position.end);`,
  });
  run(
    cwd,
    process.execPath,
    "node_modules/typescript/bin/tsc",
    "consumer.ts",
    "--strict",
    "--exactOptionalPropertyTypes",
    "--module",
    "nodenext",
    "--target",
    "es2022",
  );
  expect(run(cwd, process.execPath, "consumer.js")).toContain("m.x");
});

test("the archive installs globally", { timeout: 600_000 }, () => {
  const prefix = scratch();
  npm(prefix, "install", "--global", "--prefix", prefix, archive);
  expectEveryTaskToRun(project(), join(prefix, "bin/gigamind"));
});

test("the last commit installs from a git URL", { timeout: 600_000 }, () => {
  const cwd = project();
  npm(cwd, "install", GIT_URL);
  expectEveryTaskToRun(cwd, join(cwd, "node_modules/.bin/gigamind"));
});

test("the last commit installs globally from a git URL", { timeout: 600_000 }, () => {
  const prefix = scratch();
  npm(prefix, "install", "--global", "--prefix", prefix, GIT_URL);
  expectEveryTaskToRun(project(), join(prefix, "bin/gigamind"));
});
