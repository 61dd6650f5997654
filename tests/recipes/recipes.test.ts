import { spawnSync } from "node:child_process";
import { expect } from "vitest";
import { followRecipe } from "../support/recipes.ts";
import { testIf } from "../support/tools.ts";

// An MCP server has no --version to ask for.
const testWithProgram = (program) =>
  testIf(spawnSync("bash", ["-c", `command -v ${program}`]).status === 0, `needs bash and \`${program}\``);

testWithProgram("meilisearch")("the recipe for Meilisearch scores it, and saves no key", async () => {
  const key = "a-key-for-this-test-alone";
  const saved = await followRecipe("Meilisearch", { env: { MEILI_MASTER_KEY: key } });
  expect(JSON.parse(saved)).toMatchObject({ errors: [], warnings: [], metrics: { "hit@10": { mean: 1 } } });
  expect(saved).not.toContain(key);
});

testWithProgram("mcpvault")("the recipe for MCPVault finds its tool and scores it", async () => {
  const result = JSON.parse(await followRecipe("MCPVault"));
  expect(result).toMatchObject({
    errors: [],
    warnings: [],
    found_settings: { tool: "search_notes" },
    mapping: { note: "p" },
  });
  // It ranks by the notes' text, so it misses a few whose text doesn't repeat their name.
  expect(result.metrics["hit@10"].mean).toBeGreaterThan(0.8);
});

testWithProgram("mcp-server-filesystem")("the recipe for the file system server scores it", async () => {
  const result = JSON.parse(await followRecipe("The MCP file system server"));
  expect(result.errors).toEqual([]);
  expect(result.metrics["hit@10"].mean).toBeGreaterThan(0.8);
});
