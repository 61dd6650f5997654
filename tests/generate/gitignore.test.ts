import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { generateEntities } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, readRecords } from "../support/cli.ts";
import { fuzz } from "../support/fuzz.ts";
import { scratch, writeFiles } from "../support/scratch.ts";
import { testWith } from "../support/tools.ts";

const sources = (...files) => Object.fromEntries(files.map((file) => [file, "x = 1\n"]));

async function labelled(source, options = {}) {
  const out = join(scratch(), "entities.jsonl");
  try {
    await generateEntities({ source, out, ...options });
  } catch (error) {
    if (/Found no source file/.test(error.message)) return [];
    throw error;
  }
  return readRecords(out).map(({ file }) => file);
}

/** Git, without the settings and the ignore file of whoever runs the tests. */
function git(cwd, ...args) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1", GIT_CONFIG_GLOBAL: devNull };
  const settings = ["core.ignoreCase=false", "user.name=test", "user.email=test@example.com"];
  return spawnSync("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], { cwd, env, encoding: "utf8" });
}

const listedByGit = (folder) =>
  git(folder, "ls-files", "-z", "--others", "--exclude-standard")
    .stdout.split("\0")
    .filter((file) => file.endsWith(".py"))
    .sort();

const FOLDERS = ["", "src/", "src/lib/", "src/lib/gen/", "src/gen/", "src/gen/lib/", "src/my dir/", "lib/"];
const NAMES = ["a.py", "b_gen.py", "Z.py", "#c.py", "[d].py"];
const GLOBS = ["*", "**", "*.py", "*_gen.py", "?.py", "[a-c]*", "[!a]*.py", "g*", "z.py", "\\#c.py", "\\[d].py"];
const pattern = fc
  .tuple(
    fc.constantFrom("", "", "!", "!", "# "),
    fc.constantFrom("", "", "/"),
    fc.array(fc.constantFrom("src", "lib", "lib", "gen", "gen", "my dir", ...NAMES, ...GLOBS), {
      minLength: 1,
      maxLength: 3,
      size: "xsmall",
    }),
    fc.constantFrom("", "", "/", " ", "\r"),
  )
  .map(([sign, anchor, segments, end]) => sign + anchor + segments.join("/") + end);
const ignoreFiles = fc.record(
  Object.fromEntries(
    [".git/info/exclude", ...FOLDERS.slice(0, 5).map((folder) => `${folder}.gitignore`)].map((file) => [
      file,
      fc.array(pattern, { maxLength: 5 }).map((lines) => `${lines.join("\n")}\n`),
    ]),
  ),
);

testWith("git")("under random ignore files, a source folder has the files that git lists", async () => {
  const repository = scratch(sources(...FOLDERS.flatMap((folder) => NAMES.map((name) => folder + name))));
  git(repository, "init");
  const property = fc.asyncProperty(ignoreFiles, fc.constantFrom(".", "src", "src/lib"), async (files, folder) => {
    const source = join(writeFiles(repository, files), folder);
    const listed = listedByGit(source);
    const isIgnored = (path) => git(repository, "check-ignore", "-q", path).status === 0;
    // Git lists nothing in a folder that is ignored as a whole. The next test is for those.
    fc.pre(listed.length > 0 || folder === "." || !isIgnored(`${folder}/\u0001`));
    expect(await labelled(source)).toEqual(listed);
  });
  await fc.assert(property, fuzz(100));
});

test.each([
  ["node_modules/\n*.py\n", "node_modules/tool/src"],
  ["/eval/\nbuild/\n", "eval"],
  ["eval/*\n!eval/.gitkeep\n", "eval"],
  ["eval/**\n", "eval"],
  ["*\n", "projects/tool"],
])("a folder that %j ignores is read when it is named, by its own rules", async (rules, folder) => {
  const repository = scratch({ ".git/HEAD": "", ".gitignore": rules });
  const files = { ...sources("a.py", "b.py", "build/c.py"), ".gitignore": "b.py\n", ".gitkeep": "" };
  expect(await labelled(writeFiles(join(repository, folder), files))).toEqual(["a.py", "build/c.py"]);
});

test("rules end at a repository's edge, and --exclude can take a path back", async () => {
  const outer = scratch({ ".gitignore": "a.py\n", ...sources("src/a.py", "src/b.py", "src/sub/a.py", "src/sub/b.py") });
  const source = join(outer, "src");
  expect(await labelled(source)).toEqual(["a.py", "b.py", "sub/a.py", "sub/b.py"]);
  writeFiles(outer, { ".git/HEAD": "", "src/sub/.git/info/exclude": "b.py\n" });
  expect(await labelled(source)).toEqual(["b.py", "sub/a.py"]);
  expect(await labelled(source, { exclude: ["!a.py"] })).toEqual(["a.py", "b.py", "sub/a.py"]);
});

testWith("git")(
  "a linked worktree has its repository's exclude file, and a linked .gitignore counts for nothing",
  async () => {
    const [main, tree] = [scratch(), join(scratch(), "tree")];
    git(main, "init");
    git(main, "commit", "--allow-empty", "-m", "Start");
    git(main, "worktree", "add", tree);
    writeFiles(main, { ".git/info/exclude": "a.py\n" });
    writeFiles(tree, { ...sources("a.py", "b.py"), rules: "b.py\n" });
    symlinkSync("rules", join(tree, ".gitignore"));
    expect([await labelled(tree), listedByGit(tree)]).toEqual([["b.py"], ["b.py"]]);
  },
);

test("a user's global ignore file changes nothing", () => {
  const home = scratch({ ".config/git/ignore": "a.py\n" });
  const source = scratch({ ".git/HEAD": "", ...sources("a.py", "b.py") });
  const args = ["generate-entities", "--source", source, "--out", join(home, "e.jsonl"), "--json"];
  expect(cli(args, { env: { HOME: home, XDG_CONFIG_HOME: join(home, ".config") } }).json.files_processed).toBe(2);
});
