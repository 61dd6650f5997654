import { join } from "node:path";
import { scoreEntities, scoreLinks, scoreSearch } from "gigamind-eval";
import { expect } from "vitest";
import { findOverflow, inBrowser, openReport, PHONE } from "../support/browser.ts";
import { ROOT, read } from "../support/cli.ts";
import { groupedSet, scoreMissing } from "../support/engines.ts";
import { linksOf, numberedSet, queriesOf } from "../support/vaults.ts";

const TITLES = "#rows strong";
const findsNothing = () => () => [];

inBrowser("a hostile title stays text, the span is marked, and nothing is fetched", async () => {
  const title = "<img src=x onerror=console.log(1)></script><!--";
  const made = await queriesOf(
    { "a.md": `---\ntitle: "${title}"\n---\nBefore.\n## Cones & <b>\nAfter.\n` },
    { includeHeaders: true },
  );
  const { page, events, texts, out } = await openReport(await scoreSearch({ ...made, system: findsNothing }));
  expect((await texts(TITLES))[0]).toContain(title);
  expect(await page.locator("mark").allTextContents()).toEqual(["## Cones & <b>"]);
  expect([await page.locator("img").count(), events]).toEqual([0, []]);
  expect(
    await page.evaluate(
      (xml) => new DOMParser().parseFromString(xml, "text/xml").querySelectorAll("testcase").length,
      read(out, "junit.xml"),
    ),
  ).toBe(2);
});

inBrowser("an anchor below many short lines is in view in its box", async () => {
  const { dataset, copy } = await linksOf({ "a.md": `${"A\n\n".repeat(30)}[[Kiln|oven]]`, "Kiln.md": "" });
  const { page } = await openReport(await scoreLinks({ dataset, notes: copy, system: findsNothing }));
  const [mark, box] = await Promise.all(["mark", "#rows pre"].map((part) => page.locator(part).boundingBox()));
  expect([mark.y >= box.y, mark.y + mark.height <= box.y + box.height]).toEqual([true, true]);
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
  const { page, texts, events } = await openReport({ ...result, items: [...result.items, ...filler] }, PHONE);
  const status = () => page.locator("#status").textContent();
  expect(await status()).toBe("1–25 of 50000");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  await page.locator("#slice").selectOption("kind: odd");
  await page.locator("#slice").focus();
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  expect(await status()).toBe("26–50 of 50");
  await page.locator("#search").pressSequentially("N7");
  expect(await texts(TITLES)).toEqual(["n71", "n73", "n75", "n77", "n79", "n7"]);
  await page.locator("#outcome").selectOption("ranked low");
  expect(await texts(TITLES)).toEqual(["n7"]);
  await page.locator("#metric").selectOption("map");
  expect(await page.locator("[data-metric]:visible").getAttribute("data-metric")).toBe("map");
  expect(events).toEqual([]);
});

inBrowser("a list that is too long for a page keeps its first rows, and says so", async () => {
  const result = await scoreSearch({ ...numberedSet(200), system: findsNothing });
  const excerptOf = (n) => ({ note: "n0.md", before: "", text: "", after: n < 25 ? "" : `${n}`.padEnd(2 ** 20, "x") });
  const items = result.items.map((item, n) => ({ ...item, excerpt: excerptOf(n) }));
  const { page, texts } = await openReport({ ...result, items });
  expect(await texts("[data-list] .banner")).toEqual([expect.stringContaining("Only the first 89 fit")]);
  expect([await page.locator("#status").textContent(), (await texts(TITLES))[0]]).toEqual(["1–25 of 89", "n0"]);
  expect(await texts("[data-list] h2")).toEqual([expect.stringContaining("Misses 200")]);
  expect(await (await openReport(result)).texts("[data-list] .banner")).toEqual([]);
});

inBrowser("one of thousands of notes can be chosen, and is still chosen after a reload", async () => {
  const { page, texts } = await openReport(await scoreSearch({ ...numberedSet(2100), system: findsNothing }));
  await page.locator("#note").focus();
  await page.locator("#note").selectOption("n2050.md");
  await page.reload();
  expect([await page.locator("#note").inputValue(), await texts(TITLES)]).toEqual(["n2050.md", ["n2050"]]);
});

inBrowser("an entity's source lines stand beside its differing fields", async () => {
  const dataset = join(ROOT, "tests/fixtures/code_intel/python");
  const [first, ...rest] = JSON.parse(read(dataset, "expected_entities.json")).entities;
  const { page } = await openReport(
    await scoreEntities({ dataset, system: () => () => [{ ...first, is_async: !first.is_async }, ...rest] }),
  );
  expect(await page.locator("#rows mark").textContent()).toContain(first.name);
  expect(await page.locator("#rows .results").textContent()).toBe("is_async: expected false, got true");
});

inBrowser("every entity has its quote, the extra ones and those past the first hundred too", async () => {
  const dataset = join(ROOT, "tests/fixtures/code_intel");
  const ghosts = Array.from({ length: 20 }, (_, n) => ({ name: `ghost${n}`, entity_type: "function", line_start: 1 }));
  const { page } = await openReport(await scoreEntities({ dataset, system: () => () => ghosts }));
  const quoteCounts = await page.evaluate(() => {
    const [next, counts] = [document.querySelector("#next"), []];
    for (let isLast = false; !isLast; next.click()) {
      isLast = next.ariaDisabled === "true";
      for (const row of document.querySelectorAll("#rows tr")) counts.push(row.querySelectorAll("pre").length);
    }
    return counts;
  });
  expect(quoteCounts.length).toBeGreaterThan(150);
  expect(new Set(quoteCounts)).toEqual(new Set([1]));
});

inBrowser("a comparison lists every loss and win with its ranks, by slice, and names the baseline", async () => {
  const set = groupedSet(150, 1, (note) => `${note % 2 ? "odd" : "even"}/n${note}.md`);
  const baseline = { ...(await scoreMissing(set, (note) => note >= 146)), system: "last week's engine" };
  const { page, texts } = await openReport(await scoreMissing(set, (note) => note < 146, { baseline }));
  expect(await texts("h2")).toContain("Against the baseline last week's engine");

  const badgesOnPage = () => texts("#changes-rows .chip:first-child");
  const badges = await badgesOnPage();
  while (await page.isEnabled("#changes-next")) {
    await page.click("#changes-next");
    badges.push(...(await badgesOnPage()));
  }
  expect(badges).toEqual([...Array(146).fill("rank 1 → not found"), ...Array(4).fill("not found → rank 1")]);

  await page.selectOption("#changes-slice", "folder: odd");
  expect(await texts("#changes-status")).toEqual(["1–25 of 75"]);
  await page.selectOption("#changes-outcome", "better");
  expect(await texts("#changes-rows strong")).toEqual(["147.0", "149.0"]);
  expect(await texts("#status")).toEqual(["1–25 of 146"]);
});

inBrowser("after Back, a reload or a visit elsewhere, the controls and what they show agree", async () => {
  const set = numberedSet(60, (n) => ({ kind: n % 2 ? "odd" : "even" }));
  const { page } = await openReport(await scoreSearch({ ...set, system: findsNothing }));
  const state = async () => [
    await page.inputValue("#metric"),
    await page.locator("[data-metric]:visible").getAttribute("data-metric"),
    await page.inputValue("#slice"),
    await page.inputValue("#search"),
    await page.textContent("#status"),
  ];
  await page.selectOption("#metric", "hit@1");
  await page.selectOption("#slice", "kind: odd");
  await page.locator("#search").pressSequentially("n5");
  const chosen = ["hit@1", "hit@1", "kind: odd", "n5", "1–6 of 6"];
  await page.goto("about:blank");
  await page.goBack();
  await expect.poll(state).toEqual(chosen);
  await page.reload();
  await expect.poll(state).toEqual(chosen);
  await page.goBack();
  await expect.poll(state).toEqual(["hit@1", "hit@1", "kind: odd", "", "1–25 of 30"]);
  await page.goBack();
  await page.goBack();
  await expect.poll(state).toEqual(["ndcg@10", "ndcg@10", "", "", "1–25 of 60"]);
});

inBrowser("search finds all visible text in any width or case, and a note can be picked", async () => {
  const queries = ["ＡＰＩ ｶﾞｲﾄﾞ", "Straße", "ΟΔΟΣ"];
  const set = numberedSet(12, (n) => ({ query: queries[n] ?? `other ${n}`, tags: n === 4 ? ["Glaze"] : [] }));
  const system = () => (request) => (request.id === "q5" ? [6, 7, 8, 9, 10, 11, 0].map((n) => `n${n}`) : []);
  const { page, texts } = await openReport(await scoreSearch({ ...set, system }));
  const cases = {
    "api ガイド": queries[0],
    STRASSE: queries[1],
    οδοσ: queries[2],
    ｇｌａｚｅ: "other 4",
    "and 2 more": "other 5",
    Q3: "other 3",
  };
  for (const [typed, title] of Object.entries(cases)) {
    await page.fill("#search", typed);
    expect(await texts(TITLES)).toEqual([title]);
  }
  await page.fill("#search", "");
  await page.selectOption("#note", "n7.md");
  expect(await texts(TITLES)).toEqual(["other 7"]);
});

inBrowser("a link's sentence stands under its source note", async () => {
  const { dataset, copy } = await linksOf({ "a.md": "Fire it in [[Kiln|the oven]] first.\n", "Kiln.md": "Hot.\n" });
  const { texts } = await openReport(await scoreLinks({ dataset, notes: copy, system: findsNothing }));
  expect(await texts("#rows td:first-child :is(.path, pre)")).toEqual(["a.md", "Fire it in the oven first."]);
  expect(await texts("#rows td:nth-child(2)")).toEqual(["Kiln.md"]);
});

inBrowser("errors are listed apart from misses, and the worst slice comes first", async () => {
  const set = numberedSet(6, (n) => ({ kind: n < 3 ? "a" : "z" }));
  const system =
    () =>
    ({ query }) => {
      if (query === "n0") throw new Error("out of memory");
      return query === "n5" ? [] : [query];
    };
  const { texts } = await openReport(await scoreSearch({ ...set, system }));
  expect([await texts(TITLES), await texts("#errors-rows strong")]).toEqual([["n5"], ["n0"]]);
  expect(await texts(".histogram li:last-child span")).toEqual(["1"]);
  expect((await texts("[data-metric]:visible th"))[0]).toBe("kind: z 3");
});

inBrowser("on a phone nothing scrolls sideways, even with a long tag, and quotes carry their language", async () => {
  const queries = ["直す方法はありますか", "如何修复这个问题"];
  const set = numberedSet(30, (n) => ({ query: queries[n] ?? `n${n}`, tags: ["x".repeat(300)] }));
  const baseline = await scoreSearch(set);
  const { page } = await openReport(await scoreSearch({ ...set, baseline, system: findsNothing }), PHONE);
  expect(await findOverflow(page)).toEqual([]);
  const languageOf = (text) => page.locator(TITLES, { hasText: text }).getAttribute("lang");
  expect(await Promise.all(queries.map(languageOf))).toEqual(["ja", expect.stringMatching(/^zh/)]);
});
