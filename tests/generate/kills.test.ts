import { join } from "node:path";
import { generateQueries, validateDataset } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, snapshot } from "../support/cli.ts";
import { copyOf, visible, withFault } from "../support/faults.ts";
import { WRITING_COMMANDS, workspaceWithOutputs } from "../support/workspace.ts";

const before = await workspaceWithOutputs();

const workIn = (folder) =>
  new Set(
    Object.values(visible(folder))
      .join()
      .match(/WORK-\w+/g),
  );
const filesIn = (folder, wanted) =>
  Object.fromEntries(Object.entries(snapshot(folder)).filter(([path]) => wanted(path)));
const isOutput = (path) => !/\.bak|\.gigamind/.test(path);
const holds = (whole, part) => Object.entries(part).every(([path, text]) => whole[path] === text);

test.each(WRITING_COMMANDS)("a kill at any rename loses nothing, and running again recovers: %s", async (command) => {
  const run = (cwd, options) => cli(command.split(" "), { cwd, ...options });
  const after = copyOf(before);
  const { status } = run(after);
  const [old, fresh] = [filesIn(before, isOutput), filesIn(after, isOutput)];
  expect(fresh).not.toEqual(old);

  let kills = 0;
  for (; ; kills++) {
    const cwd = copyOf(before);
    if (run(cwd, withFault("kill-at-rename", kills + 1)).signal !== "SIGKILL") break;
    const left = filesIn(cwd, isOutput);
    expect(workIn(cwd)).toEqual(workIn(before));

    // A dataset's set is whole or refused. A folder has the files of one run, and never lacks its result.
    const dataset = /\w+\/\w\.jsonl/.exec(command)?.[0];
    const reading = dataset && (await validateDataset({ dataset: join(cwd, dataset) }).catch((error) => error));
    if (reading instanceof Error) expect(reading.message).toMatch(/half replaced/);
    else if (dataset) expect([old, fresh]).toContainEqual(left);
    else expect([holds(old, left) || holds(fresh, left), left]).toMatchObject([true, resultsOf(old)]);

    if (left["edited/q.jsonl"].includes("WORK-")) {
      const out = join(copyOf(cwd), "edited/q.jsonl");
      await expect(generateQueries({ notes: join(cwd, "vault"), out })).rejects.toThrow(/was edited/);
    }

    expect(run(cwd).status).toBe(status);
    expect(filesIn(cwd, (path) => !path.includes(".bak"))).toEqual(filesIn(after, (path) => !path.includes(".bak")));
    expect(workIn(cwd)).toEqual(workIn(before));
  }
  expect(kills).toBeGreaterThanOrEqual(4);
});

function resultsOf(files) {
  const results = Object.keys(files).filter((path) => path.endsWith("result.json"));
  return Object.fromEntries(results.map((path) => [path, expect.any(String)]));
}

test("a generator needs no --force after two kills in a row, or after a killed repair of its own output", async () => {
  for (const step of [2, 3, 4]) {
    const cwd = copyOf(before);
    for (const command of [
      "validate --notes vault --dataset plain/q.jsonl --fix",
      "generate-queries --notes vault --out plain/q.jsonl --seed 1",
    ])
      expect(cli(command.split(" "), { cwd, ...withFault("kill-at-rename", step) }).signal).toBe("SIGKILL");
    const summary = await generateQueries({ notes: join(cwd, "vault"), out: join(cwd, "plain/q.jsonl") });
    expect(summary).toMatchObject({ written: true, saved: [] });
  }
});

test.each(WRITING_COMMANDS.filter((command) => /^search|edited\/q.* --drop/.test(command)))(
  "a rename that fails takes back those before it: %s",
  (command) => {
    let step = 1;
    for (; ; step++) {
      const cwd = copyOf(before);
      if (cli(command.split(" "), { cwd, ...withFault("failed-rename", step) }).status !== 2) break;
      expect(snapshot(cwd)).toEqual(snapshot(before));
    }
    expect(step).toBeGreaterThan(5);
  },
);
