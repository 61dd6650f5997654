import { join } from "node:path";
import { writeRanking } from "gigamind-eval";
import { expect } from "vitest";
import { findOverflow, inBrowser, openPage, PHONE } from "../support/browser.ts";
import { groupedSet, rankMissing } from "../support/engines.ts";
import { scratch } from "../support/scratch.ts";

const HOSTILE = `<img src=x onerror="console.log(1)">${"x".repeat(80)}`;

async function openRanking(options, adjust = (ranking) => ranking) {
  const set = groupedSet(30, 2, undefined, ["imported", "sentence"]);
  const broken = () => {
    throw new Error("no index");
  };
  const systems = { broken, [HOSTILE]: (note) => note >= 12, best: (note) => note === 7, fair: (note) => note < 10 };
  const out = scratch();
  await writeRanking(adjust(await rankMissing(set, systems)), { out });
  return openPage(join(out, "report.html"), options);
}

inBrowser("the ranking's charts put each system where its figures say, and nothing is fetched", async () => {
  const withLatencies = (ranking) => {
    for (const [index, p50] of [100, 1, 10].entries()) ranking.ranking[index].latency_ms = { p50, p95: p50 };
    return ranking;
  };
  const { page, texts, events } = await openRanking({}, withLatencies);
  expect(await texts(".standings tbody th")).toEqual(["1 best", "2 fair", `3 ${HOSTILE}`, " broken"]);
  expect(await texts(".standings .chip")).toEqual(["best", "worse", "worse", "failed"]);
  const boxesOf = (selector) =>
    page.locator(selector).evaluateAll((nodes) => nodes.map((node) => node.getBoundingClientRect().toJSON()));
  const [[track], bars] = [await boxesOf(".standings .track"), await boxesOf(".standings .track i")];
  expect(bars.map(({ width }) => Math.round((30 * width) / track.width))).toEqual([29, 20, 12]);

  const [third, second, first] = await boxesOf(".scatter b");
  expect([first.y < second.y, second.y < third.y]).toEqual([true, true]);
  expect(third.x - second.x).toBeCloseTo(first.x - third.x, 0);
  expect(await texts(".grid tr:has-text('kind: sentence') td")).toEqual(["0.967", "0.667", "0.400"]);
  expect(await page.textContent("main")).toContain("agree on 3 of 3 pairs");
  expect([await page.locator("img").count(), events]).toEqual([0, []]);
});

inBrowser("any query's answers are found by keyboard, and stand side by side after Back", async () => {
  const { page, texts } = await openRanking();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect.poll(() => page.title()).toBe("Search: best");
  await page.goBack();
  await page.focus("#search");
  await page.keyboard.type("29.1");
  const shown = async () => [await texts("#rows strong"), await texts("#rows h3"), await texts(".answers .chip")];
  const expected = [["29.1"], ["best", "fair", HOSTILE], ["rank 1", "rank 1", "not found"]];
  expect(await shown()).toEqual(expected);
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Home");
  await page.goto("about:blank");
  await page.goBack();
  await expect.poll(shown).toEqual(expected);
  await page.fill("#search", "");
  await page.selectOption("#outcome", `won by ${HOSTILE}`);
  expect(await texts("#rows strong")).toEqual(["7.0", "7.1"]);
});

inBrowser("on a dark phone the ranking needs no sideways scroll, even with a long name", async () => {
  const { page } = await openRanking({ ...PHONE, colorScheme: "dark" });
  expect(await findOverflow(page)).toEqual([]);
  await page.setViewportSize({ width: 700, height: 700 });
  expect(await findOverflow(page)).toEqual([]);
});
