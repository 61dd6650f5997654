import { scoreSearch, writeReports } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, read } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { numberedSet } from "../support/vaults.ts";

const LOOKUP = "trust them to find faults";
const NATURAL = "trust them to say which engine is better";

test("lookup and natural queries are scored apart, and every report says what each is for", async () => {
  const set = numberedSet(9, (n) => ({ kind: n < 6 ? "title" : n === 6 ? "support ticket" : undefined }));
  const system =
    () =>
    ({ query }) =>
      query < "n6" ? [query] : [];
  const [result, out] = [await scoreSearch({ ...set, system }), scratch()];
  expect(result.slices.purpose).toMatchObject({
    lookup: { count: 6, metrics: { mrr: { mean: 1 } } },
    natural: { count: 3, metrics: { mrr: { mean: 0 } } },
  });
  await writeReports(result, { out });
  const rerun = ["search", "--dataset", set.dataset, "--notes", set.notes, "--system", `run:${out}/run.trec`];
  const files = ["summary.md", "junit.xml", "report.html"].map((name) => read(out, name));
  for (const text of [...files, cli(rerun).stdout, cli(["compare", out, out]).stdout]) {
    expect(text).toMatch(/lookup queries.*1\.000.*natural queries.*0\.000/s);
    expect([text.split(LOOKUP).length, text.split(NATURAL).length]).toEqual([2, 2]);
  }
});

test("a dataset of one purpose speaks of that one only", () => {
  const { dataset, notes } = numberedSet(3, () => ({ kind: "title" }));
  const { stdout } = cli(["search", "--dataset", dataset, "--notes", notes]);
  expect(stdout).toContain(LOOKUP);
  expect(stdout).not.toContain(NATURAL);
});
