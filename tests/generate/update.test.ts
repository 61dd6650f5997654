import { appendFileSync, cpSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { compareResults, generateQueries, importQueries, scoreSearch, validateDataset } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, jsonLines, ROOT, read, readRecords, snapshot } from "../support/cli.ts";
import { scratch, writeFiles } from "../support/scratch.ts";

const NAMES = ["Kiln", "Glaze", "Clay", "Wheel", "Slip", "Raku"];
const textOf = (name) =>
  `The ${name} is what this particular page of the studio book describes. Every potter here learns about ${name} work in the first month, ` +
  `and goes on learning about the ${name} for many years afterwards.\n\n## Using ${name}\n\nShort advice on ${name}.\n\n## Mending ${name}\n\nMore on ${name}.\n`;

async function generated(options = {}) {
  const root = scratch(Object.fromEntries(NAMES.map((name) => [`vault/${name}.md`, textOf(name)])));
  const studio = studioAt(root, options.withCopy);
  await generateQueries({ ...studio.places, ...options });
  return studio;
}

function studioAt(root, withCopy = false) {
  const [notes, out] = [join(root, "vault"), join(root, "queries.jsonl")];
  const places = { notes, out, outNotes: withCopy ? join(root, "copy") : undefined };
  const labelled = { dataset: out, notes: places.outNotes ?? notes };
  const records = () => readRecords(out);
  return {
    ...{ root, notes, out, places, labelled, records },
    find: (topic) => records().find((record) => record.topic === topic),
    /** `undefined` deletes the record. */
    edit(topic, fields) {
      const edited = records().flatMap((one) => (one.topic !== topic ? one : fields ? { ...one, ...fields } : []));
      writeFileSync(out, jsonLines(edited));
    },
    add: (record) => appendFileSync(out, jsonLines([record])),
    move(from, to) {
      mkdirSync(dirname(join(notes, to)), { recursive: true });
      renameSync(join(notes, from), join(notes, to));
    },
    /** Every update must leave a valid dataset, which a second one doesn't change. */
    async update(options) {
      const summary = await generateQueries({ ...places, update: true, ...options });
      expect((await validateDataset(labelled)).faults).toEqual([]);
      const before = snapshot(root);
      await generateQueries({ ...places, update: true });
      expect(snapshot(root)).toEqual(before);
      return summary;
    },
  };
}

test.each([
  [{}],
  [{ kinds: "all", seed: 7, span: "section", skip: ["qualified"] }],
  [{ kinds: "all", withCopy: true }],
])(
  "without hand work or moves, an update recalls the options and gives the bytes of a full run: %j",
  async (options) => {
    const studio = await generated(options);
    writeFiles(studio.notes, { "New.md": textOf("New"), "Kiln.md": `---\ntitle: Oven\n---\n${textOf("Kiln")}` });
    rmSync(join(studio.notes, "Slip.md"));
    await studio.update();
    const updated = snapshot(studio.root);
    await generateQueries({ ...studio.places, ...options });
    expect(snapshot(studio.root)).toEqual(updated);
  },
);

test("edits, additions and deletions hold across renames and moves, and the summary tells", async () => {
  const studio = await generated({ includeHeaders: true });
  const ids = studio.records().map(({ id }) => id);
  studio.edit("Kiln", { query: "how hot does it get" });
  studio.edit("Using Clay", { expected_notes: ["Clay.md", "Wheel.md"] });
  studio.edit("Glaze", undefined);
  const mine = '{ "id": 12345678901234567890, "query": "centring", "expected_notes": ["Wheel.md"], "by": "me" }\n';
  appendFileSync(studio.out, mine);
  studio.move("Kiln.md", "hot/Oven.md");
  studio.move("Glaze.md", "Coating.md");
  studio.move("Wheel.md", "tools/Wheel.md");
  studio.move("Raku.md", "Smoke firing.md");
  rmSync(join(studio.notes, "Slip.md"));
  writeFiles(studio.notes, { "Clay.md": `A new first line.\n\n${textOf("Clay")}`, "Kiln.md": "Quite another note.\n" });

  const dry = cli(["generate-queries", "--notes", studio.notes, "--out", studio.out, "--update", "--dry-run"]);
  expect(dry.stdout).toContain("Added 1, refreshed 11 and dropped 3 of the generated queries; 1 stayed the same");
  expect(dry.stdout).toContain("your work, kept: 2 edited, 1 of your own, 1 deleted");
  expect(dry.stdout).toContain("Kiln.md is now hot/Oven.md");
  expect(await studio.update()).toMatchObject({ queries: 16, saved: [], warnings: [], by_kind: { other: 1 } });

  const titles = studio.records().filter(({ kind }) => kind === "title");
  expect(titles.map(({ id, query, expected_notes }) => [query, ...expected_notes, ids.includes(id)])).toEqual([
    ["What is Clay?", "Clay.md", true],
    ["What is Kiln?", "Kiln.md", false],
    [expect.stringContaining("Smoke firing"), "Smoke firing.md", true],
    ["how hot does it get", "hot/Oven.md", true],
    ["What is Wheel?", "tools/Wheel.md", true],
  ]);
  expect(studio.find("Using Clay").expected_notes).toEqual(["Clay.md", "tools/Wheel.md"]);
  expect(read(studio.out)).toContain(mine.replace("Wheel.md", "tools/Wheel.md"));
  await expect(generateQueries(studio.places)).rejects.toThrow(/was edited.*--update/);
});

test("an update counts what it leaves out as a full run does", async () => {
  const options = { includeHeaders: true, maxPerNote: 2 };
  const studio = await generated(options);
  const { update: _, ...summary } = await studio.update();
  expect(summary.skipped).toEqual({ "max-per-note": NAMES.length });
  expect(summary).toEqual(await generateQueries({ ...studio.places, ...options }));
});

test("a new title is a new question, unless somebody has worked on the old one", async () => {
  const studio = await generated();
  const [kiln, clay] = [studio.find("Kiln"), studio.find("Clay")];
  studio.edit("Clay", { query: "what do pots consist of" });
  for (const name of ["Kiln", "Clay"])
    writeFiles(studio.notes, { [`${name}.md`]: `---\ntitle: New ${name}\n---\n${textOf(name)}` });
  expect((await studio.update()).update).toMatchObject({ added: 1, dropped: 1, kept: { edited: 1, deleted: 0 } });
  expect(studio.find("New Kiln").id).not.toBe(kiln.id);
  expect(studio.records().filter(({ expected_notes }) => expected_notes[0] === "Clay.md")).toMatchObject([
    { id: clay.id },
  ]);
});

test.each(["update", "fix"])("a baseline from before a move pairs with a result from after it: %s", async (way) => {
  const studio = await generated({ includeHeaders: true });
  const baseline = await scoreSearch(studio.labelled);
  for (const name of NAMES) studio.move(`${name}.md`, `moved/${name}.md`);
  await (way === "fix" ? validateDataset({ ...studio.labelled, fix: true }) : studio.update());
  const comparison = compareResults(baseline, await scoreSearch(studio.labelled));
  expect(comparison).toMatchObject({ pairs: 18, verdict: "passed", unpaired: { baseline: 0, candidate: 0 } });

  studio.edit("Kiln", { expected_notes: ["moved/Clay.md"] });
  expect(compareResults(baseline, await scoreSearch(studio.labelled)).pairs).toBe(17);
});

test("a question whose note is gone stays, unlabelled, until that very note comes back", async () => {
  const studio = await generated();
  studio.edit("Kiln", { query: "how hot does it get" });
  studio.edit("Glaze", undefined);
  const edited = read(studio.out);
  for (const name of ["Kiln", "Glaze"]) rmSync(join(studio.notes, `${name}.md`));
  const { warnings, saved } = await studio.update();
  expect([warnings.map(({ code }) => code), read(saved[0])]).toEqual([["lost-answer"], edited]);

  writeFiles(studio.notes, { "Kiln.md": "A namesake, about something else.\n" });
  await studio.update();
  expect(studio.records().filter(({ topic }) => topic === "Kiln")).toMatchObject([
    { query: "What is Kiln?", expected_notes: ["Kiln.md"] },
    { query: "how hot does it get", expected_notes: [], unlabelled: true, given_answers: ["Kiln.md"] },
  ]);

  writeFiles(studio.notes, { "back/Oven.md": textOf("Kiln"), "Glaze.md": textOf("Glaze") });
  await studio.update();
  expect(studio.records().filter(({ expected_notes }) => /Oven|Glaze/.test(expected_notes[0]))).toMatchObject([
    { query: "how hot does it get", expected_notes: ["back/Oven.md"] },
  ]);
});

test("a marked passage that is gone costs the span, and not the question", async () => {
  const studio = await generated();
  const span = { note_path: "Kiln.md", start: 0, end: 8, text: "The Kiln" };
  studio.add({ id: "mine", query: "oven", expected_notes: ["Kiln.md"], expected_spans: [span] });
  writeFiles(studio.notes, { "Kiln.md": textOf("Kiln").replace("The Kiln", "This") });
  expect((await studio.update()).warnings).toMatchObject([{ code: "lost-span" }]);
  expect(studio.records().at(-1)).toEqual({ id: "mine", query: "oven", expected_notes: ["Kiln.md"] });
});

test("an accepted query is still the generator's, and a rewritten file is no edit", async () => {
  const studio = await generated();
  for (const topic of ["Kiln", "Clay", "Slip"]) studio.edit(topic, { reviewed: true });
  const sorted = studio.records().map((record) => Object.fromEntries(Object.entries(record).sort()));
  writeFileSync(studio.out, jsonLines(sorted).replaceAll("\n", "\r\n"));
  studio.move("Kiln.md", "hot/Kiln.md");
  studio.move("Clay.md", "Mud.md");
  rmSync(join(studio.notes, "Slip.md"));
  expect((await studio.update()).update).toMatchObject({ kept: { accepted: 1, edited: 0 }, dropped: 1, unchanged: 3 });
  expect(["Kiln", "Mud"].map((topic) => studio.find(topic).reviewed)).toEqual([true, undefined]);
});

const withAlias = (name) => `---\naliases: [top loader]\n---\n${textOf(name)}`;

test.each([
  [
    "an alias that has moved to another note",
    "top loader",
    { "Kiln.md": textOf("Kiln"), "Clay.md": withAlias("Clay") },
  ],
  ["an alias that another note has too", "top loader", { "Clay.md": withAlias("Clay") }],
  ["a heading that is now another note's title", "Using Kiln", { "Using Kiln.md": textOf("Oven") }],
])("an accepted query for %s no longer names the old answer", async (_, topic, changes) => {
  const studio = studioAt(scratch({ "vault/Kiln.md": withAlias("Kiln"), "vault/Clay.md": textOf("Clay") }));
  await generateQueries({ ...studio.places, kinds: ["title", "heading", "alias"], maxPerNote: 9 });
  const { query } = studio.find(topic);
  studio.edit(topic, { reviewed: true });
  const answers = () => studio.records().flatMap((record) => (record.query === query ? record.expected_notes : []));

  // It is kept while it is only left out of the draw.
  await studio.update({ maxPerNote: 1 });
  expect(answers()).toEqual(["Kiln.md"]);
  writeFiles(studio.notes, changes);
  await studio.update();
  expect(answers()).not.toContain("Kiln.md");
});

test("accepted keywords are kept, whatever is drawn today, until another note has them all", async () => {
  const studio = await generated({ kinds: ["keywords"] });
  const paragraph = "Cobalt oxide turns porcelain blue, while copper carbonate gives green celadon tones.";
  writeFiles(studio.notes, { "Kiln.md": `${paragraph}\n` });
  await studio.update();
  const { topic } = studio.records().find(({ expected_notes: [note] }) => note === "Kiln.md");
  studio.edit(topic, { reviewed: true });
  writeFiles(studio.notes, { "Kiln.md": `${paragraph} Manganese dioxide adds brown speckles.\n` });
  expect((await studio.update()).update).toMatchObject({ kept: { accepted: 1 }, added: 1 });
  expect(studio.find(topic)).toMatchObject({ reviewed: true, expected_notes: ["Kiln.md"] });

  const [first, ...others] = topic.split(" ");
  writeFiles(studio.notes, { "Clay.md": `${others.join(", ")}\n` });
  await studio.update();
  expect(studio.find(topic)).toBeDefined();
  appendFileSync(join(studio.notes, "Clay.md"), `\n${first.toUpperCase()}\n`);
  await studio.update();
  expect(studio.find(topic)).toBeUndefined();
});

test("keepQueries keeps keywords while they fit, in the place of new ones, and a plain update draws anew", async () => {
  const studio = await generated({ kinds: ["keywords"] });
  const paragraph = "Cobalt oxide turns porcelain blue, while copper carbonate gives green celadon tones.";
  const asked = (note) => studio.records().flatMap((one) => (one.expected_notes[0] === note ? one.topic : []));
  const keep = async () => {
    const { update } = await generateQueries({ ...studio.places, update: true, keepQueries: true });
    expect((await validateDataset(studio.labelled)).faults).toEqual([]);
    return update;
  };
  writeFiles(studio.notes, { "Kiln.md": `${paragraph}\n` });
  await studio.update();
  const [topic] = asked("Kiln.md");

  writeFiles(studio.notes, { "Kiln.md": `${paragraph} Manganese dioxide adds brown speckles.\n` });
  expect(await keep()).toMatchObject({ added: 0, dropped: 0, kept: { accepted: 0, deleted: 0 } });
  studio.move("Kiln.md", "firing/Kiln.md");
  await keep();
  expect(asked("firing/Kiln.md")).toEqual([topic]);

  const kept = snapshot(studio.root);
  expect(await keep()).toMatchObject({ added: 0, refreshed: 0, dropped: 0 });
  expect(snapshot(studio.root)).toEqual(kept);
  const plain = await generateQueries({ ...studio.places, update: true, dryRun: true });
  expect(plain.update).toMatchObject({ added: 1, dropped: 1, kept: { own: 0, deleted: 0 } });

  writeFiles(studio.notes, { "Clay.md": `${topic}\n` });
  await keep();
  expect(asked("firing/Kiln.md")).not.toContain(topic);
  await expect(generateQueries({ ...studio.places, keepQueries: true })).rejects.toThrow(/needs --update/);
});

test("keepQueries keeps no keywords of a note that the vault's settings have come to leave out", async () => {
  const studio = await generated({ kinds: ["keywords"] });
  const asked = () => studio.records().map(({ expected_notes }) => expected_notes[0]);
  writeFiles(studio.notes, {
    "old/Oxides.md": "Cobalt oxide turns porcelain blue, while copper carbonate gives green celadon tones.\n",
  });
  await studio.update();
  expect(asked()).toContain("old/Oxides.md");
  writeFiles(studio.notes, { ".obsidian/app.json": '{"userIgnoreFilters": ["old/"]}' });
  await generateQueries({ ...studio.places, update: true, keepQueries: true });
  expect(asked()).not.toContain("old/Oxides.md");
});

test("kept keywords hold their place once accepted, and go when their paragraph is commented out", async () => {
  const studio = await generated({ kinds: ["keywords"] });
  const paragraph = "Cobalt oxide turns porcelain blue, while copper carbonate gives green celadon tones.";
  const keepAfter = async (text) => {
    writeFiles(studio.notes, { "Kiln.md": `${text}\n` });
    await generateQueries({ ...studio.places, update: true, keepQueries: true });
    return studio.records().flatMap((one) => (one.expected_notes[0] === "Kiln.md" ? one.topic : []));
  };
  await keepAfter(paragraph);
  expect(await keepAfter(`<!--\n${paragraph}\n-->`)).toEqual([]);
  const [topic] = await keepAfter(paragraph);
  studio.edit(topic, { reviewed: true });
  expect(await keepAfter(`${paragraph} Manganese dioxide adds brown speckles.`)).toEqual([topic]);
});

test("keepQueries cuts the same sentences again, while enough of their note is left", async () => {
  const studio = await generated({ kinds: ["sentence"], withCopy: true });
  const paragraphs = (count) =>
    Array.from(
      { length: count },
      (_, n) =>
        `Firing number ${n + 100} reached its full heat well before noon. It then cooled for ${n + 100} minutes behind the closed door.\n\n`,
    ).join("");
  const askedAfter = async (text, options) => {
    writeFiles(studio.notes, { "Kiln.md": text });
    await generateQueries({ ...studio.places, update: true, keepQueries: true, ...options });
    expect((await validateDataset(studio.labelled)).faults).toEqual([]);
    return studio.records().flatMap((one) => (one.expected_notes[0] === "Kiln.md" ? one.query : []));
  };
  const asked = await askedAfter(paragraphs(30));
  expect(asked).toHaveLength(3);
  expect(await askedAfter(paragraphs(41))).toEqual(asked);
  expect(await askedAfter(paragraphs(41), { maxPerNote: 2 })).toEqual(asked.slice(0, 2));
  expect(read(studio.places.outNotes, "Kiln.md")).toContain(asked[2]);
  const redrawn = await askedAfter(paragraphs(41), { keepQueries: false, maxPerNote: 3 });
  expect(redrawn).not.toEqual(asked);
  expect(await askedAfter(`${redrawn[0]} That was all.\n`)).toEqual([]);
});

test.each(["mkdocs.yml", "vault/.obsidian/app.json"])(
  "a site's banner stays no title once %s is there",
  async (marker) => {
    const page = (name) => [`vault/${name}.md`, `<h1>The Studio</h1>\n\n${textOf(name)}`];
    const studio = studioAt(scratch(Object.fromEntries([...NAMES, ...NAMES.map((name) => `${name} two`)].map(page))));
    await generateQueries(studio.places);
    const before = studio.records();
    expect(before.map(({ topic }) => topic)).toContain("Kiln");
    writeFiles(studio.root, { [marker]: '{"site_name": "Pots", "docs_dir": "vault"}' });
    await studio.update();
    expect(studio.records()).toEqual(before);
  },
);

test("keepQueries keeps a sentence that would now be taken for the end of another", async () => {
  const studio = await generated({ kinds: ["sentence"], withCopy: true });
  const item = "lids are fired on their own pots.";
  const rest = "## Later\n\nNothing else in this note ever ends with a full stop and so nothing else can be asked\n";
  const askedAfter = async (leadIn, keepQueries) => {
    writeFiles(studio.notes, { "Kiln.md": `${leadIn}\n\n- ${item}\n- and so on\n\n${rest}` });
    await generateQueries({ ...studio.places, update: true, keepQueries });
    return studio.records().flatMap((one) => (one.expected_notes[0] === "Kiln.md" ? one.query : []));
  };
  expect(await askedAfter("Rules", false)).toEqual([item]);
  expect([await askedAfter("Note that:", true), await askedAfter("Note that:", false)]).toEqual([[item], []]);
});

test("a sentence that was worked on stays out of the copy, and a marked passage stays in it", async () => {
  const studio = await generated({ withCopy: true });
  const sentenceOf = (note) =>
    studio.records().find((one) => one.kind === "sentence" && one.expected_notes[0] === note);
  const { topic, id } = sentenceOf("Kiln.md");
  studio.edit(topic, { query: "what page is about the oven" });
  const text = "Fresh words about mud open the page from today on.";
  studio.add({
    id: "mine",
    query: "mud",
    expected_notes: ["Clay.md"],
    expected_spans: [{ note_path: "Clay.md", start: 0, end: 9, text }],
  });
  const opening =
    "A new opening sentence would be drawn first now. So would a second one of enough words. And then a third one just like those.";
  writeFiles(studio.notes, { "Kiln.md": `${opening}\n\n${textOf("Kiln")}`, "Clay.md": `${text}\n\n${textOf("Clay")}` });
  studio.move("Kiln.md", "Oven.md");
  expect((await studio.update()).warnings).toEqual([]);
  expect(sentenceOf("Oven.md")).toMatchObject({ id, query: "what page is about the oven" });
  expect(read(studio.places.outNotes, "Oven.md")).not.toContain(topic);
  expect(read(studio.places.outNotes, "Clay.md")).toContain(text);

  await expect(generateQueries({ ...studio.places, outNotes: undefined, update: true })).rejects.toThrow(
    "--out-notes again",
  );
  rmSync(`${studio.out}.manifest.json`);
  await expect(generateQueries(studio.places)).rejects.toThrow("has other content");
});

test.each([
  ["is still drawn", ""],
  [
    "is no longer drawn",
    "Three new sentences open the page today. They would all be drawn before it. So it is out of the draw.\n\n",
  ],
])("an accepted sentence that %s is asked only until another note has it too", async (_, opening) => {
  const studio = await generated({ kinds: ["sentence"], withCopy: true });
  const { topic } = studio.records().find(({ expected_notes: [note] }) => note === "Kiln.md");
  studio.edit(topic, { reviewed: true });
  writeFiles(studio.notes, { "Kiln.md": opening + textOf("Kiln") });
  await studio.update();
  expect(studio.find(topic)).toMatchObject({ reviewed: true, expected_notes: ["Kiln.md"] });

  writeFiles(studio.notes, { "Clay.md": `${textOf("Clay")}\n> ${topic}\n` });
  await studio.update();
  expect(studio.find(topic)).toBeUndefined();
  expect(read(studio.places.outNotes, "Kiln.md")).toContain(topic);
});

test("an accepted sentence that has moved to another note is no longer answered by the first", async () => {
  const studio = await generated({ kinds: ["sentence"], withCopy: true });
  const { topic } = studio.records().find(({ expected_notes: [note] }) => note === "Kiln.md");
  studio.edit(topic, { reviewed: true });
  writeFiles(studio.notes, {
    "Kiln.md": textOf("Kiln").replace(topic, ""),
    "Clay.md": `${textOf("Clay")}\n${topic}\n`,
  });
  await studio.update();
  expect(studio.find(topic)).toBeUndefined();
});

test("two accepted sentences that have come into one paragraph are both asked, with what they leave of it", async () => {
  const [first, last] = ["The kiln must cool for a whole day.", "Nobody may lift the lid before it is noon."];
  const middle = "Its lid is heavy and still very hot. Everyone waits by the door until then.";
  const filler = "hot ".repeat(200);
  const studio = studioAt(scratch({ "vault/Kiln.md": `${first} ${middle}\n\n${filler}\n\n${last}\n` }), true);
  await generateQueries({ ...studio.places, kinds: ["sentence"] });
  for (const topic of [first, last]) studio.edit(topic, { reviewed: true });
  writeFiles(studio.notes, { "Kiln.md": `${first} ${middle} ${last}\n\n${filler}\n` });
  await studio.update();
  expect(studio.records()).toMatchObject(
    [first, last].map((query) => ({ query, reviewed: true, expected_spans: [{ start: 0, text: middle }] })),
  );
});

test("an edited sentence whose paragraph was rewritten gets the new one, and the note's other sentence stays", async () => {
  const [edited, last] = ["The kiln must cool for a whole day.", "Nobody may lift the lid before it is noon."];
  const noteWith = (opening) => `${opening} ${edited}\n\n${"hot ".repeat(200)}\n\n${last}\n`;
  const studio = studioAt(scratch({ "vault/Kiln.md": noteWith("Wait now. Do not hurry. Let it rest.") }), true);
  await generateQueries({ ...studio.places, kinds: ["sentence"] });
  studio.edit(edited, { query: "how long to wait" });
  const text = "Its lid is heavy and very hot. We all wait by the door. The pots ring as they shrink.";
  writeFiles(studio.notes, { "Kiln.md": noteWith(text) });
  await studio.update();
  expect(studio.records()).toMatchObject([{ query: last }, { query: "how long to wait", expected_spans: [{ text }] }]);
});

test("a passage that is marked as the answer to a sentence stays in the copy too", async () => {
  const studio = await generated({ kinds: ["sentence"], withCopy: true });
  const { topic } = studio.records().find(({ expected_notes: [note] }) => note === "Kiln.md");
  const text = "Nobody may lift the lid before it is noon.";
  const longer = `${topic} It is hot inside for a whole day. It is fired once more for luck.\n\n${"hot ".repeat(200)}`;
  writeFiles(studio.notes, { "Kiln.md": `${longer}\n\n${text}\n` });
  studio.edit(topic, { expected_spans: [{ note_path: "Kiln.md", start: 0, end: 9, text }] });
  expect((await studio.update()).warnings).toEqual([]);
  expect(studio.find(topic).expected_spans).toMatchObject([{ text }]);
});

test.each([
  ["is cut out again", "", { expected_notes: ["Kiln.md"] }],
  ["stays unlabelled if a heading repeats it", "## ", { unlabelled: true }],
])("an edited sentence whose note comes back %s", async (_, headingMark, labels) => {
  const studio = await generated({ kinds: ["sentence", "heading"], withCopy: true });
  const { topic, id } = studio.records().find((one) => one.kind === "sentence" && one.expected_notes[0] === "Kiln.md");
  studio.edit(topic, { tags: ["mine"] });
  const kiln = `Today a new sentence opens this page.\n\n${textOf("Kiln")}\n${headingMark && headingMark + topic}\n`;
  rmSync(join(studio.notes, "Kiln.md"));
  await studio.update();
  writeFiles(studio.notes, { "Kiln.md": kiln });
  await studio.update();
  expect(studio.records().find((record) => record.id === id)).toMatchObject({ tags: ["mine"], ...labels });
});

test("a sentence that was worked on stays in the copy once its note repeats it, and is no longer asked", async () => {
  const studio = await generated({ kinds: ["sentence"], withCopy: true });
  const recordOf = (name) => studio.records().find(({ expected_notes: [note] }) => note === `${name}.md`);
  const work = { Kiln: { query: "what page is about the oven" }, Clay: { reviewed: true }, Slip: { tags: ["mine"] } };
  const before = Object.fromEntries(Object.keys(work).map((name) => [name, recordOf(name)]));
  for (const [name, fields] of Object.entries(work)) {
    studio.edit(before[name].topic, fields);
    const text = `---\ndescription: ${before[name].topic}\n---\n${textOf(name)}\n${name} can spare this short sentence.\n`;
    writeFiles(studio.notes, { [`${name}.md`]: text });
  }

  const { warnings } = await studio.update();
  for (const name of Object.keys(work))
    expect(read(studio.places.outNotes, `${name}.md`)).toContain(before[name].topic);
  expect(studio.find(before.Kiln.topic)).toMatchObject({ ...work.Kiln, expected_notes: ["Kiln.md"] });
  expect(recordOf("Clay").query).not.toBe(before.Clay.topic);
  expect(studio.find(before.Slip.topic)).toMatchObject({ ...work.Slip, unlabelled: true });
  expect(warnings).toMatchObject([{ code: "lost-answer", message: expect.stringContaining("Slip.md still holds") }]);
});

test("without its manifest, a dataset keeps its kinds and as many queries a note", async () => {
  const studio = await generated({ kinds: ["title", "heading", "typo"], maxPerNote: 4 });
  const before = read(studio.out);
  rmSync(`${studio.out}.manifest.json`);
  expect((await studio.update()).warnings).toMatchObject([{ code: "no-manifest" }]);
  expect(read(studio.out)).toBe(before);

  const sentences = await generated({ withCopy: true });
  rmSync(`${sentences.out}.manifest.json`);
  await expect(sentences.update({ outNotes: undefined })).rejects.toThrow("--out-notes again");
});

test("imported questions get generated ones beside them, and a deleted one stays deleted", async () => {
  const root = scratch({
    "q.csv": "question,answer\nhow hot,Kiln\nhow wet,Clay\n",
    "vault/Kiln.md": "a",
    "vault/Clay.md": "b",
  });
  const studio = studioAt(root);
  const importing = { file: join(root, "q.csv"), notes: studio.notes, out: studio.out };
  await importQueries(importing);
  writeFileSync(studio.out, jsonLines(studio.records().slice(0, 1)));
  await studio.update();
  await importQueries(importing);
  expect(studio.records().map(({ query }) => query)).toEqual(["What is Clay?", "What is Kiln?", "how hot"]);
});

test("a dataset of the first release is updated with its edits, and its stored result still pairs", async () => {
  const root = scratch();
  cpSync(join(ROOT, "tests/fixtures/format-v1"), root, { recursive: true });
  const studio = studioAt(root);
  const titles = studio.records().filter(({ kind, tags }) => kind === "title" && tags.length === 0);
  const [reworded, deleted, gone, moved] = titles;
  studio.edit(reworded.topic, { query: "in my own words" });
  studio.edit(deleted.topic, undefined);
  studio.move(reworded.expected_notes[0], "elsewhere/One.md");
  studio.move(deleted.expected_notes[0], "elsewhere/Two.md");
  studio.move(moved.expected_notes[0], `elsewhere/${moved.expected_notes[0]}`);
  rmSync(join(studio.notes, gone.expected_notes[0]));
  writeFiles(studio.notes, { "Newcomer.md": "Something new.\n" });

  expect((await studio.update()).warnings).toEqual([]);
  const byId = new Map(studio.records().map((record) => [record.id, record]));
  expect(byId.get(reworded.id)).toMatchObject({ query: "in my own words", expected_notes: ["elsewhere/One.md"] });
  expect([byId.has(deleted.id), byId.has(gone.id), byId.has(moved.id)]).toEqual([false, false, true]);
  expect(studio.find("Newcomer")).toBeDefined();
  expect(compareResults(join(root, "search.result.json"), await scoreSearch(studio.labelled)).pairs).toBeGreaterThan(0);
});

test("a broken dataset, another seed and the wrong notes are refused, and nothing changes", async () => {
  const studio = await generated();
  studio.edit("Kiln", { query: "how hot does it get" });
  const update = (options) => generateQueries({ ...studio.places, update: true, ...options });
  const [before, other] = [snapshot(studio.root), scratch({ "Other.md": "Other things.\n" })];
  await expect(update({ seed: 1 })).rejects.toThrow("made with --seed 42");
  await expect(update({ notes: other })).rejects.toThrow("6 of the 6 notes");
  expect(snapshot(studio.root)).toEqual(before);

  await update({ notes: other, force: true });
  await update();
  expect(studio.find("Kiln")).toMatchObject({ query: "how hot does it get", expected_notes: ["Kiln.md"] });
  appendFileSync(studio.out, "{broken\n");
  await expect(update({ force: true })).rejects.toThrow("queries.jsonl:7: not JSON");
});

test("validate notices the notes without a query, before and after a repair", async () => {
  const studio = await generated({ skip: ["empty-note"] });
  writeFiles(studio.notes, { "New.md": "News.\n", "Empty.md": "" });
  const unasked = async (options) =>
    (await validateDataset({ ...studio.labelled, ...options })).notices
      .filter(({ code }) => code === "no-query")
      .map(({ message }) => message.split(" ")[0]);
  for (const fix of [false, true, false]) expect(await unasked({ fix })).toEqual(["Empty.md", "New.md"]);
  await studio.update();
  expect(await unasked()).toEqual([]);
  studio.edit("Kiln", undefined);
  expect(await unasked()).toEqual(["Kiln.md"]);
});

test.each(["", ".manifest.json"])("a merge conflict in queries.jsonl%s is named, even with --force", async (ending) => {
  const studio = await generated();
  const lines = read(studio.out + ending).split("\n");
  lines.splice(-4, 1, "<<<<<<< HEAD", lines.at(-4), "=======", lines.at(-4), ">>>>>>> other");
  writeFileSync(studio.out + ending, lines.join("\n"));
  const before = snapshot(studio.root);
  await expect(studio.update({ force: true })).rejects.toThrow(
    `queries.jsonl${ending} has an unresolved merge conflict`,
  );
  expect(snapshot(studio.root)).toEqual(before);
});

test("a merge conflict in a baseline is named", async () => {
  const baseline = scratch({ "result.json": '{\n<<<<<<< HEAD\n  "task": "search",\n=======\n>>>>>>> other\n}\n' });
  const { labelled } = await generated();
  await expect(scoreSearch({ ...labelled, baseline })).rejects.toThrow(/line 2.*merge conflict.*\nTake the whole file/);
});

test("generated records that a merge brought without their marks don't become a person's", async () => {
  const studio = await generated();
  const ours = read(`${studio.out}.manifest.json`);
  writeFiles(studio.notes, { "New.md": textOf("New") });
  await studio.update();
  writeFileSync(`${studio.out}.manifest.json`, ours);
  expect((await studio.update()).update.kept.own).toBe(0);
  rmSync(join(studio.notes, "New.md"));
  await studio.update();
  expect(studio.find("New")).toBeUndefined();
});

test("the summary names the patterns that a new --exclude has replaced", async () => {
  const { notes, out } = await generated({ exclude: ["Kiln.md", "Clay.md"] });
  const update = (...flags) => cli(["generate-queries", "--notes", notes, "--out", out, "--update", ...flags]).stdout;
  expect(update()).not.toContain("No longer excluded");
  expect(update("--exclude", "Clay.md", "--exclude", "Slip.md")).toContain("No longer excluded: Kiln.md.");
});

test.each([
  ["accepted", { reviewed: true }],
  ["deleted", undefined],
])("keepQueries draws as before once a note's first sentence is %s", async (_, change) => {
  const studio = await generated({ kinds: ["sentence"], withCopy: true });
  const opening = Array.from({ length: 9 }, (_, n) => `Shelf ${n + 100} stands well behind the shed.`).join(" ");
  const paragraphs = [
    `${opening} ${"and so on ".repeat(70)}`,
    "and so forth",
    "The chimney draws best in a steady west wind.",
  ];
  writeFiles(studio.notes, { "Kiln.md": paragraphs.join("\n\n") });
  await generateQueries({ ...studio.places, update: true });
  const [first, second] = ["Shelf 100 stands well behind the shed.", paragraphs[2]].map(studio.find);
  const copy = read(studio.places.outNotes, "Kiln.md");
  studio.edit(first.topic, change);
  const { update } = await studio.update({ keepQueries: true });
  expect(update).toMatchObject({ added: 0, dropped: 0, kept: { [change ? "accepted" : "deleted"]: 1 } });
  expect([studio.find(second.topic)?.id, read(studio.places.outNotes, "Kiln.md")]).toEqual([second.id, copy]);
});

test("the dataset is saved before an acceptance lapses", async () => {
  const studio = await generated();
  studio.edit("Kiln", { reviewed: true });
  expect((await studio.update()).saved).toEqual([]);
  rmSync(join(studio.notes, "Kiln.md"));
  const { update, saved } = await studio.update();
  expect(update.no_longer_accepted).toBe(1);
  expect(readRecords(saved[0]).filter(({ reviewed }) => reviewed)).toMatchObject([{ topic: "Kiln" }]);
});

test("a marked passage follows its text when that is wrapped anew", async () => {
  const studio = await generated();
  const text = "Every potter here learns about Kiln work in the first month,";
  const start = textOf("Kiln").indexOf(text);
  const span = { note_path: "Kiln.md", start, end: start + text.length, text };
  studio.add({ id: "mine", query: "when is it taught", expected_notes: ["Kiln.md"], expected_spans: [span] });
  writeFiles(studio.notes, { "Kiln.md": textOf("Kiln").replace("learns about", "learns\nabout") });
  expect((await studio.update()).warnings).toEqual([]);
  expect(studio.records().at(-1).expected_spans).toEqual([{ ...span, text: text.replace(" about", "\nabout") }]);
});

test("a sentence that was given another answer stays out of its own note", async () => {
  const studio = await generated({ kinds: ["sentence"], withCopy: true });
  const { topic } = studio.records().find(({ expected_notes }) => expected_notes[0] === "Kiln.md");
  studio.edit(topic, { expected_notes: ["Clay.md"], expected_spans: undefined });
  writeFiles(studio.notes, {
    "Kiln.md": `This page was written anew last winter. It is short.\n\n## Old\n\nA remark\n\n${textOf("Kiln")}`,
  });
  await studio.update();
  expect(read(studio.places.outNotes, "Kiln.md")).not.toContain(topic);
  rmSync(join(studio.notes, "Clay.md"));
  await studio.update();
  expect(read(studio.places.outNotes, "Kiln.md")).toContain(topic);
});

test.each([
  ["set up", "Run setuptools.\n"],
  ["kiln:\n  cone: 6", "```\nkiln:\ncone: 6\n```\n"],
])("the marked passage %j is not found again in %j", async (text, edited) => {
  const studio = await generated();
  writeFiles(studio.notes, { "Kiln.md": `${text}\n\n${textOf("Kiln")}` });
  const span = { note_path: "Kiln.md", start: 0, end: text.length, text };
  studio.add({ id: "mine", query: "how", expected_notes: ["Kiln.md"], expected_spans: [span] });
  writeFiles(studio.notes, { "Kiln.md": `${edited}\n${textOf("Kiln")}` });
  expect((await studio.update()).warnings).toMatchObject([{ code: "lost-span" }]);
});

test("an answer that only a title leads to is named, and the dataset is saved first", async () => {
  const studio = await generated();
  studio.add({ id: "mine", query: "How hot does it get?", expected_notes: ["./Kiln.md"] });
  writeFiles(studio.notes, { "Card.md": "---\nrating: 1\n---\n" });
  await studio.update();
  studio.add({ id: "other", query: "Why does it shine?", expected_notes: ["Glaze.md", "Card.md"] });
  rmSync(join(studio.notes, "Card.md"));
  writeFiles(studio.notes, { "shelf/Card.md": "---\nrating: 2\n---\n" });
  rmSync(join(studio.notes, "Kiln.md"));
  writeFiles(studio.notes, { "brewing/Kiln.md": "Malt is dried here.\n" });
  studio.move("Glaze.md", "shelf/Glaze.md");
  const { warnings, saved } = await studio.update();
  expect(warnings).toMatchObject([{ code: "guessed-answer", message: expect.stringMatching(/mine.*brewing\/Kiln/) }]);
  expect(read(saved[0])).toContain('"./Kiln.md"');
});

test("a repair says when only a title led to a note, with a manifest or without", async () => {
  const studio = await generated();
  rmSync(join(studio.notes, "Kiln.md"));
  writeFiles(studio.notes, { "brewing/Kiln.md": "Malt is dried here.\n" });
  studio.move("Glaze.md", "shelf/Glaze.md");
  async function listDoubts() {
    const { notices } = await validateDataset({ ...studio.labelled, fix: true, dryRun: true });
    return notices.filter(({ message }) => message.includes("title alone")).map(({ message }) => message.split(" ")[0]);
  }
  expect(await listDoubts()).toEqual(["Kiln.md"]);
  rmSync(`${studio.out}.manifest.json`);
  expect(await listDoubts()).toEqual(["Glaze.md", "Kiln.md"]);
});

test("a repair leaves a title's query with the note of that title, and the others follow the text", async () => {
  const studio = await generated({ includeHeaders: true });
  studio.move("Kiln.md", "Kiln old.md");
  writeFiles(studio.notes, { "Kiln.md": "A new start.\n" });
  const answers = () => ["Kiln", "Using Kiln"].map((topic) => studio.find(topic).expected_notes);
  expect((await validateDataset({ ...studio.labelled, fix: true })).faults).toEqual([]);
  expect(answers()).toEqual([["Kiln.md"], ["Kiln old.md"]]);
  expect((await validateDataset(studio.labelled)).faults).toEqual([]);
  await studio.update();
  expect(answers()).toEqual([["Kiln.md"], ["Kiln old.md"]]);
});
