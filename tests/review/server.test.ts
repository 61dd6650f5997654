import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { startReview, validateDataset } from "gigamind-eval";
import { expect, onTestFinished, test } from "vitest";
import { cli, EXAMPLE_VAULT, nodeCommand, ROOT, read, readRecords, startCli } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { datasetOf, linksOf, sentencesOf } from "../support/vaults.ts";
import { clientOf, NOTES, RECORDS, reviewOf } from "./support.ts";

/** `fetch` won't send another `Host`. */
async function statusOf(url, headers = {}, body = undefined) {
  const [response] = await once(request(url, { headers, method: body ? "POST" : "GET" }).end(body), "response");
  return response.resume().statusCode;
}

async function serveFromCli(args) {
  const { child, done } = startCli(["review", ...args]);
  onTestFinished(() => void child.kill("SIGKILL"));
  const [printed] = await Promise.race([once(child.stdout, "data"), done.then(({ stderr }) => [stderr])]);
  return { child, done, printed, ...clientOf(printed.match(/http:[^\s"]+/)[0]) };
}

test("a request needs the token, its own Host, and no foreign Origin", async () => {
  const { url, dataset } = await reviewOf();
  const { hostname, port, origin, search } = new URL(url);
  expect([hostname, await statusOf(url), await statusOf(url, { host: `localhost:${port}` })]).toEqual([
    "127.0.0.1",
    200,
    200,
  ]);
  const [before, change, paste] = [read(dataset), `${origin}/api/change`, '{"type":"paste","text":"Why?"}'];
  const refused = [
    statusOf(origin),
    statusOf(`${origin}/api/listing?token=wrong`),
    statusOf(url, { host: `other.invalid:${port}` }),
    statusOf(change, {}, paste),
    statusOf(change + search, { origin: "http://other.invalid" }, paste),
    statusOf(change + search, { origin: "null" }, paste),
  ];
  expect([await Promise.all(refused), read(dataset)]).toEqual([refused.map(() => 403), before]);
  expect([
    await statusOf(change + search, { origin }, "{"),
    await statusOf(change + search, { origin }, paste),
  ]).toEqual([400, 200]);
});

test("nothing is served or labelled but the notes", async () => {
  const folder = scratch({ "vault/a.md": "A.", "vault/.env": "private", "outside.md": "private" });
  symlinkSync(join(folder, "outside.md"), join(folder, "vault/link.md"));
  const dataset = datasetOf([{ id: "1", query: "private", expected_notes: ["../outside.md"] }]);
  const { call, edit, pool, url } = await reviewOf({ notes: join(folder, "vault"), dataset });
  for (const path of ["../outside.md", join(folder, "outside.md"), ".env", "link.md"]) {
    await expect(call("note", { path })).rejects.toThrow(/is no note/);
    await expect(edit("1", { type: "answer", note: path, isAnswer: true })).rejects.toThrow(/is no note/);
  }
  expect(JSON.stringify(await pool("1"))).not.toContain("private");
  expect(await statusOf(url.replace("/?", "/a.md?"))).toBe(404);
});

test("candidates are pooled from all systems, each started once and asked once", async () => {
  const log = [];
  function mine() {
    log.push("start");
    return Object.assign(({ id }) => log.push(id) && ["https://example.org/wheel/"], {
      close: () => log.push("close"),
    });
  }
  const broken = () => () => Promise.reject(new Error("no index"));
  const review = await reviewOf({ system: [mine, broken] });
  await review.pool("hot");
  await review.pool("glass");
  expect(await review.pool("glass")).toMatchObject({
    candidates: [
      { path: "Glaze.md", snippet: ["A glaze is a ", "thin", " ", "glass", "."], ranks: [{ system: "bm25", rank: 1 }] },
      { path: "Wheel.md", ranks: [{ system: "mine", rank: 1 }] },
    ],
    errors: ["broken: no index"],
  });
  await review.close();
  expect(log).toEqual(["start", "hot", "glass", "close"]);
});

test("every piece of a rendered note has its place in the file, in order", async () => {
  const text =
    "# A *a* `a`\r\n\r\n1. a [a](a 'a') a ![a](a) a\r\n   > a\\* &lt; a\r\n\r\n```a\r\na\r\n```\r\n\r\n| a | a |\r\n|---|---|\r\n| a | a |\r\n";
  const { call } = await reviewOf({ notes: scratch({ "a.md": text }) });
  const leaves = (node) => node.children?.flatMap(leaves) ?? [node];
  const { nodes } = await call("note", { path: "a.md" });
  const shown = [...text];
  for (const { start, end } of nodes.flatMap(leaves)) shown.fill("_", start, end);
  expect(shown.join("")).toBe(
    "# __*_*_`_`\r\n\r\n1. __[_](a 'a')___![_](a)__\r\n   > __________\r\n\r\n```a\r\n_\r\n```\r\n\r\n| _ | _ |\r\n|---|---|\r\n| _ | _ |\r\n",
  );
});

test("a snippet is plain text, and neither the title nor a link's address decides it", async () => {
  const text = "# Hot kilns\n\nSee [this](hot-kiln-fired.md).\n\nA **kiln** gets hot\\.\n";
  const { pool } = await reviewOf({ notes: scratch({ "Kiln.md": text }) });
  expect((await pool("hot")).candidates[0].snippet).toEqual(["A ", "kiln", " gets ", "hot", "."]);
});

test("of a very long note, the part with the span is shown", async () => {
  const text = `${"Filler.\n\n".repeat(60_000)}The answer.\n`;
  const { call } = await reviewOf({ notes: scratch({ "a.md": text }) });
  const { isCut, nodes } = await call("note", { path: "a.md", near: text.length - 12 });
  expect([isCut, nodes.at(-1).children]).toEqual([
    true,
    [{ text: "The answer.", start: text.length - 12, end: text.length - 1 }],
  ]);
});

test("source files are shown as they are", async () => {
  const dataset = datasetOf([{ id: "1", query: "fire", expected_notes: ["a.py"] }]);
  const { call } = await reviewOf({ source: scratch({ "a.py": "# *Fire*\n" }), dataset });
  expect((await call("note", { path: "a.py" })).nodes).toMatchObject([
    { tag: "pre", children: [{ text: "# *Fire*\n" }] },
  ]);
});

test("the command prints its address, asks a process, and stops on Ctrl-C", async () => {
  const system = `process:${nodeCommand(join(scratch({ "s.mjs": ECHO }), "s.mjs"))}`;
  const { child, done, printed, pool } = await serveFromCli([
    "--dataset",
    datasetOf(RECORDS),
    "--notes",
    scratch(NOTES),
    "--system",
    system,
    "--json",
  ]);
  expect(JSON.parse(printed)).toMatchObject({ records: 3, unlabelled: 1, reviewed: 0 });
  for (const id of ["hot", "glass"]) expect((await pool(id)).candidates.map(({ path }) => path)).toContain("Wheel.md");
  child.kill("SIGINT");
  expect((await done).status).toBe(130);
});

const ECHO = `import { createInterface } from "node:readline";
for await (const line of createInterface(process.stdin)) console.log(JSON.stringify({ id: JSON.parse(line).id, results: ["Wheel.md"] }));`;

test("after a kill, every change that was confirmed is there, and the next review goes on", async () => {
  const set = {
    notes: scratch(NOTES),
    dataset: datasetOf(Array.from({ length: 40 }, (_, n) => ({ ...RECORDS[0], id: `q${n}` }))),
  };
  const { child, done, rows, edit } = await serveFromCli(["--dataset", set.dataset, "--notes", set.notes]);
  const confirmed = [];
  const accept = ({ id, version }) =>
    edit(id, "accept", version).then(() => confirmed.push(id) === 5 && child.kill("SIGKILL"));
  await Promise.allSettled([...(await rows()).map(accept), done]);
  const reviewed = readRecords(set.dataset).flatMap(({ id, reviewed }) => (reviewed ? [id] : []));
  expect([reviewed, await validateDataset(set)]).toMatchObject([
    expect.arrayContaining(confirmed),
    { records: 40, faults: [] },
  ]);
  await (await reviewOf(set)).edit("q39", "reject");
  expect(readRecords(set.dataset).length).toBe(39);
});

test("bad input is refused before anything is served", async () => {
  const [links, sentences, { url, ...set }] = [
    await linksOf(EXAMPLE_VAULT),
    await sentencesOf(EXAMPLE_VAULT),
    await reviewOf(),
  ];
  await expect(startReview(links)).rejects.toThrow(/is a dataset for links/);
  await expect(startReview(sentences)).rejects.toThrow(/is the unmasked vault/);
  await expect(startReview({ dataset: set.dataset })).rejects.toThrow(/--notes needs a path/);
  await expect(startReview({ ...set, result: join(ROOT, "package.json") })).rejects.toThrow(/is no result/);
  await expect(startReview({ ...set, port: Number(new URL(url).port) })).rejects.toThrow(/Can't listen on port/);
  const dry = cli(["review", "--dataset", set.dataset, "--notes", set.notes, "--dry-run"]);
  expect([dry.status, dry.stdout]).toEqual([0, "3 questions: 0 reviewed, 1 unlabelled\n"]);
});
