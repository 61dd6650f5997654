import { spawnSync } from "node:child_process";
import { test } from "vitest";

/** `test` where `program` runs. Elsewhere the test is skipped and says so, except in CI, where it fails. */
export function testWith(program, args = ["--version"]) {
  if (spawnSync(program, args, { stdio: "ignore" }).status === 0) return test;
  const reason = `needs \`${[program, ...args].join(" ")}\` to work`;
  return (name, _body) =>
    test(name, ({ skip }) => {
      if (process.env.CI) throw new Error(`This test ${reason}, and may not be skipped in CI.`);
      console.warn(`Skipped "${name}": it ${reason}.`);
      skip(reason);
    });
}
