import { join } from "node:path";
import { scoreSearch } from "gigamind-eval";
import { expect, test } from "vitest";
import { jsonLines } from "../support/cli.ts";
import { serveMcp, text } from "../support/mcp.ts";
import { scratch } from "../support/scratch.ts";
import { datasetOf } from "../support/vaults.ts";

const [HIVE, QUEEN] = ["Bee yard/Hive log.md", "Queen.md"];
const folder = scratch({
  [`notes/${HIVE}`]: "---\naliases: [Hive.js]\n---\nCounts.\n",
  [`notes/${QUEEN}`]: "Rearing.\n",
  "notes/Hive log.md": "An older one.\n",
  "notes/index.md": "Welcome.\n",
  "notes/🐝 Swarms/May.md": "Early.\n",
  "notes/Honey.md": "Jars.\n",
  "q.jsonl": jsonLines([{ id: "q", query: "Honey", expected_notes: [QUEEN] }]),
});
const set = { dataset: join(folder, "q.jsonl"), notes: join(folder, "notes") };
const hits = [{ path: HIVE }, { path: QUEEN }];
const json = JSON.stringify;
const wrapped = (result) => ({ ...text(...result), structuredContent: { result } });

async function itemFor(result) {
  const { system } = await serveMcp(() => result);
  return (await scoreSearch({ ...set, system })).items[0];
}

async function scoreTwoReplies(first, second) {
  const dataset = datasetOf(["first", "second"].map((query) => ({ id: query, query, expected_notes: [QUEEN] })));
  const { system } = await serveMcp(({ query }) => (query === "first" ? first : second));
  return scoreSearch({ ...set, dataset, system, concurrency: 1 });
}

test.each([
  ["structured content", { ...text("Two notes, unlike Honey.md"), structuredContent: { hits } }],
  ["text that is also wrapped", { ...text(`${HIVE}\n${QUEEN}`), structuredContent: { result: `${HIVE}\n${QUEEN}` } }],
  ["wrapped text alone", { content: [], structuredContent: { result: json(hits) } }],
  ["JSON in text", text(json({ query: "Honey", results: hits }))],
  ["JSON after a line of prose", text(`Found 2 results:\n\n\`\`\`json\n${json(hits, null, 2)}\n\`\`\`\nDone.`)],
  ["JSON Lines", text(hits.map((hit) => json(hit)).join("\n"))],
  ["a block for each result", text("Found 2", ...hits.map((hit) => json(hit)))],
  [
    "links",
    { content: hits.map(({ path }) => ({ type: "resource_link", name: "n", uri: encodeURI(`qmd://v/${path}`) })) },
  ],
  [
    "resources",
    { content: hits.map(({ path }) => ({ type: "resource", resource: { uri: `note:///${path}`, text: "" } })) },
  ],
  ["wikilinks, one to a section", text(`1. [[${HIVE}#May]]\n2. [[${QUEEN}]]`)],
  ["absolute paths", text(hits.map(({ path }) => join(set.notes, path)).join("\n"))],
  ["a numbered list", text(`Results for "Honey":\n1. ${HIVE} (0.91)\n   see Honey.md\n2. ${QUEEN} (0.5)`)],
  [
    "labelled paths",
    text(`Found 2 matches\n\nFile: ${HIVE}\n  Line 3: [[Honey]], Honey.md\n\nFile: ${QUEEN}\n  Line 1: x`),
  ],
  ["ids and scores before paths", text(`Found 2 results:\n\n#a1b2c3 85% ${HIVE} - Log\n#d4e5f6 9% ${QUEEN} - Queen`)],
  ["Markdown links", text(`- [Log](${encodeURI(HIVE)})\n- [Her majesty](${QUEEN})`)],
  ["titles", text("Query: Honey\n## Bee yard/Hive log\nMore than Honey.\n\n## Queen\nRearing.")],
  ["grep's lines", text(`${HIVE}:1:see Honey.md\n${HIVE}:9:more\n${QUEEN}:2:x`)],
  ["a table", text(`| note | score |\n|---|---|\n| ${HIVE} | 2 |\n| ${QUEEN} | 1 |`)],
  ["a sentence", text(`I found 2 notes: ${HIVE}, ${QUEEN}`)],
  ["a sentence with and", text(`The best matches are "${HIVE}" and "${QUEEN}".`)],
  ["titles before paths", text(`1. **Log** (${HIVE})\nSee: Honey.md\n- Honey.md\n2. Why her? (${QUEEN})`)],
  ["a title like a file's name", text(`1. Log - ${HIVE}\n2. Hive.js - ${QUEEN}`)],
  ["a heading above titles and paths", text(`Found 2 results for "Honey.md":\n- Log (${HIVE})\n- Queen (${QUEEN})`)],
  ["tags", text(`<doc path="${HIVE}">\nAs in Honey.md, or [it](Honey.md).\n</doc>\n<doc path="${QUEEN}">`)],
  ["scores and a colon", text(`Hit 1 (0.9): ${HIVE}\n[jars]: Honey.md\nHit 2 (0.5): ${QUEEN}`)],
  ["titles with an excerpt", text("1. Bee yard/Hive log\nSee: Honey.md\n2. Queen\n3. Queen")],
  ["a title above each path", text(`## Honey\nPath: ${HIVE}\n## Honey\nPath: ${QUEEN}`)],
  ["a list of texts that is also wrapped", wrapped([`File: ${HIVE}\nSee Honey.md`, `File: ${QUEEN}\nRearing.`])],
  ["an excerpt above its source", text(`See [jars](Honey.md).\n- [a](Honey.md)\nSource: ${HIVE}\nSource: ${QUEEN}`)],
  ["Chinese titles", text(`1. Log (${HIVE})\n2. 蜂王 (${QUEEN})`)],
  ["Chinese punctuation", text(`标题：Honey\n路径：${HIVE}\n\n标题：蜂王\n路径：${QUEEN}`)],
  ["titles with a colon or an emoji", text(`1. Search: the log (${HIVE})\n2. 🐝 Queen (${QUEEN})`)],
  ["a title and a colon", text(`- Log: ${HIVE}\n- Her majesty: ${QUEEN}`)],
  ["a file's name as its title", text(`- [Hive log.md](${HIVE})\n- [Her majesty](${QUEEN})`)],
  ["elements", text(`<source>${HIVE}</source>\n[jars](Honey.md)\n<source>${QUEEN}</source>`)],
  ["paths and other sites", text(`https://example.com/\n${HIVE}\nhttps://example.com/Honey\n${QUEEN}`)],
  ["titles and other sites", text("1. Bee yard/Hive log - counts\n2. Queen - see https://a.example/y")],
  ["a label of the server's own", text(`1. Honey\n  - ID: ${HIVE}\n  - Near: Honey.md\n2. Hers\n  - ID: ${QUEEN}`)],
  ["links above a label", text(`- [a](Honey.md)\n- [b](index.md)\nFrom: ${HIVE}\nFrom: ${QUEEN}`)],
  ["a heading with a path", text(`Notes like "Honey" (Honey.md):\n1. ${HIVE}\n2. ${QUEEN}`)],
  ["two hosts", text("1. https://a.example/Bee%20yard/Hive%20log\n2. https://b.example/Queen")],
  ["a title like an echo", text(`1. Log (${HIVE})\n2. What to search for (${QUEEN})`)],
  ["a wrapped list of paths", wrapped([HIVE, QUEEN])],
  ["a quotation of JSON", text(`${HIVE}\n{"see": ["Honey.md"]}\n${QUEEN}`)],
])("results are read from %s", async (_, result) => {
  expect(await itemFor(result)).toMatchObject({ results: [HIVE, QUEEN], rank: 2 });
});

test.each([
  ["a path that opens with an emoji", `${HIVE}\n🐝 Swarms/May.md\n${QUEEN}`],
  ["a note that is gone", `1. Log (${HIVE})\n2. Wax (old/Wax.md)\n3. Queen (${QUEEN})`],
  ["a page that is gone", "Link: https://a.example/Honey\nLink: https://a.example/Wax\nLink: https://a.example/Queen"],
])("%s takes up its rank", async (_, reply) => {
  expect(await itemFor(text(reply))).toMatchObject({ rank: 3 });
});

test("a lone result whose title reads like an error is a result", async () => {
  expect(await itemFor(text(`- [Exception safety](${QUEEN}): none`))).toMatchObject({ rank: 1 });
});

test.each([
  text("No matches found"),
  text("Query: Honey\nNo results."),
  text('No results for "Honey.md".'),
  text("No matches: Honey"),
  text("[]"),
  text(),
  text(""),
  wrapped([]),
])("%j means that nothing was found", async (result) => {
  const { error, results } = await itemFor(result);
  expect([error, results]).toEqual([undefined, []]);
});

test.each([
  [{ ...text(`can't open ${QUEEN}`), isError: true }, /reported an error: can't open/],
  [text("Error: the index has no documents"), /the system said: Error/],
  [text("Error: Honey (the index is locked)"), /the system said: Error/],
  [text("Index not built, see (SETUP.md)"), /names no note/],
  [text("Rate limit exceeded"), /names no note/],
  [text("Rate limit exceeded, see: https://a.example/plans"), /names no note/],
  [text(json(hits).slice(0, -5)), /starts like JSON/],
  [text(json({ error: "locked" })), /reported an error: locked/],
  [{ content: [{ type: "image", data: "", mimeType: "image/png" }] }, /expected text, got image/],
  [{ content: "junk" }, /malformed reply/],
  [{ junk: true }, /malformed reply/],
])("%j is an error", async (result, message) => {
  expect(await itemFor(result)).toMatchObject({ error: expect.stringMatching(message), metrics: {} });
});

test.each([
  ["paths", (path) => `${path} (0.5)`],
  ["titled paths", (path) => `${path.slice(0, -3)}\n   Path: ${path}`],
  ["links", (path) => `[${path.slice(0, -3)}](obsidian://open?file=${encodeURIComponent(path)})`],
  ["wikilinks", (path) => `[[${path.slice(0, -3)}]]`],
])("dots in the names of %s end none of them", async (_, write) => {
  const paths = [
    "topic.pod-v2.export.md",
    "apps/Hypothes.is.md",
    "apps/Zotero.md",
    "a/v1.old notes.md",
    "topic.markdown.md",
    "topic.pod.md",
  ];
  const notes = scratch(Object.fromEntries([...paths, QUEEN, "a/v1.old.md"].map((path) => [path, "Text.\n"])));
  const { system } = await serveMcp(() => text(paths.map((path, n) => `${n + 1}. ${write(path)}`).join("\n")));
  expect((await scoreSearch({ ...set, notes, system })).items[0].results).toEqual(paths);
});

test.each([
  [
    "nothing as an empty list, after text",
    wrapped([`${QUEEN} (score 3)`]),
    { ...text("[]"), structuredContent: { result: [] } },
    [],
  ],
  [
    "one result as a lone object, after a list",
    text(json({ note: QUEEN }), json({ note: HIVE })),
    text(json({ note: HIVE })),
    [HIVE],
  ],
])("a server may give %s", async (_, first, second, results) => {
  const { errors, items } = await scoreTwoReplies(first, second);
  expect([errors, items[1].results]).toEqual([[], results]);
});

test.each([
  ["text", text(`${QUEEN} (score 3)`), { code: 14, message: "index unavailable", details: [] }],
  ["a list", text(json([{ note: QUEEN }])), { success: false, note: QUEEN, message: "could not be parsed" }],
])("a failure after %s is neither an empty list nor a lone result", async (_, first, failure) => {
  expect((await scoreTwoReplies(first, text(json(failure)))).errors).toMatchObject([{ id: "second" }]);
});
