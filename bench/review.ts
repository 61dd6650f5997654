// npm run bench:review -- [--notes <dir>] [--browser <path>]
// Times the review page from a key to what it shows, with 10,000 queries and with 100 of them over the same notes.
/// <reference lib="dom" />
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { chromium, type Page } from "playwright-core";
import { generateQueries, startReview } from "../src/index.ts";
import { countNotes, generateVault } from "./inputs.ts";

const [LARGE, SMALL, ROUNDS] = [10_000, 100, 21];
/** As long as a quick reader looks at a question. */
const READING_MS = 300;

const text = { type: "string" } as const;
const { values: flags } = parseArgs({ options: { notes: text, browser: text } });
const work = mkdtempSync(join(tmpdir(), "gigamind-bench-"));

async function time(step: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await step();
  return performance.now() - start;
}

/** The median time from a key until the page has the text that `expected` gives for that round. */
async function timeKey(page: Page, key: string, expected: (round: number) => string): Promise<number> {
  const times: number[] = [];
  for (let round = 1; round <= ROUNDS; round++) {
    await page.waitForTimeout(READING_MS);
    times.push(await time(() => page.keyboard.press(key).then(() => waitFor(page, expected(round)))));
  }
  return times.sort((a, b) => a - b)[ROUNDS >> 1] as number;
}

/** Also until the note and the candidates are shown. */
async function waitFor(page: Page, expected: string): Promise<void> {
  await page.waitForFunction((wanted) => {
    const isShown = document.querySelector("article *") && document.querySelector(".snippet:not(:empty)");
    return (
      isShown && [...document.querySelectorAll("#progress, .chip")].some((node) => node.textContent.startsWith(wanted))
    );
  }, expected);
}

async function measureReview(page: Page, notes: string, records: readonly string[]): Promise<Record<string, number>> {
  const dataset = join(work, `${records.length}.jsonl`);
  writeFileSync(dataset, records.join("\n"));
  const start = performance.now();
  const review = await startReview({ dataset, notes });
  try {
    await page.goto(review.url);
    await page.locator("article *").first().waitFor();
    const shown = performance.now() - start;
    await waitFor(page, "1 of");
    return {
      "start, until the first note is shown": shown,
      "start, until its candidates are": performance.now() - start,
      "next question, with its note and candidates": await timeKey(page, "j", (round) => `${round + 1} of`),
      "accept, until it is saved and the next is shown": await timeKey(
        page,
        "Enter",
        (round) => `${round} of ${records.length} reviewed`,
      ),
    };
  } finally {
    await review.close();
  }
}

const browser = await chromium.launch({ executablePath: flags.browser ?? "/usr/bin/chromium" });
try {
  const notes = flags.notes ?? generateVault(join(work, "vault"), LARGE);
  const all = join(work, "all.jsonl");
  await generateQueries({ notes, out: all, includeHeaders: true, jobs: 1 });
  // The lowest ids are a fair sample.
  const records = readFileSync(all, "utf8").trim().split("\n").sort().slice(0, LARGE);
  const small = await measureReview(await browser.newPage(), notes, records.slice(0, SMALL));
  const large = await measureReview(await browser.newPage(), notes, records);
  console.log(
    `Over ${countNotes(notes)} notes\n\n| step | ${records.length} queries | ${SMALL} queries | ratio |\n| --- | --: | --: | --: |`,
  );
  for (const [step, ms] of Object.entries(large)) {
    const baseline = small[step] as number;
    console.log(`| ${step} | ${ms.toFixed(0)} ms | ${baseline.toFixed(0)} ms | ${(ms / baseline).toFixed(1)}× |`);
  }
} finally {
  await browser.close();
  rmSync(work, { recursive: true, force: true });
}
