import { scoreSearch } from "gigamind-eval";
import { expect } from "vitest";
import { inBrowser, openReport } from "../support/browser.ts";
import { queriesOf } from "../support/vaults.ts";

inBrowser("a miss shows its passages in order and as text, and can be found by their words", async () => {
  const made = await queriesOf(
    { "kiln.md": "Wear <b>gloves</b>.\n\n## Cooling the kiln\n\nWait a night.\n", "glaze.md": "Dip it.\n" },
    { kinds: ["heading"], span: "section" },
  );
  const results = [
    { note: "kiln.md", text: "Wear <b>gloves</b>." },
    { note: "glaze.md", text: "Pour it." },
    { note: "kiln.md", text: "Wait a night." },
  ];
  const { page, texts } = await openReport(await scoreSearch({ ...made, system: () => () => results }));
  expect(await texts("#rows .passage")).toEqual(["Wear <b>gloves</b>.", "(not found in the note)", "Wait a night."]);
  expect([await texts("#rows .right .passage"), await texts("#rows .chip.warn")]).toEqual([
    ["Wait a night."],
    ["passage 3"],
  ]);
  await page.locator("#search").fill("wear");
  expect(await page.locator("#status").textContent()).toBe("1–1 of 1");
});
