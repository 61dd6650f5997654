import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { scoreEntities, scoreSearch, writeReports } from "gigamind-eval";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { ROOT, read } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { testWith } from "../support/tools.ts";
import { numberedSet, queriesOf } from "../support/vaults.ts";

const inBrowser = testWith("chromium");

async function open(result, viewport) {
  const out = scratch();
  await writeReports(result, { out });
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport });
  const events = [];
  page.on("request", (request) => request.url().endsWith("report.html") || events.push(request.url()));
  page.on("console", (message) => events.push(message.text()));
  page.on("pageerror", (error) => events.push(error.message));
  await page.goto(pathToFileURL(join(out, "report.html")).href);
  return { page, events, out, titles: () => page.locator("#rows strong").allTextContents() };
}

inBrowser("a hostile title stays text, the span is marked, and nothing is fetched", async () => {
  const title = "<img src=x onerror=console.log(1)></script><!--";
  const made = await queriesOf(
    { "a.md": `---\ntitle: "${title}"\n---\nBefore.\n## Cones & <b>\nAfter.\n` },
    { includeHeaders: true },
  );
  const { page, events, titles, out } = await open(await scoreSearch({ ...made, system: () => () => [] }));
  expect((await titles())[0]).toContain(title);
  expect(await page.locator("mark").allTextContents()).toEqual(["## Cones & <b>"]);
  expect([await page.locator("img").count(), events]).toEqual([0, []]);
  expect(
    await page.evaluate(
      (xml) => new DOMParser().parseFromString(xml, "text/xml").querySelectorAll("testcase").length,
      read(out, "junit.xml"),
    ),
  ).toBe(2);
});

inBrowser("50,000 items can be searched, filtered and paged by keyboard, on a phone", async () => {
  const result = await scoreSearch({
    ...numberedSet(100, (n) => ({ kind: n % 2 ? "odd" : "even" })),
    system:
      () =>
      ({ query }) =>
        query === "n7" ? ["n0", "n7"] : [],
  });
  const filler = Array.from({ length: 49_900 }, (_, n) => ({
    ...result.items[1],
    id: `f${n}`,
    query: "filler",
    kind: "filler",
  }));
  const { page, titles, events } = await open(
    { ...result, items: [...result.items, ...filler] },
    { width: 360, height: 700 },
  );
  const status = () => page.locator("#status").textContent();
  expect(await status()).toBe("1–25 of 50000");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  await page.locator("#slice").selectOption("kind: odd");
  await page.locator("#slice").focus();
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  expect(await status()).toBe("26–50 of 50");
  await page.locator("#search").pressSequentially("N7");
  expect(await titles()).toEqual(["n71", "n73", "n75", "n77", "n79", "n7"]);
  await page.locator("#outcome").selectOption("ranked low");
  expect(await titles()).toEqual(["n7"]);
  await page.locator("#metric").selectOption("map");
  expect(await page.locator("[data-metric]:visible").getAttribute("data-metric")).toBe("map");
  expect(events).toEqual([]);
});

inBrowser("an entity's source lines stand beside its differing fields", async () => {
  const dataset = join(ROOT, "tests/fixtures/code_intel/python");
  const [first, ...rest] = JSON.parse(read(dataset, "expected_entities.json")).entities;
  const { page } = await open(
    await scoreEntities({ dataset, system: () => () => [{ ...first, is_async: !first.is_async }, ...rest] }),
  );
  expect(await page.locator("#rows mark").textContent()).toContain(first.name);
  expect(await page.locator("#rows .results").textContent()).toBe("is_async: expected false, got true");
});
