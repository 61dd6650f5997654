import { inspect } from "node:util";
import { expect, test } from "vitest";
import { resolveQuerySettings } from "../../src/generate/queries/options.ts";
import { planQueries } from "../../src/generate/queries/plan.ts";
import { mergeNeeds } from "../../src/notes/facts.ts";
import { readVault } from "../../src/notes/read-vault.ts";
import { openVault } from "../../src/notes/vault.ts";
import { EXAMPLE_VAULT } from "../support/cli.ts";

test("planning leaves the facts as they were read, so a second plan is the same", async () => {
  const settings = resolveQuerySettings({ kinds: "all" });
  const vault = openVault({ notes: EXAMPLE_VAULT });
  const read = await readVault(vault, mergeNeeds(settings.kinds.map(({ needs }) => needs)), { jobs: 1 });
  function plan() {
    const { draw, skipped, warnings } = planQueries(vault, read, settings);
    return { records: read.notes.flatMap((_, index) => draw(index)), skipped, warnings };
  }
  const describeFacts = () => inspect(read, { depth: null, maxArrayLength: null, maxStringLength: null });
  const before = describeFacts();
  const first = plan();
  expect(first.records.map(({ kind }) => kind)).toContain("anchor");
  expect(describeFacts()).toBe(before);
  expect(plan()).toEqual(first);
});

test("what one kind needs is read, whatever a later one says", () => {
  expect(mergeNeeds([{ links: true }, { links: false, headings: true }])).toEqual({ links: true, headings: true });
});
