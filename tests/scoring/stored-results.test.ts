import { join } from "node:path";
import { compareResults, scoreSearch, writeReports } from "gigamind-eval";
import { expect, test } from "vitest";
import { read } from "../support/cli.ts";
import { scratch, writeFiles, writePadded } from "../support/scratch.ts";
import { numberedSet } from "../support/vaults.ts";

const set = numberedSet(60);
const baseline = await scoreSearch({
  ...set,
  system:
    () =>
    ({ query }) => ["n0", query],
});
const candidate = await scoreSearch({
  ...set,
  system:
    () =>
    ({ query }) =>
      query.endsWith("7") ? [] : [query],
});
const expected = compareResults(baseline, candidate);
const folder = scratch();
await writeReports(candidate, { out: folder });
const written = read(folder, "result.json");

const compareText = (text) => compareResults(baseline, writeFiles(scratch(), { "result.json": text }));
const indentItem = (id) =>
  written.replace(new RegExp(`\\{"id":"${id}".*\\}`), (row) => JSON.stringify(JSON.parse(row), null, 2));

test.each([
  ["as it was written", written],
  ["on one line", JSON.stringify(JSON.parse(written))],
  ["indented throughout", JSON.stringify(JSON.parse(written), null, 2)],
  ["with its items first", JSON.stringify({ items: [], ...JSON.parse(written) }, null, 2)],
  ["with one item indented by hand", indentItem("q30")],
  ["with Windows line ends and a byte order mark", `\ufeff${written.replaceAll("\n", "\r\n")}`],
  ["in UTF-16", Buffer.from(`\ufeff${written}`, "utf16le")],
])("a result %s compares the same", (_, text) => {
  expect(compareText(text)).toEqual(expected);
});

test("a damaged item is named by its line, or by its place among the items", () => {
  const line = written.split("\n").findIndex((text) => text.includes('"id":"q30"')) + 1;
  expect(() => compareText(written.replace('"id":"q30"', '"id" "q30"'))).toThrow(`line ${line} is not JSON`);
  expect(() => compareText(written.slice(0, written.indexOf('"id":"q30"')))).toThrow(`line ${line} is not JSON`);
  expect(() => compareText(written.replace('"id":"q59"', '"id":59'))).toThrow('"items[59].id" is 59');
});

test("a result that is longer than a string can be is read whole", () => {
  expect(compareResults(baseline, writePadded(join(scratch(), "result.json"), written))).toEqual(expected);
});
