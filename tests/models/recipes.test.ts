import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { cli, EXAMPLE_VAULT, ROOT, read } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { testIf } from "../support/tools.ts";

const SERVER = process.env.GIGAMIND_TEST_MODEL_URL;
const testWithServer = testIf(SERVER, "needs a model server, which `.ci/with-ollama npm test` starts");
const SLOW_MACHINE_MS = 600_000;

/** Runs the commands under a heading of the page, with its config, against the server that is running. */
function follow(heading, adapt = (command) => command) {
  const page = read(ROOT, "docs/models.md").replaceAll("http://127.0.0.1:11434/v1", SERVER);
  const section = page.split(/^## /m).find((text) => text.startsWith(heading));
  const blockOf = (language) => new RegExp(`^\`\`\`${language}\n(.*?)\n\`\`\``, "ms").exec(section)?.[1] ?? "";
  const cwd = scratch({ "gigamind.yaml": blockOf("yaml") });
  cpSync(EXAMPLE_VAULT, join(cwd, "examples/vault"), { recursive: true });
  const run = (command) => {
    const { status, stderr, json } = cli([...adapt(command).split(" ").slice(2), "--json"], { cwd });
    expect(status, `${command}\n${stderr}`).toBe(0);
    return json;
  };
  return { cwd, outputs: blockOf("shell").split("\n").map(run) };
}

testWithServer(
  "a real embedding model finds the example's notes",
  () => {
    const [, ...results] = follow("Scoring an embedding model").outputs;
    expect(results.map(({ system }) => system)).toEqual(["small-chunks", "hybrid"]);
    for (const { counts, metrics } of results) {
      expect(counts.errors).toBe(0);
      // Ranking these notes by chance gives about 0.1.
      expect(metrics["ndcg@10"].mean).toBeGreaterThan(0.8);
    }
  },
  SLOW_MACHINE_MS,
);

testWithServer(
  "a real model writes questions that lead back to their notes",
  () => {
    const smaller = (command) => command.replace("--model llama3.2", "--model smollm2 --max-questions 8");
    const [made, result] = follow("Questions written by a model", smaller).outputs;
    expect(made.model).toMatchObject({ passages: 8, sent: 8 });
    // This model is tiny, and its words differ from one processor to the next.
    expect(made.by_kind.question).toBeGreaterThanOrEqual(3);
    expect(result.metrics["ndcg@10"].mean).toBeGreaterThan(0.4);
  },
  SLOW_MACHINE_MS,
);
