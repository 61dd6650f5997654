import { readdirSync } from "node:fs";
import { join } from "node:path";
import * as library from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, ROOT, read } from "../support/cli.ts";

const COMMANDS = [
  "init",
  "generate-queries",
  "generate-links",
  "generate-entities",
  "generate-code-queries",
  "search",
  "links",
  "entities",
  "compare",
  "rank",
  "validate",
  "audit",
  "export",
  "import",
  "review",
];

test("these are the exports, which every later release must keep", () => {
  expect(Object.keys(library).sort()).toEqual(
    `GigamindError LANGUAGE_HANDLERS assertGroundTruth auditDataset compareResults exportDataset generateCodeQueries generateEntities generateLinks
     generateQueries getHandler importQueries initProject loadGroundTruth parseNote parseWikilinks rankResults rankSystems registerHandler scoreEntities scoreLinks scoreSearch
     startReview validateDataset writeRanking writeReports`.split(/\s+/),
  );
});

test("the help of a command offers only the systems that it can score", () => {
  const offered = (command) => ["lsp:", "embeddings"].filter((type) => cli([command, "--help"]).stdout.includes(type));
  expect(["search", "links", "entities"].map(offered)).toEqual([["embeddings"], ["embeddings"], ["lsp:"]]);
});

test.each(COMMANDS)("%s --help has an example, and the manual has every flag", (command) => {
  const { status, stdout } = cli([command, "--help"]);
  expect([status, stdout]).toEqual([0, expect.stringContaining(`Example:\n  gigamind eval ${command} `)]);
  const manual = readdirSync(join(ROOT, "docs"))
    .filter((page) => page.endsWith(".md"))
    .map((page) => read(ROOT, "docs", page))
    .join("");
  expect(stdout.match(/(?<=^ {2})--[a-z-]+/gm).filter((flag) => !new RegExp(`${flag}(?![a-z-])`).test(manual))).toEqual(
    [],
  );
});

test("a usage error exits 2", () => {
  expect([cli([]).status, cli(["serach"]).status, cli(["search"]).status]).toEqual([2, 2, 2]);
});
