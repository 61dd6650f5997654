import { renameSync } from "node:fs";
import { join } from "node:path";
import { generateQueries, validateDataset } from "gigamind-eval";
import { expect, test } from "vitest";
import { read } from "../support/cli.ts";
import { writeFiles } from "../support/scratch.ts";
import { queriesOf, seeded } from "../support/vaults.ts";
import { reviewOf } from "./support.ts";

const NAMES = ["Kiln", "Glaze", "Wheel", "Clay", "Slip", "Grog"];
const textOf = (name) =>
  `## Uses of ${name}\n\nAll there is to say about ${name} stands here. Only ${name} is meant.\n`;

async function reviewOfGenerated() {
  const made = await queriesOf(Object.fromEntries(NAMES.map((name) => [`${name}.md`, textOf(name)])), {
    includeHeaders: true,
  });
  const { notes, dataset } = made;
  const move = (from, to) => renameSync(join(notes, from), join(notes, to));
  return {
    ...(await reviewOf({ notes, dataset })),
    move,
    update: () => generateQueries({ notes, out: dataset, update: true }),
  };
}

test.each([1, 2, 3])("work in an open page outlasts renames and updates in any order (seed %i)", async (seed) => {
  const [review, random] = [await reviewOfGenerated(), seeded(seed)];
  const pick = (list) => list[Math.floor(random() * list.length)];
  const pathOf = Object.fromEntries(NAMES.map((name) => [name, `${name}.md`]));
  /** For each record that was worked on, what checks it later. `null` once it is rejected. */
  const work = new Map();
  const note = (id, check) => work.set(id, [...(work.get(id) ?? []), check]);
  const steps = {
    async reword({ id }, n) {
      await review.edit(id, { type: "reword", query: `Mine ${n}?` });
      work.set(id, [(record) => expect(record.query).toBe(`Mine ${n}?`)]);
    },
    async answer({ id }, _, name) {
      await review.edit(id, { type: "answer", note: pathOf[name], isAnswer: true });
      note(id, (record) => expect(record.expected_notes).toContain(pathOf[name]));
    },
    async span({ id }, _, name) {
      const [path, text] = [pathOf[name], `Only ${name} is meant.`];
      const start = read(review.notes, path).indexOf(text);
      const { version } = await review.call("note", { path });
      await review.edit(id, { type: "span", note: path, noteVersion: version, start, end: start + text.length });
      note(id, (record) =>
        expect(record.expected_spans).toContainEqual(expect.objectContaining({ note_path: pathOf[name], text })),
      );
    },
    async reject({ id }) {
      await review.edit(id, "reject");
      work.set(id, null);
    },
    async paste(_, n, name) {
      const { changed } = await review.change({ type: "paste", text: `Pasted ${n}?\t${pathOf[name]}` });
      note(changed[0].id, (record) => expect(record.expected_notes).toContain(pathOf[name]));
    },
    rename(_, n, name) {
      review.move(pathOf[name], `${name} ${n}.md`);
      pathOf[name] = `${name} ${n}.md`;
    },
    write: (_, n, name) => writeFiles(review.notes, { [pathOf[name]]: `Edit ${n}.\n\n${textOf(name)}` }),
    async update() {
      await review.update();
      const records = new Map(review.saved().map((record) => [record.id, record]));
      for (const [id, checks] of work) {
        expect(records.has(id)).toBe(checks !== null);
        for (const check of checks ?? []) check(records.get(id));
      }
      expect((await validateDataset(review)).faults).toEqual([]);
    },
  };
  for (let n = 0; n < 50; n++) await pick(Object.values(steps))(pick(await review.rows()), n, pick(NAMES));
  await steps.update();
  expect(work.size).toBeGreaterThan(5);
});

test("a new note that is labelled, edited and then renamed is followed, and one that is deleted is not", async () => {
  const review = await reviewOfGenerated();
  writeFiles(review.notes, { "Untitled.md": textOf("Raku"), "Copy.md": textOf("Kiln") });
  await review.rows();
  await review.change({ type: "paste", text: "Smoke?\tUntitled\nHot?\tCopy" });
  writeFiles(review.notes, { "Untitled.md": `${textOf("Raku")}More.\n` });
  review.move("Untitled.md", "Raku.md");
  review.move("Copy.md", "Copy.txt");
  await review.update();
  expect(review.saved().slice(-2)).toMatchObject([{ expected_notes: ["Raku.md"] }, { unlabelled: true }]);
  expect(read(review.dataset)).not.toContain("unlisted_notes");
});

test("a rejection that is undone after an update stays undone", async () => {
  const review = await reviewOfGenerated();
  const before = review.saved();
  const { step } = await review.edit(before[1].id, "reject");
  await review.update();
  await review.change({ type: "undo", step });
  await review.update();
  expect(review.saved()).toEqual(before);
});

test("a note that has taken another's path is no answer until the dataset knows of the move", async () => {
  const review = await reviewOfGenerated();
  review.move("Kiln.md", "Oven.md");
  review.move("Glaze.md", "Kiln.md");
  const { id } = (await review.rows()).find(({ answers }) => answers[0] === "Glaze.md");
  await expect(review.edit(id, { type: "answer", note: "Kiln.md", isAnswer: true })).rejects.toThrow(
    /holds another note/,
  );
  await expect(review.change({ type: "paste", text: "Why?\tKiln.md" })).rejects.toThrow(/holds another note/);
  await review.update();
  expect((await review.change({ type: "paste", text: "Why?\tKiln.md" })).changed).toMatchObject([
    { row: { answers: ["Kiln.md"] } },
  ]);
});
