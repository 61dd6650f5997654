import { join } from "node:path";
import { startCli } from "./cli.ts";
import { scratch } from "./scratch.ts";

/** Runs `search --json` on a dataset and its notes, in a folder whose gigamind.yaml is `yaml`. Reports go to `out`. */
export async function searchWith(yaml, { dataset, notes }, args = [], env = {}) {
  const cwd = scratch({ "gigamind.yaml": yaml });
  const flags = ["--dataset", dataset, "--notes", notes, "--out", "out", "--json", ...args];
  return { ...(await startCli(["search", ...flags], { cwd, env }).done), out: join(cwd, "out") };
}
