import { appendFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { scoreEntities, scoreLinks, scoreSearch } from "gigamind-eval";
import { describe, expect, test } from "vitest";
import { splitChunks } from "../../src/systems/embeddings/chunks.ts";
import { rankChunks } from "../../src/systems/embeddings/ranking.ts";
import { ROOT, snapshot, startCli } from "../support/cli.ts";
import { fuzz } from "../support/fuzz.ts";
import { scratch } from "../support/scratch.ts";
import { serve } from "../support/servers.ts";
import { datasetOf, linksOf, numberedSet } from "../support/vaults.ts";

/** A model that knows three subjects, each by two words that BM25 can't connect. */
const SUBJECTS = [/\b(?:bees?|honey)\b/gi, /\b(?:kiln|oven)\b/gi, /\b(?:tide|sea)\b/gi];
const meaningOf = (text) => [...SUBJECTS.map((words) => text.match(words)?.length ?? 0), 0.1];

const VAULT = {
  "Hive.md": "---\ntags: [garden]\n---\nThe bees swarm in May.\n",
  "Firing.md": "The kiln cools overnight.\n",
  "Harbour.md": "The tide turns at noon.\n",
};
const QUERIES = [
  { id: "a", query: "honey", expected_notes: ["Hive.md"] },
  { id: "b", query: "oven", expected_notes: ["Firing.md"] },
  { id: "c", query: "sea", expected_notes: ["Harbour.md"] },
];

/** `intercept` may answer a request itself, and then returns true. */
async function serveModel(intercept = () => false) {
  const requests = [];
  const url = await serve(async (body, response, request) => {
    requests.push({ ...body, path: request.url, headers: request.headers });
    if (await intercept(body, response, requests.length)) return;
    const data = body.input.map((text, index) => ({ index, embedding: meaningOf(text) }));
    // The order of the rows means nothing.
    response.end(JSON.stringify({ data: data.reverse() }));
  });
  return { url, requests, texts: () => requests.flatMap(({ input }) => input) };
}

function setUp(url, files = VAULT, queries = QUERIES) {
  const [notes, dataset, cache] = [scratch(files), datasetOf(queries), scratch()];
  const configOf = (settings) => ({ systems: { dense: { embeddings: url, model: "m", cache, ...settings } } });
  const score = (settings = {}, options = {}) =>
    scoreSearch({ notes, dataset, system: "dense", config: configOf(settings), ...options });
  return { notes, dataset, cache, configOf, score };
}

describe("ranking", () => {
  test("finds notes by meaning, from a config file, and caches beside it", async () => {
    const { url, requests } = await serveModel();
    const { notes, dataset } = setUp(url);
    const before = snapshot(notes);
    const folder = scratch({
      "gigamind.yaml": `systems:\n  dense:\n    embeddings: ${url}\n    model: org/m:v1\n    api_key: \${KEY}\n`,
    });
    const flags = ["--config", join(folder, "gigamind.yaml"), "--system", "dense", "--json"];
    const run = await startCli(["search", "--dataset", dataset, "--notes", notes, ...flags], {
      env: { KEY: "sk-secret" },
    }).done;
    expect(run.status, run.stderr).toBe(0);
    expect(run.json.metrics["ndcg@10"].mean).toBe(1);
    expect(requests[0]).toMatchObject({
      path: "/v1/embeddings",
      model: "org/m:v1",
      headers: { authorization: "Bearer sk-secret" },
      input: [
        "Firing\n\nThe kiln cools overnight.",
        "Harbour\n\nThe tide turns at noon.",
        "Hive\n\nThe bees swarm in May.",
      ],
    });
    expect(readdirSync(join(folder, ".gigamind/embeddings"))).toEqual([expect.stringMatching(/^org-m-v1-/)]);
    expect(run.stdout + JSON.stringify(snapshot(folder))).not.toContain("sk-secret");
    expect(snapshot(notes)).toEqual(before);
  });

  test.each(["/v1", "/v1/", "/v1/embeddings"])("takes an address that ends in %s", async (path) => {
    const { url, requests } = await serveModel();
    await setUp(url + path).score();
    expect(new Set(requests.map((request) => request.path))).toEqual(new Set(["/v1/embeddings"]));
  });

  test("puts each prefix before its own texts", async () => {
    const { url, texts } = await serveModel();
    await setUp(url, { "Hive.md": "Bees." }, QUERIES.slice(0, 1)).score({
      query_prefix: "q: ",
      document_prefix: "d: ",
    });
    expect(texts()).toEqual(["d: Hive\n\nBees.", "q: honey"]);
  });

  test("returns the chunk's place in the whole file", async () => {
    const text = "\ufeff---\r\na: b\r\n---\r\nThe kiln is hot 🔥.\r\n\r\nThe bees swarm.\r\n";
    const span = { note_path: "a.md", start: text.indexOf("The bees"), end: text.indexOf("swarm.") + 6 };
    const query = { ...QUERIES[0], expected_notes: ["a.md"], expected_spans: [span] };
    const { items } = await setUp((await serveModel()).url, { "a.md": text }, [query]).score(
      { chunk_size: 25 },
      { k: 1 },
    );
    expect(items[0].metrics.span_iou).toBe(1);
  });

  test("names k notes, though one has all the best chunks, and finds an empty note by its title", async () => {
    const files = { ...VAULT, "Log.md": "The bees fly.\n\n".repeat(50), "Sea.md": "" };
    const { items, warnings } = await setUp((await serveModel()).url, files).score({ chunk_size: 25 }, { k: 3 });
    expect(items.map(({ results }) => results.length)).toEqual([3, 3, 3]);
    expect(items[2].results.slice(0, 2)).toEqual(["Harbour.md", "Sea.md"]);
    expect(warnings).toEqual([]);
  });

  test("gives the best k chunks and the best k notes, as sorting all would, with ties and scores below zero", () => {
    // Whole numbers add up exactly, in any order.
    const vector = fc.array(fc.integer({ min: -2, max: 2 }), { minLength: 9, maxLength: 9 });
    const notes = fc.array(fc.array(vector, { minLength: 1, maxLength: 4 }));
    const upTo = (max) => fc.integer({ min: 1, max });
    const property = fc.property(notes, vector, upTo(9), upTo(12), (byNote, query, dimensions, k) => {
      const shorten = (values) => Float32Array.from(values.slice(0, dimensions));
      const chunks = byNote.flatMap((own, note) => own.map((_, start) => ({ note: `${note}.md`, range: { start } })));
      const vectors = byNote.flat().map(shorten);
      const scoreOf = (index) => vectors[index].reduce((sum, value, at) => sum + value * query[at], 0);
      const all = chunks
        .map(({ note, range }, index) => ({ note, score: scoreOf(index), ...range }))
        .sort((a, b) => b.score - a.score);
      const bestOfNotes = all.filter((hit) => hit === all.find(({ note }) => note === hit.note)).slice(0, k);
      expect(rankChunks(chunks, vectors, shorten(query), k)).toEqual(
        all.filter((hit, place) => place < k || bestOfNotes.includes(hit)),
      );
    });
    fc.assert(property, fuzz(300));
  });

  test("fusion adds what only bm25 finds, and keeps what only the model finds", async () => {
    const queries = [...QUERIES, { id: "d", query: "swarm", expected_notes: ["Hive.md"] }];
    const { score } = setUp((await serveModel()).url, VAULT, queries);
    expect((await score()).items.map(({ rank }) => rank)).toEqual([1, 1, 1, 3]);
    expect((await score({ fusion: "bm25" })).items.map(({ rank }) => rank)).toEqual([1, 1, 1, 1]);
  });

  test("fusion gives a chunk even of a note that the model ranks far down", async () => {
    const ovens = Array.from({ length: 110 }, (_, n) => [`n${n}.md`, "The kiln.\n"]);
    const vault = {
      ...Object.fromEntries(ovens),
      "Hive.md": `The bees swarm in May.\n\n${"The tide turns. ".repeat(9)}\n`,
    };
    const span = { note_path: "Hive.md", start: 0, end: 22 };
    const queries = [{ id: "a", query: "oven swarm", expected_notes: ["Hive.md"], expected_spans: [span] }];
    const { score } = setUp((await serveModel()).url, vault, queries);
    const { items } = await score({ fusion: "bm25", chunk_size: 40, chunk_overlap: 0 });
    const { start, end } = items[0].passages.find(({ note }) => note === "Hive.md");
    expect(end - start).toBeLessThanOrEqual(40);
  });

  test("suggests links by their anchors", async () => {
    const { dataset, copy } = await linksOf({ ...VAULT, "Diary.md": "Today I looked at the [[Hive|honey]] again.\n" });
    const config = setUp((await serveModel()).url).configOf({});
    expect((await scoreLinks({ dataset, notes: copy, config, system: "dense" })).items[0].rank).toBe(1);
  });

  test("sends nothing for a task that ranks no documents", async () => {
    const { url, requests } = await serveModel();
    const dataset = join(ROOT, "tests/fixtures/code_intel");
    const scoring = scoreEntities({ dataset, config: setUp(url).configOf({}), system: "dense" });
    await expect(scoring).rejects.toThrow(/ranks documents/);
    expect(requests).toEqual([]);
  });

  test.each([
    [{ chunk_size: 100, chunk_overlap: 100 }, /chunk_overlap must be less than chunk_size/],
    [{ chunk_size: 0 }, /chunk_size takes a whole number of at least 10/],
    [{ model: undefined }, /model is missing/],
    [{ fusion: "tfidf" }, /fusion takes one of bm25/],
  ])("refuses the settings %o", async (settings, message) => {
    await expect(setUp((await serveModel()).url).score(settings)).rejects.toThrow(message);
  });
});

describe("chunks", () => {
  const textsOf = (text, size, overlap) =>
    splitChunks(text, { size, overlap }).map(({ start, end }) => text.slice(start, end));

  test("end after a paragraph or sentence, and overlap by whole words", () => {
    expect(textsOf("One two three.\n\nFour. Five six seven eight.", 24, 0)).toEqual([
      "One two three.",
      "Four. Five six seven",
      "eight.",
    ]);
    expect(textsOf("aaa bbb ccc ddd eee fff", 12, 5)).toEqual(["aaa bbb ccc", "ccc ddd eee", "eee fff"]);
  });

  test("overlap in a script without spaces, though a line ends the chunk", () => {
    const [first, second] = textsOf(`${"春夏秋冬".repeat(24)}\n${"東西南北".repeat(10)}`, 100, 41);
    expect(second).toBe(`${first.slice(-40)}\n${"東西南北".repeat(10)}`);
  });

  test("hold all of the text, within their size and overlap, and split no character", () => {
    const text = fc.array(fc.constantFrom("word", " ", "\n", "\r\n\r\n", ". ", "。", "漢字", "😀"), { size: "medium" });
    const property = fc.property(text, fc.integer({ min: 10, max: 60 }), fc.nat(), (parts, size, number) => {
      const [whole, overlap] = [parts.join(""), number % size];
      let covered = 0;
      for (const { start, end } of splitChunks(whole, { size, overlap })) {
        expect(whole.slice(covered, start).trim()).toBe("");
        expect(end - start).toBeLessThanOrEqual(size);
        expect(covered - start).toBeLessThanOrEqual(overlap);
        expect(whole.slice(start, end)).toMatch(/^[^\s\p{Cs}](?:.*[^\s\p{Cs}])?$/su);
        covered = Math.max(covered, end);
      }
      expect(whole.slice(covered).trim()).toBe("");
    });
    fc.assert(property, fuzz(300));
  });
});

describe("the cache", () => {
  test("makes a second run free, with the latency of the first, and an edit cost one chunk", async () => {
    const { url, requests, texts } = await serveModel(() => new Promise((resolve) => setTimeout(resolve, 60)));
    const { notes, score } = setUp(url);
    const first = await score();
    requests.length = 0;
    const second = await score();
    expect(requests).toEqual([]);
    expect(second.items.map(({ results }) => results)).toEqual(first.items.map(({ results }) => results));
    expect(second.items[1].latency_ms).toBeGreaterThan(50);

    writeFileSync(join(notes, "Hive.md"), "The bees left.");
    await score();
    expect(texts()).toEqual(["Hive\n\nThe bees left."]);
  });

  test("is not shared by two models, or by two servers", async () => {
    const [one, other] = [await serveModel(), await serveModel()];
    const { score } = setUp(one.url);
    await score();
    await score({ model: "n" });
    await score({ embeddings: other.url });
    expect([one.texts().length, other.texts().length]).toEqual([12, 6]);
  });

  test("lets a run that broke off go on, in batches and with progress", async () => {
    const { url, requests } = await serveModel((_, response, count) => count === 3 && response.writeHead(500).end());
    const set = numberedSet(10);
    const { cache, score } = setUp(url);
    const progress = [];
    const run = () =>
      score({ batch_size: 3 }, { ...set, concurrency: 1, sample: 1, onProgress: (p) => progress.push(p) });
    await expect(run()).rejects.toThrow(/HTTP 500.*\nAny vectors so far are cached/);
    appendFileSync(join(cache, readdirSync(cache)[0], "chunks.cache"), '{"key":"cut off');
    progress.length = 0;
    await run();
    await run();
    expect(requests.map(({ input }) => input.length)).toEqual([3, 3, 3, 3, 1, 1]);
    expect(progress.slice(0, 3)).toEqual([6, 9, 10].map((done) => ({ stage: "Embedding", done, total: 10 })));
  });
});

describe("a server that fails", () => {
  const answering = (status, body) => (_, response) => response.writeHead(status).end(JSON.stringify(body));
  const rows = (...embeddings) => ({ data: embeddings.map((embedding) => ({ embedding })) });

  test.each([
    ["hangs", () => true, /timed out after 2000 ms \(--timeout-ms for each chunk of a batch\)/],
    ["dies", (_, response) => response.destroy(), /closed the connection/],
    ["stays busy", answering(429, "slow down"), /timed out.*it last said: HTTP 429/],
    ["refuses the key", answering(401, "sk-secret is wrong"), /HTTP 401 "… is wrong"\nCheck its api_key/],
    ["lacks the model", answering(404, "no such model"), /no such model"\nCheck its model/],
    ["reports an error", answering(200, { error: { message: "out of memory" } }), /out of memory/],
    ["sends no embeddings", answering(200, { hits: [] }), /malformed reply/],
    ["sends too few", answering(200, rows([1])), /expected 3 embedding\(s\), got 1/],
    ["sends zeros", answering(200, rows([0], [0], [0])), /all zeros/],
    ["sends NaN", answering(200, rows([null], [1], [1])), /malformed reply/],
    ["mixes sizes", answering(200, rows([1], [1, 2], [1])), /2 dimensions, and others have 1/],
  ])("gives an error and caches nothing if it %s", async (_, intercept, message) => {
    const { cache, score } = setUp((await serveModel(intercept)).url);
    const timeoutMs = message.source.startsWith("timed out") ? 125 : undefined;
    await expect(score({ api_key: "sk-secret" }, { timeoutMs })).rejects.toThrow(message);
    expect(Object.values(snapshot(cache)).join("")).toBe("");
  });

  test.each([
    "the input length exceeds the context length",
    "Invalid 'input[0]': maximum input length is 8192 tokens.",
    "`inputs` must have less than 400 characters",
    "Input text exceeds the model's maximum of 8194 tokens.",
    "input (524 tokens) is larger than the max context size (512 tokens). skipping",
  ])("on a chunk that is too long (%s) gets its start, and the warning outlasts the cache", async (message) => {
    const refuse = answering(400, { error: { message } });
    const { url, requests } = await serveModel(
      (body, response) => body.input.some(({ length }) => length > 400) && refuse(body, response),
    );
    const { score } = setUp(url, { ...VAULT, "Firing.md": `The kiln cools overnight. ${"It is slow. ".repeat(60)}` });
    const first = await score();
    expect(first.items.map(({ rank }) => rank)).toEqual([1, 1, 1]);
    expect(first.warnings).toMatchObject([{ code: "long-chunks", message: expect.stringContaining("1 of 3 chunks") }]);
    const sent = requests.length;
    expect([(await score()).warnings, requests.length]).toEqual([first.warnings, sent]);
  });

  test.each([
    [501, "This server does not support embeddings"],
    [200, { embedding: [] }],
  ])("with HTTP %i and %j points to the model and the address", async (status, body) => {
    const { url } = await serveModel(answering(status, body));
    await expect(setUp(url).score()).rejects.toThrow("Check its model, and that its address is the API's");
  });

  test("on every text as too long gives an error", async () => {
    const { url } = await serveModel(answering(413, "too large"));
    const { score } = setUp(url, { ...VAULT, "Firing.md": "The kiln cools overnight. ".repeat(30) });
    await expect(score()).rejects.toThrow(/HTTP 413 "too large"/);
  });

  test("is asked again while it is busy", async () => {
    const { url } = await serveModel((body, response, count) => count <= 2 && answering(429, "")(body, response));
    expect((await setUp(url).score()).items.map(({ rank }) => rank)).toEqual([1, 1, 1]);
  });

  test("gives an error and no zero for a query that it fails on", async () => {
    const { url } = await serveModel(
      (body, response) => body.input[0] === "oven" && answering(500, "")(body, response),
    );
    const { counts, items } = await setUp(url).score();
    expect(counts).toMatchObject({ scored: 2, errors: 1 });
    expect(items[1]).toMatchObject({ error: expect.stringContaining("HTTP 500"), metrics: {} });
  });
});
