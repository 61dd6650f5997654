import { auditDataset } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, EXAMPLE_VAULT } from "../support/cli.ts";
import { queriesOf } from "../support/vaults.ts";

test("title queries have blind spots, which the audit names with their remedy", async () => {
  const { dataset, notes } = await queriesOf(EXAMPLE_VAULT);
  const { status, stdout } = cli(["audit", "--dataset", dataset, "--notes", notes]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/titles-only .* BLIND SPOT\n\s+no-titles .* \*\s+caught/);
  expect(stdout).toContain("Blind spot: cut-bodies. Generate with --kinds title,heading,keywords.");
  expect(stdout).toContain("Saturated, so no improvement can show: title.");
});

test("all kinds together catch every fault that applies", async () => {
  const audit = await auditDataset(await queriesOf(EXAMPLE_VAULT, { kinds: "all" }));
  expect(audit).toMatchObject({ blind_spots: [], coverage: 1 });
  expect(audit.faults.find(({ name }) => name === "cut-bodies").caught_by).toEqual(["heading", "keywords"]);
  expect(audit.faults.at(-1)).toMatchObject({ name: "no-segmentation", applies: false, caught_by: [] });
});

test("word segmentation applies to text without spaces, and keywords catch its lack", async () => {
  const audit = await auditDataset(await queriesOf(`${EXAMPLE_VAULT}/traditions`, { kinds: ["keywords"] }));
  expect(audit.faults.at(-1)).toMatchObject({ name: "no-segmentation", applies: true, caught_by: ["keywords"] });
});
