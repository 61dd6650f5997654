import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { cli, ROOT, read } from "../support/cli.ts";
import { scratch, writeFiles } from "../support/scratch.ts";
import { testWith } from "../support/tools.ts";

const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const blocksOf = (page, language) =>
  [...read(ROOT, page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);
const linesOf = (page) => blocksOf(page, "(?:sh|console)").join("").split("\n");
const commandsOf = (page) => linesOf(page).filter((line) => /^(?:\$ )?gigamind eval /.test(line));
/** The systems that a page adds to the list that `init` wrote. */
const addedSystemsOf = (page) => blocksOf(page, "yaml").map((block) => block.split("systems:\n  # …\n")[1] ?? "");

const PROGRAMS = [["ctags", ["--list-features"]], ["python3"], ["pyright"]];

/** The examples, with this package installed beside them. */
function checkout() {
  const cwd = scratch();
  cpSync(join(ROOT, "examples"), join(cwd, "examples"), { recursive: true });
  cpSync(join(ROOT, "tests/fixtures/code_intel"), join(cwd, "tests/fixtures/code_intel"), { recursive: true });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules/gigamind-eval"), "junction");
  symlinkSync(join(ROOT, "node_modules/typescript"), join(cwd, "node_modules/typescript"), "junction");
  return cwd;
}

for (const page of PAGES.filter((name) => commandsOf(name).length + blocksOf(name, "js").length > 0)) {
  const text = commandsOf(page).join("\n");
  const checks = PROGRAMS.filter(([program]) => text.includes(program)).map((probe) => testWith(...probe));
  const check = checks.find((skipping) => skipping !== test) ?? test;
  check(`the commands and programs of ${page} run as it says`, () => {
    const cwd = checkout();
    const printed = commandsOf(page).flatMap((line) => {
      const [command, remark = ""] = line.split(/\s+# /);
      const args = command
        .split("gigamind eval ")[1]
        .match(/"[^"]*"|\S+/g)
        .map((word) => word.replaceAll('"', ""));
      const { status, stdout, stderr } = cli(args, { cwd });
      expect(status, `${line}\n${stderr}`).toBe(remark.includes("exits 1") ? 1 : 0);
      if (args[0] === "init") appendFileSync(join(cwd, "gigamind.yaml"), addedSystemsOf(page).join(""));
      return stdout.split("\n");
    });
    // Latency differs from run to run.
    const shown = blocksOf(page, "console")
      .join("")
      .split("\n")
      .filter((line) => !/^\$ |^\s*…?$|latency/.test(line));
    expect(shown.filter((line) => !printed.includes(line))).toEqual([]);
    for (const code of blocksOf(page, "js"))
      execFileSync(process.execPath, ["example.mjs"], { cwd: writeFiles(cwd, { "example.mjs": code }) });
  });
}

test.each(PAGES)("the links of %s lead somewhere", (page) => {
  const prose = read(ROOT, page).replace(/```.*?```|`[^`]*`/gs, "");
  const targets = [...prose.matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(ROOT, dirname(page), target)))).toEqual([]);
});
