import { execFileSync } from "node:child_process";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, snapshot, startCli } from "../support/cli.ts";
import { copyOf, withFault } from "../support/faults.ts";
import { scratch } from "../support/scratch.ts";
import { testWith } from "../support/tools.ts";
import { WRITING_COMMANDS, workspaceWithOutputs } from "../support/workspace.ts";

const before = await workspaceWithOutputs();

function interrupt(command, FAULT_ON, call, FAULT_BUSY = "") {
  const cwd = copyOf(before);
  const fault = withFault("interrupt", call, { FAULT_ON, FAULT_BUSY });
  const { status, signal } = cli(command.split(" "), { cwd, timeout: 60_000, killSignal: "SIGKILL", ...fault });
  return { cwd, ending: status ?? signal };
}

test.each(WRITING_COMMANDS)("Ctrl-C in a stage that never gives way leaves all as it was: %s", (command) => {
  const { cwd, ending } = interrupt(command, "fsyncSync", 1, "yes");
  expect(ending).toBe(130);
  expect(snapshot(cwd)).toEqual(snapshot(before));
});

test.each(WRITING_COMMANDS.filter((command) => /links|compare/.test(command)))(
  "Ctrl-C just before the renames stops them all, and during them none: %s",
  (command) => {
    const after = copyOf(before);
    cli(command.split(" "), { cwd: after });
    const early = interrupt(command, "fsyncSync", 3);
    expect([early.ending, snapshot(early.cwd)]).toEqual([130, snapshot(before)]);
    const late = interrupt(command, "renameSync", 1);
    expect([late.ending, snapshot(late.cwd)]).toEqual([130, snapshot(after)]);
  },
);

testWith("mkfifo", ["--help"])("Ctrl-C ends a wait for a pipe that stays silent", async () => {
  const pipe = join(scratch(), "pipe");
  execFileSync("mkfifo", [pipe]);
  const { child, done } = startCli(["validate", "--dataset", pipe]);
  // Opening returns once the command has opened the other end.
  const writer = await open(pipe, "w");
  child.kill("SIGINT");
  await done;
  await writer.close();
  expect([130, "SIGINT"]).toContain(child.exitCode ?? child.signalCode);
});
