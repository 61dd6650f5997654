// A person and an updater take random turns. Each note holds a word of its own, by which the test knows it anywhere.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { generateQueries, validateDataset } from "gigamind-eval";
import { expect, test } from "vitest";
import { seededRandom, toIndex } from "../../src/io/random.ts";
import { jsonLines, readRecords, snapshot } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";

/** Few, so that notes often take a path or a title that another has had. */
const PATHS = ["", "a/", "b/"].flatMap((folder) =>
  ["Kiln", "Clay", "Glaze", "Wheel", "Slip"].map((name) => `${folder}${name}.md`),
);
const STEPS = 50;
const SEEDS = Number(process.env.FUZZ_SECONDS ?? 4);

const paragraph = (word, topic) =>
  `The ${topic} of ${word} takes more patience than most people expect. Nobody who has worked on ${word} and its ${topic} would say otherwise, least of all in winter.`;
const sectionOf = (word, topic) => `## ${topic} of ${word}\n\n${paragraph(word, topic)}\n`;

class Studio {
  /** By its word: `{path, parts}`. */
  notes = new Map();
  /** By id: the query that the person gave it, and the words of its answers. */
  work = new Map();
  deleted = new Set();
  /** The word of the note at each path, as the dataset knows them. */
  labelled = new Map();
  /** By a note's word, the id that its title query first had. */
  titleIds = new Map();
  /** The words of the notes that were edited since the last update. */
  edited = new Set();
  count = 0;

  constructor(seed, options) {
    this.random = seededRandom(`update|${seed}`);
    this.root = scratch();
    this.places = { notes: join(this.root, "vault"), out: join(this.root, "q.jsonl") };
    this.updating = { update: true, keepQueries: options.keeps };
    if (options.withCopy) this.places.outNotes = join(this.root, "copy");
  }

  pick = (values) => values[toIndex(this.random(), values.length)];
  anyNote = () => this.pick([...this.notes.values()]);
  freePath = (isAllowed = () => true) => this.pick(PATHS.filter((path) => isAllowed(path) && !this.wordAt(path)));
  wordAt = (path) => [...this.notes].find(([, note]) => note.path === path)?.[0];
  records = () => readRecords(this.places.out);

  write() {
    rmSync(this.places.notes, { recursive: true, force: true });
    for (const { path, parts } of this.notes.values()) {
      mkdirSync(dirname(join(this.places.notes, path)), { recursive: true });
      writeFileSync(join(this.places.notes, path), parts.join("\n"));
    }
  }

  addNote(path) {
    const word = `pot${this.count++}x`;
    if (path)
      this.notes.set(word, {
        word,
        path,
        parts: ["Shaping", "Drying", "Firing"].map((topic) => sectionOf(word, topic)),
      });
  }

  /** `undefined` deletes it. */
  changeRecord(change) {
    const records = this.records();
    const old = this.pick(records.filter(({ unlabelled }) => !unlabelled));
    if (!old) return;
    const changed = change(old);
    writeFileSync(this.places.out, jsonLines(records.flatMap((record) => (record === old ? (changed ?? []) : record))));
    if (changed) return this.remember(changed);
    this.work.delete(old.id);
    this.deleted.add(old.id);
  }

  remember({ id, query, expected_notes }) {
    this.work.set(id, { query, words: expected_notes.map((path) => this.labelled.get(path)) });
  }

  anyLabelledPath = () => this.pick([...this.labelled.keys()]);

  /**
   * Where title and lines disagree, a note is rightly not followed. So an edited note that has moved gets no new namesake.
   * Nor does a deleted one, even by a rename, since a name alone is taken for evidence.
   */
  dropNamesakes() {
    const known = new Set(this.labelled.values());
    const left = [...this.labelled].filter(
      ([old, word]) => !this.notes.has(word) || (this.edited.has(word) && this.wordAt(old) !== word),
    );
    for (const { word, path } of this.notes.values())
      if (!known.has(word) && left.some(([old]) => nameOf(old) === nameOf(path))) this.notes.delete(word);
  }

  relabel() {
    this.edited.clear();
    this.labelled = new Map([...this.notes.values()].map(({ path, word }) => [path, word]));
  }

  /** A note's name alone is taken for evidence, so a new note can't have that of one that went since the last update. */
  isUnmistakable = (path) =>
    [...this.labelled].every(([old, word]) => this.notes.has(word) || nameOf(old) !== nameOf(path));
}

const nameOf = (path) => path.split("/").at(-1);

const MOVES = {
  reword: (studio) => studio.changeRecord((record) => ({ ...record, query: `my words ${studio.count++}` })),
  answerOtherwise: (studio) =>
    studio.changeRecord((record) => ({
      ...record,
      query: `my answer ${studio.count++}`,
      expected_notes: [...new Set([studio.anyLabelledPath(), studio.anyLabelledPath()])],
      expected_spans: undefined,
    })),
  deleteRecord: (studio) => studio.changeRecord(() => undefined),
  addRecord(studio) {
    const record = {
      id: `mine-${studio.count++}`,
      query: `mine ${studio.count}`,
      expected_notes: [studio.anyLabelledPath()],
    };
    writeFileSync(studio.places.out, jsonLines([record, ...studio.records()]));
    studio.remember(record);
  },
  rename(studio) {
    const note = studio.anyNote();
    note.path = studio.freePath() ?? note.path;
  },
  swap(studio) {
    const [a, b] = [studio.anyNote(), studio.anyNote()];
    [a.path, b.path] = [b.path, a.path];
  },
  editNote(studio) {
    const note = studio.anyNote();
    studio.edited.add(note.word);
    if (note.parts.length < 5) note.parts.unshift(`${paragraph(note.word, `trial${studio.count++}`)}\n`);
  },
  addNote: (studio) => studio.addNote(studio.freePath(studio.isUnmistakable)),
  deleteNote(studio) {
    const note = studio.anyNote();
    const hasNewNote = [...studio.notes.values()].some(({ word }) => ![...studio.labelled.values()].includes(word));
    if (studio.notes.size > 4 && !hasNewNote) studio.notes.delete(note.word);
  },
};

async function updateAndCheck(studio, shouldFixFirst) {
  const { notes, out, outNotes } = studio.places;
  studio.dropNamesakes();
  studio.write();
  if (shouldFixFirst && !outNotes) await validateDataset({ dataset: out, notes, fix: true });
  await generateQueries({ ...studio.places, ...studio.updating, force: true });
  studio.relabel();
  expect((await validateDataset({ dataset: out, notes: outNotes ?? notes })).faults).toEqual([]);

  const records = new Map(studio.records().map((record) => [record.id, record]));
  for (const [id, { query, words }] of studio.work) {
    const left = words.filter((word) => studio.notes.has(word));
    const { expected_notes = [], ...record } = records.get(id) ?? {};
    expect([record.query, expected_notes.map(studio.wordAt)]).toEqual([query, left]);
  }
  expect([...studio.deleted].filter((id) => records.has(id))).toEqual([]);

  // Every note is asked for by its title, unless that very query was worked on or deleted.
  for (const { word, path } of studio.notes.values()) {
    const title = [...records.values()].find(
      ({ id, kind, expected_notes }) => kind === "title" && expected_notes[0] === path && !studio.work.has(id),
    );
    const firstId = studio.titleIds.get(word) ?? title?.id;
    studio.titleIds.set(word, firstId);
    expect(firstId).toBeDefined();
    expect(title?.id).toBe(studio.work.has(firstId) || studio.deleted.has(firstId) ? undefined : firstId);
  }

  const before = snapshot(studio.root);
  await generateQueries({ ...studio.places, ...studio.updating });
  expect(snapshot(studio.root)).toEqual(before);
}

const SETUPS = {
  titles: {},
  "all kinds": { kinds: "all" },
  "kept queries": { kinds: "all", keeps: true },
  "kept sentences": { kinds: "all", keeps: true, withCopy: true },
  sentences: { includeHeaders: true, withCopy: true },
};

test.each(Object.keys(SETUPS).flatMap((name) => Array.from({ length: SEEDS }, (_, seed) => [name, seed])))(
  "no edit is lost or put on the wrong note: %s, seed %i",
  async (name, seed) => {
    const studio = new Studio(`${name}|${seed}`, SETUPS[name]);
    for (let count = 0; count < 6; count++) studio.addNote(studio.freePath());
    studio.write();
    await generateQueries({ ...studio.places, ...SETUPS[name], sharedTopics: "keep" });
    await updateAndCheck(studio, false);
    for (let step = 0; step < STEPS; step++) {
      if (studio.random() % 6 === 0) await updateAndCheck(studio, studio.random() % 3 === 0);
      else studio.pick(Object.values(MOVES))(studio);
    }
    await updateAndCheck(studio, false);
    expect(studio.work.size + studio.deleted.size).toBeGreaterThan(0);
  },
);
