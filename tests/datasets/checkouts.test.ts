// What version control and formatters do to a project's files between two runs.
import { renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { generateQueries, scoreSearch } from "gigamind-eval";
import { expect, test } from "vitest";
import { jsonLines, read, readRecords } from "../support/cli.ts";
import { codeQueriesOf } from "../support/code-queries.ts";
import { scratch } from "../support/scratch.ts";

const NOTE =
  "# Café\n\nThe kiln is lit before the sun is up. It burns until the cones have bent, and is then left to cool for two whole days.\n\n## Cooling\n";

async function generated(withCopy) {
  const root = scratch({ "vault/shop/Café.md": NOTE, "vault/Clay.md": "# Clay\n" });
  const options = { notes: join(root, "vault"), out: join(root, "q.jsonl"), includeHeaders: true };
  if (withCopy) options.outNotes = join(root, "copy");
  await generateQueries(options);
  const notes = options.outNotes ?? options.notes;
  return {
    root,
    options,
    note: join(notes, "shop/Café.md"),
    score: () => scoreSearch({ dataset: options.out, notes }),
  };
}

const toCrlf = (file) => writeFileSync(file, read(file).replaceAll("\n", "\r\n"));

test("labels that other line ends have moved are reported with that cause", async () => {
  const { note, score } = await generated();
  toCrlf(note);
  await expect(score()).rejects.toThrow(/other line ends.*\.gitattributes/s);
  // As many characters go as there are line ends above the heading.
  writeFileSync(note, NOTE.replace("the ", ""));
  await expect(score()).rejects.toThrow("The dataset is stale.");
});

test("other line ends are found as the cause however the label spells its note's path", async () => {
  const { options, note, score } = await generated();
  writeFileSync(options.out, read(options.out).replaceAll('"shop/', '"./shop/'));
  toCrlf(note);
  await expect(score()).rejects.toThrow("other line ends");
});

test("the cause is looked for in the note that is stale, and not in another of the record's", async () => {
  const { root, options, note, score } = await generated();
  const record = readRecords(options.out).find(({ expected_spans }) => expected_spans);
  record.expected_spans.unshift({ note_path: "Clay.md", start: 0, end: 6, text: "# Clay" });
  writeFileSync(options.out, jsonLines([record]));
  toCrlf(join(root, "vault/Clay.md"));
  writeFileSync(note, `\n${NOTE}`);
  await expect(score()).rejects.toThrow("Every record is stale.");
});

test("other line ends and another Unicode form are nobody's work, and are replaced without --force", async () => {
  const { options, note } = await generated(true);
  for (const file of [note, options.out, `${options.out}.manifest.json`]) toCrlf(file);
  renameSync(note, note.normalize("NFD"));
  expect(await generateQueries({ ...options, seed: 7 })).toMatchObject({ written: true, saved: [] });
});

test("a copy that was edited is named as the cause of its stale labels", async () => {
  const { note, score } = await generated(true);
  writeFileSync(note, `\n${read(note)}`);
  await expect(score()).rejects.toThrow(/shop\/Café.md was edited in this copy.*--update --force/);
});

test("a note below a symbolic link is reported with that link", async () => {
  const { root, score } = await generated();
  renameSync(join(root, "vault/shop"), join(root, "shop"));
  symlinkSync("../shop", join(root, "vault/shop"));
  await expect(score()).rejects.toThrow("since shop was skipped: it is a symbolic link");
});

test("a pointer of Git LFS in a dataset's place is named as one", async () => {
  const { options, score } = await generated();
  writeFileSync(options.out, `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 9\n`);
  await expect(score()).rejects.toThrow("git lfs pull");
});

test("an edited copy of source code is not sent to an --update that its generator lacks", async () => {
  const { copy, dataset } = await codeQueriesOf({
    "a.py": 'def dry():\n    """Dry the clay slowly."""\n    return 1\n',
  });
  writeFileSync(join(copy, "a.py"), `\n${read(copy, "a.py")}`);
  await expect(scoreSearch({ dataset, source: copy })).rejects.toThrow("run the generator again with --force.");
});
