import { appendFileSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scoreSearch, validateDataset } from "gigamind-eval";
import { describe, expect, test } from "vitest";
import { askByNumber, firingLog, paragraph, passageOf, serveChat, setUpQuestions } from "../support/chat.ts";
import { jsonLines, read, readRecords, snapshot, startCli } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";

const answering = (status, body) => (_, response) => response.writeHead(status).end(JSON.stringify(body));

test("records name the model and keep their passage, and the key is sent and never saved", async () => {
  const { url, requests } = await serveChat();
  const text = `\ufeff---\r\ntitle: Firing 🔥\r\n---\r\n# Monday\r\n\r\n${paragraph(7)}\r\n`;
  const { flags, folder, notes, out } = setUpQuestions(url, { "a.md": text });
  const run = await startCli([...flags, "--kinds", "question", "--json"], { env: { GIGAMIND_MODEL_KEY: "sk-secret" } })
    .done;
  expect(run.json.model, run.stderr).toEqual({ name: "m", passages: 1, cached: 0, sent: 1, dropped: {} });
  const start = text.indexOf("Batch");
  expect(readRecords(out)).toMatchObject([
    {
      query: "What happened to number 7?",
      kind: "question",
      model: "m",
      expected_notes: ["a.md"],
      expected_spans: [{ note_path: "a.md", start, end: text.length - 2, text: paragraph(7) }],
    },
  ]);
  expect(requests).toMatchObject([
    { path: "/v1/chat/completions", model: "m", headers: { authorization: "Bearer sk-secret" } },
  ]);
  expect(requests[0].messages.at(-1)).toEqual({ role: "user", content: `Title: Firing 🔥\n\n${paragraph(7)}` });
  expect(run.stdout + JSON.stringify(snapshot(folder))).not.toMatch(/sk-secret|127\.0\.0\.1/);
  expect((await scoreSearch({ dataset: out, notes })).slices.purpose).toHaveProperty("natural");
});

test("takes OPENAI_API_KEY for a server on this machine", async () => {
  const { url, requests } = await serveChat();
  const env = { GIGAMIND_MODEL_KEY: "", OPENAI_API_KEY: "sk-openai" };
  await startCli([...setUpQuestions(url, firingLog(1)).flags, "--kinds", "question"], { env }).done;
  expect(requests[0].headers.authorization).toBe("Bearer sk-openai");
});

describe("nothing is sent", () => {
  test("unless the kind is named", async () => {
    const { url, requests } = await serveChat();
    const { flags, generate } = setUpQuestions(url, firingLog(2));
    expect((await startCli([...flags, "--kinds", "all"]).done).stdout).toContain("No model was asked");
    await generate({ kinds: undefined });
    expect(requests).toEqual([]);
    expect((await generate({ kinds: ["all", "question"] })).by_kind).toMatchObject({ title: 2, question: 2 });
  });

  test("in a dry run, which says how much would be", async () => {
    const { url, requests } = await serveChat();
    const { flags, folder } = setUpQuestions(url, firingLog(3));
    const { stdout } = await startCli([...flags, "--kinds", "question", "--dry-run"]).done;
    expect(stdout).toContain("m: 3 passages, 0 from the cache, 3 still to be sent");
    expect([requests, readdirSync(folder)]).toEqual([[], []]);
  });

  test("for a dataset that won't be written", async () => {
    const { url, requests } = await serveChat();
    const { generate, folder } = setUpQuestions(url, { ...firingLog(1), "bad.md": Buffer.from([0xc3, 0x28, 0xff]) });
    expect((await generate({ strict: true })).written).toBe(false);
    await expect(generate({ out: folder })).rejects.toThrow(/is a folder/);
    expect([requests, readdirSync(folder)]).toEqual([[], []]);
  });

  test.each([
    [{ model: undefined }, /Add --model-url and --model/],
    [{ modelUrl: undefined }, /yet to be asked about 1 passage.\nAdd --model-url/],
    [{ modelUrl: "localhost:11434" }, /--model-url must start with http:/],
    [{ maxQuestions: 0 }, /--max-questions takes a whole number/],
    [{ modelKey: "a\nb" }, /holds a line break/],
  ])("with the options %o", async (options, message) => {
    const { url, requests } = await serveChat();
    await expect(setUpQuestions(url, firingLog(1)).generate(options)).rejects.toThrow(message);
    expect(requests).toEqual([]);
  });
});

describe("the cache", () => {
  test("makes a second run identical with no server, though replies were dropped", async () => {
    let count = 0;
    const { url, requests } = await serveChat(() => (++count === 2 ? "No." : `Is this reply number ${count}?`));
    const { generate, folder } = setUpQuestions(url, firingLog(4));
    expect((await generate()).queries).toBe(3);
    const first = snapshot(folder);
    expect((await generate()).model).toMatchObject({ cached: 4, sent: 0, dropped: { "no-question": 1 } });
    await generate({ modelUrl: undefined });
    expect(snapshot(folder)).toEqual(first);
    expect(requests).toHaveLength(4);
  });

  test("leaves only an edited passage, a higher bound or another model to pay for", async () => {
    const { generate, notes } = setUpQuestions((await serveChat()).url, firingLog(5, 2));
    const few = await generate({ maxQuestions: 3 });
    const more = await generate({ maxQuestions: 5 });
    expect(more.model).toMatchObject({ cached: 3, sent: 2 });
    expect(more.records).toEqual(expect.arrayContaining(few.records));
    expect(new Set(more.records.map(({ expected_notes }) => expected_notes[0])).size).toBe(5);

    await generate();
    writeFileSync(join(notes, "Log 0.md"), `# Moved down\n\n${paragraph(0)}\n\n${paragraph(99)}`);
    expect((await generate()).model).toMatchObject({ cached: 9, sent: 1 });
    expect((await generate({ model: "other" })).model).toMatchObject({ cached: 0, sent: 10 });
  });

  test("still serves a note that was moved and cut down, and an update keeps a person's edit", async () => {
    const { generate, notes, out } = setUpQuestions((await serveChat()).url, firingLog(4, 12));
    const before = (await generate({ maxPerNote: 1 })).records;
    writeFileSync(out, jsonLines(before.with(0, { ...before[0], query: "Which bowls broke?" })));
    mkdirSync(join(notes, "old"));
    for (const [{ note_path, text }] of before.map(({ expected_spans }) => expected_spans)) {
      const paragraphs = read(notes, note_path).trim().split("\n\n");
      const gone = paragraphs.find((other) => other !== text);
      writeFileSync(join(notes, "old", note_path), paragraphs.filter((other) => other !== gone).join("\n\n"));
      rmSync(join(notes, note_path));
    }
    const { records, model } = await generate({
      update: true,
      kinds: undefined,
      model: undefined,
      modelUrl: undefined,
    });
    expect(model).toMatchObject({ cached: 4, sent: 0 });
    expect(records.map(({ id }) => id)).toEqual(before.map(({ id }) => id));
    expect(records[0]).toMatchObject({ query: "Which bowls broke?", expected_notes: ["old/Log 0.md"] });
    expect((await validateDataset({ dataset: out, notes })).faults).toEqual([]);
  });

  test("an accepted question stays out of the draw, but goes once another note has its passage", async () => {
    const passage = `1. ${paragraph(7).replace("kiln", "[kiln](Oven.md)")}\n2. Nobody had lifted the lid.\n`;
    const { generate, notes, out } = setUpQuestions((await serveChat()).url, { "a.md": passage, ...firingLog(2) });
    const accepted = (await generate()).records.map((record) => ({ ...record, reviewed: true }));
    writeFileSync(out, jsonLines(accepted));
    const answers = async () =>
      (await generate({ update: true, maxQuestions: 1 })).records.flatMap(({ expected_notes }) => expected_notes);
    expect(await answers()).toEqual(expect.arrayContaining(["a.md", "Log 0.md", "Log 1.md"]));

    writeFileSync(join(notes, "copy.txt"), `Copied:\n\n${passage}`);
    expect((await answers()).toSorted()).toEqual(["Log 0.md", "Log 1.md"]);
  });

  test("lets a run that was killed go on, with progress", async () => {
    let run: ReturnType<typeof startCli> | undefined;
    const { url, requests } = await serveChat(
      askByNumber,
      (_body, _response, count) => count === 3 && run?.child.kill("SIGKILL"),
    );
    const { flags, generate, out } = setUpQuestions(url, firingLog(5));
    run = startCli([...flags, "--kinds", "question", "--concurrency", 1]);
    await run.done;
    expect(existsSync(out)).toBe(false);
    appendFileSync(`${out}.replies`, '{"key":"cut off');

    const done = [];
    await generate({ onProgress: (progress) => progress.stage === "Writing questions" && done.push(progress.done) });
    expect(done).toEqual([2, 3, 4, 5]);
    expect((await generate()).queries).toBe(5);
    expect(requests).toHaveLength(6);
  });

  test("stays out of the copy, where a system could read it", async () => {
    const { generate, notes, folder } = setUpQuestions((await serveChat()).url, firingLog(1));
    const options = { out: join(notes, "q.jsonl"), outNotes: join(folder, "copy") };
    await generate(options);
    await generate(options);
    expect(readdirSync(options.outNotes).toSorted()).toEqual([".gigamind", "Log 0.md"]);
  });
});

test("beside sentences, passages come from the copy, and every note has room for one", async () => {
  const sentences = (from) =>
    Array.from({ length: 5 }, (_, n) => `Shelf ${from + n} was loaded with care and fired overnight.`);
  const text = Array.from({ length: 20 }, (_, index) => sentences(index * 10).join(" ")).join("\n\n");
  const { generate, folder, out } = setUpQuestions((await serveChat()).url, { "a.md": text });
  const outNotes = join(folder, "copy");
  const { by_kind, records } = await generate({ kinds: ["sentence", "question"], outNotes });
  expect(by_kind).toEqual({ sentence: 2, question: 1 });
  const [span] = records.find(({ kind }) => kind === "question").expected_spans;
  expect(read(outNotes, "a.md").slice(span.start, span.end)).toBe(span.text);
  expect((await validateDataset({ dataset: out, notes: outNotes })).faults).toEqual([]);
});

describe("a server that fails", () => {
  const OUTAGE = {
    choices: [{ message: { content: "" }, finish_reason: "error", error: { message: "disconnected" } }],
  };

  test.each([
    ["hangs", () => true, /timed out after 200 ms \(--timeout-ms\)\nThe cache has 0 of 2 replies/],
    ["dies", (_, response) => response.destroy(), /closed the connection/],
    ["refuses the key", answering(401, "sk-secret is wrong"), /HTTP 401 "… is wrong"\n.*GIGAMIND_MODEL_KEY/],
    ["has flagged the account", answering(403, "Your account was flagged"), /HTTP 403/],
    ["lacks the model", answering(404, "no such model"), /no such model"\nCheck --model/],
    ["reports an error", answering(200, { error: { message: "out of memory" } }), /out of memory/],
    ["has a provider that fails", answering(200, OUTAGE), /reported an error.*disconnected/],
    ["sends junk", answering(200, { choices: [] }), /malformed reply/],
  ])("gives an error, and leaves no file, if it %s", async (name, intercept, message) => {
    const { generate, folder } = setUpQuestions((await serveChat(askByNumber, intercept)).url, firingLog(2));
    await expect(generate({ modelKey: "sk-secret", timeoutMs: name === "hangs" ? 200 : undefined })).rejects.toThrow(
      message,
    );
    expect(readdirSync(folder)).toEqual([]);
  });

  test.each([429, 529])("is asked again while it answers %i", async (status) => {
    const { url } = await serveChat(
      askByNumber,
      (body, response, count) => count <= 2 && answering(status, "")(body, response),
    );
    expect((await setUpQuestions(url, firingLog(1)).generate()).queries).toBe(1);
  });

  test("is asked without the settings that its model refuses", async () => {
    const refuse = answering(400, { error: { message: "Unsupported parameter: 'max_tokens'" } });
    const { url, requests } = await serveChat(
      askByNumber,
      (body, response) => body.max_tokens && refuse(body, response),
    );
    expect((await setUpQuestions(url, firingLog(3)).generate({ concurrency: 1 })).queries).toBe(3);
    expect(requests.map(({ temperature }) => temperature)).toEqual([0, undefined, undefined, undefined]);
  });

  test.each([
    [400, { error: { code: "content_filter" } }],
    [400, { error: { message: "Content Exists Risk" } }],
    [400, { error: { message: "Input data may contain inappropriate content." } }],
    [403, { error: { message: "Your input was flagged for violence." } }],
    [200, { choices: [{ finish_reason: "content_filter: PROHIBITED_CONTENT" }] }],
  ])("costs one question if its content filter refuses a passage with %i %j", async (status, refusal) => {
    const refuse = answering(status, refusal);
    const { url } = await serveChat(askByNumber, (body, response, count) => count === 1 && refuse(body, response));
    expect((await setUpQuestions(url, firingLog(3)).generate()).queries).toBe(2);
  });

  test("doesn't replace a dataset with an empty one if no reply is a question", async () => {
    const { generate, out } = setUpQuestions((await serveChat()).url, firingLog(2));
    await generate();
    const junk = { modelUrl: (await serveChat(() => "Lorem ipsum.")).url, model: "junk" };
    await expect(generate(junk)).rejects.toThrow(
      /2 of the 2 replies of junk were dropped \(no-question 2\), such as "Lorem/,
    );
    expect(readRecords(out)).toHaveLength(2);
    const { warnings } = await generate({ ...junk, kinds: ["title", "question"] });
    expect(warnings).toMatchObject([{ code: "few-questions" }]);
  });
});

test("notes whose passages stand in another version too are counted, and the model is spared them", async () => {
  const { url, requests } = await serveChat();
  const files = { "new.md": paragraph(1), "v1/a.md": paragraph(2), "v2/a.md": paragraph(2) };
  const { json } = await startCli([...setUpQuestions(url, files).flags, "--kinds", "question", "--json"]).done;
  expect(json.repeated_notes).toEqual({ count: 2, out_of: 3, example: { note: "v1/a.md", also_in: "v2/a.md" } });
  expect(requests).toHaveLength(1);
});

test("replies that ran out of tokens are told from bad ones, also from the cache", async () => {
  const cut = answering(200, { choices: [{ message: { content: "" }, finish_reason: "length" }] });
  const { url } = await serveChat(askByNumber, (body, response, count) => count > 1 && cut(body, response));
  const { generate } = setUpQuestions(url, firingLog(3));
  for (const sent of [3, 0]) {
    expect(await generate()).toMatchObject({
      model: { sent, dropped: { "cut-off": 2 } },
      warnings: [{ message: expect.stringContaining("ran out of tokens") }],
    });
  }
});

test("a server that fails on one passage is reported with that note", async () => {
  const fail = answering(500, { error: "boom" });
  const { url } = await serveChat(
    askByNumber,
    (body, response) => passageOf(body).includes("Batch 100 ") && fail(body, response),
  );
  const { generate } = setUpQuestions(url, firingLog(3));
  await expect(generate()).rejects.toThrow("If it fails on Log 1.md again, leave that out with --exclude");
  expect((await generate({ exclude: ["Log 1.md"] })).model).toMatchObject({ cached: 2, sent: 0 });
});

test("a server that wants payment blames no note", async () => {
  const refuse = answering(402, { error: "Insufficient credits" });
  const { url } = await serveChat(askByNumber, (body, response, count) => count > 1 && refuse(body, response));
  const run = setUpQuestions(url, firingLog(3)).generate({ concurrency: 1 });
  await expect(run).rejects.toThrow(/Insufficient credits.*goes on from there\.$/s);
});

test("a dry run says that its counts lack the questions", async () => {
  const { flags } = setUpQuestions((await serveChat()).url, firingLog(2));
  const { stdout } = await startCli([...flags, "--kinds", "question", "--dry-run"]).done;
  expect(stdout).toMatch(/2 still to be sent.*The counts lack the questions that are still to be written\.\n$/s);
});

test("a run that starts again without a cut counts the replies that it paid for as sent", async () => {
  const { url, requests } = await serveChat();
  const joining = "The kiln must cool. The kiln must cool for a whole day. For a whole day.";
  const { generate } = setUpQuestions(url, { ...firingLog(2, 2), "a.md": `${joining}\n\n${paragraph(7)}\n` });
  const options = { kinds: ["sentence", "question"], outNotes: join(scratch(), "copy") };
  const { model } = await generate(options);
  expect(requests).not.toEqual([]);
  expect(model).toMatchObject({ cached: 0, sent: model.passages });
  expect((await generate(options)).model).toMatchObject({ cached: model.passages, sent: 0 });
});
