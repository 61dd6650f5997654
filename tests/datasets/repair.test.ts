import { appendFileSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { generateQueries, scoreSearch, validateDataset } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, read, readRecords, snapshot } from "../support/cli.ts";
import { scratch, writeFiles, writePadded } from "../support/scratch.ts";
import { linksOf, numberedSet, queriesOf, seeded } from "../support/vaults.ts";

/** A vault whose notes keep their identity through random changes, so that the right answer is known. */
function livingVault(seed) {
  const random = seeded(seed);
  const below = (limit) => Math.floor(random() * limit);
  const word = () => Array.from({ length: 3 }, () => ["ka", "lo", "mi", "nu", "ra", "te", "zo"][below(7)]).join("");
  const sentence = () => `${Array.from({ length: 6 + below(8) }, word).join(" ")}.`;
  const notes = Array.from({ length: 120 }, (_, n) => ({
    // Some names repeat across folders, and every note has the template's long line.
    path: `f${n % 4}/${n % 10 === 0 || n % 10 === 1 ? `Log ${Math.floor(n / 10)}` : `Note ${n}`}.md`,
    blocks: [
      "This long line comes from the template that every note of the vault starts from, and so proves nothing.",
      ...Array.from({ length: 1 + below(3) }, (_, part) => [
        `## Part ${n}-${part}`,
        sentence(),
        `${sentence()} [[Note ${below(120)}]] ${sentence()}`,
      ]).flat(),
    ],
  }));
  const filesOf = (list) => Object.fromEntries(list.map(({ path, blocks }) => [path, `${blocks.join("\n\n")}\n`]));

  /** Changes the notes in `folder`, and returns where each old path went. */
  function change(folder) {
    const moves = new Map();
    const next = notes.flatMap(({ path }, n) => {
      const blocks = read(folder, path).trimEnd().split("\n\n");
      rmSync(join(folder, path));
      if (random() < 0.1) return random() < 0.5 ? [] : [{ path: `new/Fresh ${n}.md`, blocks: [blocks[0], sentence()] }];
      if (random() < 0.5) blocks.splice(below(blocks.length), 0, sentence(), `\`\`\`\n## Part ${n}-0\n\`\`\``);
      if (random() < 0.2) blocks.splice(below(blocks.length), 1, "Cut.");
      const fate = random();
      moves.set(path, fate < 0.2 ? `moved/${path}` : fate < 0.45 ? `f0/Renamed ${n}.md` : path);
      return [{ path: moves.get(path), blocks }];
    });
    writeFiles(folder, filesOf(next));
    return moves;
  }
  return { files: filesOf(notes), change };
}

const blockAt = (text, start) => `${text.slice(text.lastIndexOf("\n\n", start) + 2).split("\n\n")[0]}`.trimEnd();
const placesOf = (record) =>
  record.source_note
    ? [{ note: record.source_note, start: record.anchor_range.start }]
    : (record.expected_spans ?? []).map(({ note_path, start }) => ({ note: note_path, start }));

const MAKERS = {
  titles: (files) => queriesOf(files),
  "every kind": (files) => queriesOf(files, { kinds: "all" }),
  sections: (files) => queriesOf(files, { includeHeaders: true, span: "section" }),
  links: (files) => linksOf(files).then((made) => ({ ...made, notes: made.copy })),
};

test.each(Object.keys(MAKERS).flatMap((name) => [1, 2, 3].map((seed) => [name, seed])))(
  "after random edits, moves, renames and deletions, %s are repaired or listed, and never wrong (seed %i)",
  async (name, seed) => {
    const vault = livingVault(seed);
    const { dataset, notes, records } = await MAKERS[name](vault.files);
    const before = snapshot(notes);
    const moves = vault.change(notes);
    const { dropped } = await validateDataset({ dataset, notes, dropStale: true });
    const fixed = new Map(readRecords(dataset).map((record) => [record.id, record]));
    expect([...fixed.keys()]).toEqual(
      records.map(({ id }) => id).filter((id) => !dropped.some((finding) => finding.id === id)),
    );

    const oldBlock = ({ note, start }) => blockAt(before[note], start);
    const hasAnswer = (record) =>
      record.expected_notes.every((note) => moves.has(note)) &&
      placesOf(record).every(
        (place) =>
          moves.has(place.note) && read(notes, moves.get(place.note)).trimEnd().split("\n\n").includes(oldBlock(place)),
      );
    for (const record of records.filter(({ id }) => fixed.has(id))) {
      const now = fixed.get(record.id);
      expect(now.expected_notes).toEqual(record.expected_notes.map((note) => moves.get(note)));
      expect(placesOf(now).map(({ note, start }) => [note, blockAt(read(notes, note), start)])).toEqual(
        placesOf(record).map((place) => [moves.get(place.note), oldBlock(place)]),
      );
    }
    const answerable = records.filter(hasAnswer);
    expect(dropped.length).toBeGreaterThan(0);
    expect(answerable.filter(({ id }) => fixed.has(id)).length / answerable.length).toBeGreaterThanOrEqual(0.95);
    expect(await validateDataset({ dataset, notes })).toMatchObject({ valid: true });
  },
);

test("--fix keeps hand-written and faulty records and unknown fields, lists what it can't repair, and protects them from a rerun", async () => {
  const { dataset, notes } = await queriesOf(
    { "a.md": "## Cones\nSome text that is long enough.\n", "b.md": "Gone.\n" },
    { includeHeaders: true },
  );
  const kept = '{ "id": "mine",  "query": "anything?", "answerable": false, "expected_notes": [] }\nnot json\n';
  appendFileSync(
    dataset,
    `${kept}{"id":"big","query":"text","expected_notes":["a.md"],"ticket":12345678901234567891}\n`,
  );
  renameSync(join(notes, "a.md"), join(notes, "c.md"));
  rmSync(join(notes, "b.md"));
  const fix = (...flags) => cli(["validate", "--dataset", dataset, "--notes", notes, "--json", ...flags]);

  const untouched = read(dataset);
  expect(fix("--fix", "--dry-run").json).toMatchObject({ repaired: 3, written: false });
  expect(read(dataset)).toBe(untouched);
  expect(fix("--fix")).toMatchObject({
    status: 1,
    json: { repaired: 3, faults: [{ code: "missing-file", line: 3 }, { code: "bad-json" }] },
  });
  expect(fix("--fix", "--drop-stale").json.dropped).toHaveLength(1);
  expect(read(dataset)).toContain(
    `${kept}{"id":"big","query":"text","expected_notes":["c.md"],"ticket":12345678901234567891}\n`,
  );
  await expect(generateQueries({ notes, out: dataset })).rejects.toThrow(/--force/);
});

test.each([
  [
    "two notes swap names",
    { "a.md": "Second note, long enough.", "b.md": "First note, long enough." },
    ["b.md", "a.md"],
  ],
  [
    "a backup has the old bytes",
    { "a.md": "First note, long enough.\nMore.", "a copy.md": "First note, long enough." },
    ["a.md", "b.md"],
  ],
  ["a note is rewritten in place", { "a.md": "All new." }, ["a.md", "b.md"]],
  [
    "a note is replaced by two copies",
    { "a.md": null, "x.md": "First note, long enough.", "y.md": "First note, long enough." },
    ["b.md"],
  ],
  ["a note is renamed onto a deleted one", { "a.md": null, "b.md": "First note, long enough." }, ["b.md"]],
])("when %s", async (_, changes, expected) => {
  const { dataset, notes } = await queriesOf({
    "a.md": "First note, long enough.",
    "b.md": "Second note, long enough.",
  });
  for (const [note, text] of Object.entries(changes)) {
    if (text === null) rmSync(join(notes, note));
    else writeFiles(notes, { [note]: text });
  }
  await validateDataset({ dataset, notes, dropStale: true });
  expect(readRecords(dataset).flatMap(({ expected_notes }) => expected_notes)).toEqual(expected);
});

test.each([
  ["one is deleted", (text) => text.replace(/.*glaze.*\n/, ""), ["kiln", "clay"]],
  [
    "one of the same length is added",
    (text) => `- Talked over the lime, in the minutes\n${text}`,
    ["kiln", "glaze", "clay"],
  ],
])("among lines with the same anchor, each link stays on its own when %s", async (_, edit, expected) => {
  const topics = ["kiln", "glaze", "clay"];
  const { dataset, copy, masked } = await linksOf({
    "Log.md": topics.map((topic) => `- Talked over the ${topic}, in the [[${topic}|minutes]]\n`).join(""),
    ...Object.fromEntries(topics.map((topic) => [`${topic}.md`, "Text.\n"])),
  });
  const text = edit(masked("Log.md"));
  writeFiles(copy, { "Log.md": text });
  await validateDataset({ dataset, notes: copy, dropStale: true });
  const topicAt = ({ start }) => /(\w+), in the $/.exec(text.slice(0, start))[1];
  expect(readRecords(dataset).map((link) => [topicAt(link.anchor_range), ...link.expected_links])).toEqual(
    expected.map((topic) => [topic, topic]),
  );
});

test("a heading is a whole line, and a moved note is followed by its title without a manifest", async () => {
  const { dataset, notes } = await queriesOf({ "Kiln.md": "## Setup\n" }, { includeHeaders: true });
  rmSync(`${dataset}.manifest.json`);
  rmSync(join(notes, "Kiln.md"));
  writeFiles(notes, { "gear/Kiln.md": "## Setup guide\n## Setup\n## Setup\n" });
  expect(await validateDataset({ dataset, notes, fix: true })).toMatchObject({ valid: true, repaired: 2 });
  expect(readRecords(dataset)[1].expected_spans).toEqual([
    { note_path: "gear/Kiln.md", start: 15, end: 23, text: "## Setup" },
  ]);
});

const TEMPLATE = Array.from(
  { length: 6 },
  (_, n) => `Line ${n} of the template that all these notes start from.\n`,
).join("");
const threeNotes = (start = "") =>
  Object.fromEntries(
    ["a", "b", "c"].map((name) => [
      `${name}.md`,
      `${start}The first thing about ${name}.\nThe second thing about ${name}.\n`,
    ]),
  );
const answersOf = (dataset) => readRecords(dataset).map(({ topic, expected_notes }) => `${topic} ${expected_notes}`);

test.each([
  ["as it is", "", ""],
  ["and edited", "", "One more line.\n"],
  ["and edited, where most lines come from a template", TEMPLATE, "One more line.\n"],
])(
  "when a note is moved over another %s, the old note's labels never pass for the new text's",
  async (_, start, edit) => {
    const files = threeNotes(start);
    const { dataset, notes } = await queriesOf(files);
    const staleLines = async (options) =>
      (await validateDataset({ dataset, notes, ...options })).faults.map(({ line }) => line);
    const scored = async () => (await scoreSearch({ dataset, notes, skipStale: true })).items.length;
    renameSync(join(notes, "a.md"), join(notes, "b.md"));
    appendFileSync(join(notes, "b.md"), edit);

    expect([await staleLines(), await scored()]).toEqual([[1, 2], 1]);
    for (const options of [{ fix: true }, {}, { fix: true }]) expect(await staleLines(options)).toEqual([2]);
    expect(await scored()).toBe(2);
    expect(answersOf(dataset)).toEqual(["a b.md", expect.stringMatching(/^b b\.md \(replaced \w{8}\)$/), "c c.md"]);

    writeFiles(notes, files);
    expect([await staleLines({ fix: true }), answersOf(dataset)]).toEqual([[], ["a a.md", "b b.md", "c c.md"]]);
  },
);

test("notes that swapped names are stale until they are fixed, and one that was rewritten is not", async () => {
  const files = threeNotes();
  const made = await queriesOf(files);
  writeFiles(made.notes, { "a.md": files["b.md"], "b.md": files["a.md"], "c.md": "All new." });
  await expect(scoreSearch(made)).rejects.toThrow(/:1: a.md holds another note.*and 1 more/);
  expect(await validateDataset({ ...made, fix: true })).toMatchObject({ valid: true, repaired: 2, saved: [] });
});

test("a record that stays stale still follows its other notes", async () => {
  const files = threeNotes();
  const { dataset, notes } = await queriesOf(files);
  appendFileSync(dataset, '{"id": "x", "topic": "x", "query": "x", "expected_notes": ["a.md", "c.md"]}\n');
  rmSync(join(notes, "c.md"));
  writeFiles(notes, { "a.md": files["b.md"], "b.md": files["a.md"] });
  await validateDataset({ dataset, notes, fix: true });
  writeFiles(notes, { "c.md": files["c.md"] });
  expect(await validateDataset({ dataset, notes, fix: true })).toMatchObject({ valid: true });
  expect(answersOf(dataset).at(-1)).toBe("x b.md,c.md");
});

test("against the wrong vault, --drop-stale is refused short of --force, and whatever is written can be undone", async () => {
  const { dataset, notes } = await queriesOf(threeNotes());
  const [wrong, folder] = [scratch({ "other/a.md": "Another note of that name." }), join(dataset, "..")];
  const validate = (...flags) => cli(["validate", "--dataset", dataset, "--notes", wrong, ...flags]);
  const original = snapshot(folder);
  expect(validate("--drop-stale")).toMatchObject({ status: 2, stderr: expect.stringMatching(/2 of 3.*--force/s) });
  expect(snapshot(folder)).toEqual(original);

  expect(validate("--fix").stdout).toContain(`Saved what was there before as ${dataset}.1.bak`);
  expect(read(`${dataset}.1.bak`)).toBe(original["queries.jsonl"]);
  expect(await validateDataset({ dataset: `${dataset}.1.bak`, notes })).toMatchObject({ valid: true, notices: [] });

  const { saved } = validate("--drop-stale", "--force", "--json").json;
  expect([readRecords(dataset).length, readRecords(saved[0]).length]).toEqual([1, 3]);
});

test("a dataset that is longer than a string can be is repaired", async () => {
  const { dataset, notes } = numberedSet(200);
  const { size } = statSync(writePadded(dataset, read(dataset)));
  renameSync(join(notes, "n7.md"), join(writeFiles(notes, { "moved/other.md": "" }), "moved/n7.md"));
  const { json } = cli(["validate", "--dataset", dataset, "--notes", notes, "--fix", "--json"]);
  expect([json.written, statSync(dataset).size]).toEqual([true, size + "moved/".length]);
});

test.each([
  [{ "Template.md": "---\ntags: [genre]\n---\n" }, "Jazz.md"],
  [{}, "Techno.md"],
])(
  "a note with front matter alone is followed by its bytes, unless they are a template's: %j",
  async (others, answer) => {
    const { notes, dataset } = await queriesOf({
      "Jazz.md": "---\ntags: [genre]\n---\n",
      "Kiln.md": "Hot.\n",
      ...others,
    });
    renameSync(join(notes, "Jazz.md"), join(notes, "Techno.md"));
    await validateDataset({ dataset, notes, fix: true });
    expect(readRecords(dataset)[0].expected_notes).toEqual([answer]);
  },
);
