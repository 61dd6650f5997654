import { appendFileSync } from "node:fs";
import { scoreSearch, validateDataset } from "gigamind-eval";
import { expect } from "vitest";
import { inBrowser, openPage } from "../support/browser.ts";
import { jsonLines, read } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { datasetOf, numberedSet } from "../support/vaults.ts";
import { NOTES, RECORDS, reviewOf } from "./support.ts";

const [HOT, GLASS, BOWLS] = RECORDS;
const eventually = (look) => expect.poll(look, { timeout: 30_000 });

async function open(review) {
  const { page, events, texts } = await openPage(review.url);
  await page.locator("article [data-start]").first().waitFor();
  async function press(...keys) {
    for (const key of keys) await page.keyboard.press(key);
  }
  const text = async (selector) => (await texts(selector)).join("");
  return { page, events, texts, text, press, sees: (selector) => eventually(() => text(selector)) };
}

inBrowser("questions are accepted, labelled, reworded and rejected by keyboard, and all is undone again", async () => {
  const review = await reviewOf();
  const before = read(review.dataset);
  const { page, events, press, sees } = await open(review);
  await press("Enter");
  await sees(".choices li:first-child strong").toBe("Glaze");
  // No key waits for the one before it to be saved.
  await press("1", "Enter", "e");
  await page.keyboard.type(" Really?");
  await press("Enter", "n", "Home", "r");
  await eventually(review.saved).toEqual([
    { id: "glass", query: GLASS.query, expected_notes: ["Glaze.md"], reviewed: true },
    { id: "bowls", query: `${BOWLS.query} Really?`, expected_notes: [], answerable: false, reviewed: true },
  ]);
  await sees("#progress").toBe("2 of 2 reviewed");
  await press(..."uuuuuu");
  await sees("#notice").toBe("There is nothing to undo.");
  expect([read(review.dataset), events]).toEqual([before, []]);
});

inBrowser("a key that is held down rejects one question", async () => {
  const review = await reviewOf();
  const { page, press, sees } = await open(review);
  for (let times = 0; times < 3; times++) await page.keyboard.down("r");
  await press("End", "a");
  await sees("#progress").toBe("1 of 2 reviewed");
});

inBrowser("answers are found by search and removed, and questions are pasted", async () => {
  const review = await reviewOf({ dataset: datasetOf([HOT]) });
  const { page, press, sees } = await open(review);
  await press("/");
  await page.keyboard.type("whe");
  await press("Enter");
  await sees("#path").toBe("Wheel.md");
  await press("1", "p");
  await page.keyboard.insertText(`Why?\nWhat melts?\tGlaze\n${HOT.query}`);
  await press("Control+Enter");
  await sees("#query").toBe("Why?");
  expect(review.saved()).toMatchObject([
    { expected_notes: ["Wheel.md"] },
    { query: "Why?", unlabelled: true, kind: "imported" },
    { query: "What melts?", expected_notes: ["Glaze.md"] },
  ]);
});

inBrowser("a span is marked by keyboard or by mouse, at its offsets in the file", async () => {
  const marked =
    "\ufeff---\r\ntitle: 😀\r\n---\r\n> A [link](to a bowl) to a **bowl** &amp; a\r\n> [[Wheel|cup]], and a bowl.\r\n";
  const notes = scratch({ ...NOTES, "Marked.md": marked });
  const review = await reviewOf({ notes, dataset: datasetOf([HOT, { ...BOWLS, expected_notes: ["Marked.md"] }]) });
  const { page, press, sees } = await open(review);
  await sees(".match").toBe("A kiln is fired to cone six.");
  await press("s", "Shift+ArrowDown", "Enter");
  await sees("mark").toBe("A kiln is fired to cone six. It cools overnight.");
  await press("j");
  await page.locator("article strong").waitFor();
  const [from, to] = [
    await page.locator("article strong").boundingBox(),
    await page.locator("article .link").last().boundingBox(),
  ];
  await page.mouse.move(from.x + 1, from.y + 8);
  await page.mouse.down();
  await page.mouse.move(to.x + to.width - 1, to.y + 8);
  await page.mouse.up();
  await page.getByRole("button", { name: "Mark span" }).click();
  await sees("mark").toBe("bowl & a\ncup");
  const [start, end] = [marked.indexOf("bowl**"), marked.indexOf("]],")];
  expect(review.saved()[1].expected_spans).toMatchObject([{ start, end, text: marked.slice(start, end) }]);
  expect((await validateDataset(review)).faults).toEqual([]);
});

inBrowser("a miss shows what the system returned, and a filter keeps a row that was just mended", async () => {
  const set = { notes: scratch(NOTES), dataset: datasetOf(RECORDS) };
  const mine = () => () => ["Kiln.md"];
  const review = await reviewOf({ ...set, result: await scoreSearch({ ...set, system: mine }) });
  const { page, press, sees, texts } = await open(review);
  await press("f", "f", "f");
  await sees(".choices li:nth-child(2)").toMatch(/Kiln\.md +mine #1/);
  await press("2");
  await sees("nav [aria-pressed=true]").toBe("Missed 0");
  expect([await texts(".questions button"), review.saved()[2].expected_notes]).toEqual([
    [`✓${BOWLS.query}`],
    ["Wheel.md", "Kiln.md"],
  ]);
  await page.getByRole("button", { name: "All 3" }).click();
  await press("t", ..."thin", "Enter");
  await sees("#query").toBe(GLASS.query);
});

inBrowser("while a question is reworded, the buttons save or cancel that", async () => {
  const { page, press, sees } = await open(await reviewOf());
  await press("e");
  await page.keyboard.type(" Now");
  await sees("footer").toMatch(/^Enter Save\s*Escape Cancel$/);
  await page.getByRole("button", { name: "Save" }).click();
  await sees("#query").toBe(`${HOT.query} Now`);
});

inBrowser("a second tab and an edit to the file lose nothing, not even what is being typed", async () => {
  const review = await reviewOf();
  const [first, second] = [await open(review), await open(review)];
  await first.press("e");
  await first.page.keyboard.type(" One");
  await second.press("e");
  await second.page.keyboard.type(" Two");
  await second.press("Enter");
  await second.sees("#query").toBe(`${HOT.query} Two`);
  appendFileSync(review.dataset, jsonLines([{ ...BOWLS, id: "by hand" }]));
  await first.press("Enter");
  await first.sees("#notice").toMatch(/^Not saved: that question was changed/);
  expect([await first.text("#query"), await first.page.locator("textarea").inputValue()]).toEqual([
    `${HOT.query} Two`,
    `${HOT.query} One`,
  ]);
  await first.press("Enter");
  await second.sees("#query").toBe(`${HOT.query} One`);
  expect(review.saved().map(({ id }) => id)).toEqual(["hot", "glass", "bowls", "by hand"]);
});

inBrowser("a note's HTML, links and images stay text, and nothing is fetched", async () => {
  const html = "<img src=x.png onerror=console.log(1)><script>console.log(2)</script>";
  const notes = scratch({ "a.md": `# Title\n\n${html}\n\n![alt](x.png) [go](javascript:console.log(3)) <b>b</b>\n` });
  const { page, events, text } = await open(
    await reviewOf({ notes, dataset: datasetOf([{ id: "1", query: html, expected_notes: ["a.md"] }]) }),
  );
  expect([await text("#query"), await text("article h1"), await text("article")]).toEqual([
    html,
    "Title",
    expect.stringContaining(html),
  ]);
  expect([await page.locator("body :is(img, script, a, b)").count(), events]).toEqual([0, []]);
});

inBrowser("a stopped server is reported, and the change is not shown as saved", async () => {
  const review = await reviewOf();
  const { press, sees, text } = await open(review);
  await review.close();
  await press("a");
  await sees("#notice").toMatch(/^The server has stopped/);
  expect([await text("#progress"), await text("#saving")]).toEqual(["0 of 3 reviewed", ""]);
});

inBrowser(
  "with 10,000 queries over 10,000 notes, the page holds a screenful, and a change fetches no listing",
  async () => {
    const review = await reviewOf(numberedSet(10_000));
    const { page, press, sees } = await open(review);
    const sizes = [];
    page.on("response", (response) =>
      response.body().then(
        (body) => sizes.push(body.length),
        () => {},
      ),
    );
    await press("End");
    await sees(".questions [aria-current=true]").toBe("n9999");
    await sees("article").toBe("Note 9999.");
    await press("a");
    await sees("#progress").toBe("1 of 10000 reviewed");
    expect(review.saved().at(-1).reviewed).toBe(true);
    expect(await page.locator("body *").count()).toBeLessThan(400);
    expect(Math.max(...sizes)).toBeLessThan(10_000);
  },
);
