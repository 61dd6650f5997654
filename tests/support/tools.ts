import { spawnSync } from "node:child_process";
import { test } from "vitest";

/** `test` where `program` runs. */
export function testWith(program, args = ["--version"]) {
  const works = spawnSync(program, args, { stdio: "ignore" }).status === 0;
  return testIf(works, `needs \`${[program, ...args].join(" ")}\` to work`);
}

/** `test` if it can run. Otherwise the test is skipped and says why, except in CI, where it fails. */
export function testIf(canRun, reason) {
  if (canRun) return test;
  return (name, _body) =>
    test(name, ({ skip }) => {
      if (process.env.CI) throw new Error(`This test ${reason}, and may not be skipped in CI.`);
      console.warn(`Skipped "${name}": it ${reason}.`);
      skip(reason);
    });
}
