import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { writeReports } from "gigamind-eval";
import { chromium } from "playwright-core";
import { afterAll, onTestFinished } from "vitest";
import { scratch } from "./scratch.ts";
import { testWith } from "./tools.ts";

export const inBrowser = testWith("chromium");
export const PHONE = { viewport: { width: 360, height: 700 } };

let launching = null;
afterAll(async () => (await launching)?.close());

/** Opens a file or a URL, in one browser for the whole test file. `events` gathers what else it fetches, logs or throws. */
export async function openPage(place, options = {}) {
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  launching ??= chromium.launch({ executablePath });
  const page = await (await launching).newPage(options);
  onTestFinished(() => page.close());
  const isServed = place.startsWith("http://");
  const [url, events] = [isServed ? place : pathToFileURL(place).href, []];
  const own = isServed ? new URL("/", url).href : url;
  page.on("request", (request) => request.url().startsWith(own) || events.push(request.url()));
  page.on("console", (message) => events.push(message.text()));
  page.on("pageerror", (error) => events.push(error.message));
  await page.goto(url);
  return { page, events, texts: (selector) => page.locator(selector).allTextContents() };
}

export async function openReport(result, options) {
  const out = scratch();
  await writeReports(result, { out });
  return { ...(await openPage(join(out, "report.html"), options)), out };
}

/** The elements that stick out of the window, or that have to be scrolled sideways themselves. */
export function findOverflow(page) {
  return page.evaluate(() =>
    [...document.querySelectorAll("body *:not(option, select, input)")]
      .filter(
        (node) =>
          node.getBoundingClientRect().right > innerWidth ||
          (getComputedStyle(node).overflowX !== "visible" && node.scrollWidth > node.clientWidth),
      )
      .map((node) => node.outerHTML.slice(0, 80)),
  );
}
