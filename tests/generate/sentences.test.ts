import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scoreSearch, validateDataset } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, EXAMPLE_VAULT, read, readRecords, snapshot } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { queriesOf, sentencesOf } from "../support/vaults.ts";

const FIRST = "The kiln must cool for a whole day.";
/** Prose that gives no query of its own, since nothing closes it. */
const REST = "then the lid comes up and the pots come out one by one onto the long shelf by the door";

test("the sentence is the query, the copy lacks it, and the rest of its paragraph is the span", async () => {
  const second = "Opening it early cracks the glaze on every pot that stands near the lid.";
  const { records, masked, notes } = await sentencesOf({ "Kiln.md": `# Kiln\n\n${FIRST} ${second}\n`, "a.png": "x" });
  expect(records).toMatchObject([
    {
      kind: "sentence",
      query: FIRST,
      expected_notes: ["Kiln.md"],
      expected_spans: [{ note_path: "Kiln.md", start: 8, end: 8 + second.length, text: second }],
    },
  ]);
  expect(masked("Kiln.md")).toBe(`# Kiln\n\n${second}\n`);
  expect(masked("a.png")).toBe("x");
  expect(read(notes, "Kiln.md")).toContain(FIRST);
});

test.each([
  ["en", "Dr. Hamada fired his pots at 1,280.5 degrees, e.g. in winter.", " Nobody asked why"],
  ["en, before code", "The kiln must cool for a whole day.", " `cool` waits that long"],
  ["en, before a link", "The kiln must cool for a whole day.", " [kilnctl](a.md) waits that long"],
  ["en, before a bold name", "The kiln must cool for a whole day.", " **kilnctl** waits that long"],
  ["en, without capitals", "the flow past a slender cone is studied at high speed .", " results are given"],
  ["de", "Der Ofen kühlt z. B. am 3. Mai einen ganzen Tag lang ab.", " Danach öffnen wir ihn"],
  ["es", "¿Cuánto tiempo debe enfriarse el horno antes de abrirlo?", " Un día entero"],
  ["fr", "Le four doit refroidir pendant toute une journée !", " Ensuite on ouvre"],
  ["pt", "O forno precisa de arrefecer durante um dia inteiro.", " Depois abre-se"],
  ["ru", "Печь должна остывать целый день после каждого обжига.", " Потом её открывают"],
  ["ko", "가마는 소성이 끝난 뒤 하루 종일 식혀야 합니다.", " 그다음 뚜껑을 엽니다"],
  ["ja", "窯は焼成が終わったあと丸一日冷まします。", "それから蓋を開ける"],
  ["zh", "窑炉在烧制结束以后必须冷却一整天。", "然后才能打开"],
])("a whole sentence in %s", async (_, sentence, next) => {
  const { texts, masked } = await sentencesOf({ "a.md": `${sentence}${next}\n\n${REST}\n` });
  expect(texts).toEqual([sentence]);
  expect(masked("a.md")).toBe(`${next.trim()}\n\n${REST}\n`);
});

test("an abbreviation before code ends no sentence", async () => {
  const { texts } = await sentencesOf({
    "a.md": `Wait for the kiln with a command, e.g. \`cool\` at night.\n\n${REST}\n`,
  });
  expect(texts).toEqual(["Wait for the kiln with a command, e.g. cool at night."]);
});

test("a query is plain text, on one line", async () => {
  const marked =
    "The **kiln** must [cool](Cooling.md) for a _whole_ day\nbefore the [[Lid|lid]] is `lifted` &amp; propped\\.";
  const { texts } = await sentencesOf({ "a.md": `${REST}\n\n${marked}\n` });
  expect(texts).toEqual(["The kiln must cool for a whole day before the lid is lifted & propped."]);
});

test.each([
  ["front matter", `---\nabout: ${FIRST}\n---`],
  ["a heading", `## ${FIRST}`],
  ["a fence", `\`\`\`\n${FIRST}\n\`\`\``],
  ["indented code", `    ${FIRST}`],
  ["a table", `| a |\n| - |\n| ${FIRST} |`],
  ["a comment", `<!-- Hidden. ${FIRST} Still hidden. -->`],
  ["a comment in a paragraph", `Seen %% Hidden. ${FIRST} Still hidden. %% seen`],
  ["a link's label", `[Read this. ${FIRST} Or not](other.md)`],
  ["emphasis that runs on", `*Take care. ${FIRST} Really*`],
  ["a formula", "The heat is $q = m c t$ for every pot in the kiln."],
  ["a task", `- TODO ${FIRST}\n- other`],
  ["an outliner's highlight", "The kiln must cool for a ^^whole^^ day."],
  ["a key", "Press ++ctrl+c++ to stop the kiln for the day."],
  ["a citation", "The kiln must cool for a whole day [@leach1940, p. 3]."],
  ["a directive", "Press :kbd[Stop] to let the kiln cool for the day."],
  ["a defined term", `## Terms\n\n${FIRST}\n\n: Rule one`],
  ["five words", "The kiln must cool first."],
  ["forty-one words", `${"Pots ".repeat(40)}cool.`],
])("%s gives no sentence", async (_, block) => {
  const { texts, notes, copy } = await sentencesOf({ "a.md": `${block}\n\n${REST} ${REST} ${REST}\n` });
  expect(texts).toEqual([]);
  expect(read(copy, "a.md")).toBe(read(notes, "a.md"));
});

test.each([
  ["b.md", `**The kiln** must [cool](a.md) for a\n[[Day|whole day]]!`],
  ["b.md", `> the kiln must cool\n> for a <em>whole</em> day, they say`],
  ["b.md", `\`\`\`\n// ${FIRST}\n\`\`\``],
  ["b.md", `---\ndescription: ${FIRST}\n---`],
  ["b.md", "1. The kiln must cool\r\n2. for a\r 3) whole day"],
  ["b.md", "The [[kiln]] must cool for a [[whole day#Length]]"],
  ["b.txt", FIRST],
  ["The kiln must cool for a whole day.md", ""],
])("a sentence that also stands in %s as %j isn't asked", async (file, text) => {
  const second = "Nobody may lift the lid until then.";
  const { texts } = await sentencesOf({ "a.md": `${FIRST} ${second}\n\n${REST}\n`, [file]: text });
  expect(texts).toEqual([second]);
});

test.each([
  ["Greek capitals", "Ο κλίβανος πρέπει να κρυώσει μία ολόκληρη μέρα.", (text) => text.toUpperCase()],
  ["Turkish capitals", "Fırın açılmadan önce bir tam gün boyunca soğumalı.", (text) => text.toLocaleUpperCase("tr")],
  ["decomposed accents", "Le four doit être fermé toute une journée entière.", (text) => text.normalize("NFD")],
  ["decomposed Hangul", "가마는 소성이 끝난 뒤 하루 종일 식혀야 합니다.", (text) => text.normalize("NFD")],
  ["spaces for half-spaces", "کوره پس از پخت یک روز کامل خنک می\u200cشود.", (text) => text.replace("\u200c", " ")],
  ["emoji between its words", FIRST, (text) => text.replaceAll(" ", " 🔥 ")],
])("nor is one that stands elsewhere with %s", async (_, sentence, retype) => {
  const note = `${sentence}\n\n${REST}\n`;
  expect((await sentencesOf({ "a.md": note })).texts).toEqual([sentence]);
  expect((await sentencesOf({ "a.md": note, "b.txt": retype(sentence) })).texts).toEqual([]);
});

test("a dataset still opens if an earlier release left its sentence in the note, with a space for a half-space", async () => {
  const sentence = "کوره پس از پخت یک روز کامل خنک می\u200cشود.";
  const { dataset, copy: notes } = await sentencesOf({ "a.md": `${sentence}\n\n${REST}\n` });
  appendFileSync(join(notes, "a.md"), `\n${sentence.replace("\u200c", " ")}\n`);
  expect((await scoreSearch({ dataset, notes })).counts.scored).toBe(1);
});

test.each([
  "[00:01] ",
  "[00:01:10] Speaker 1: ",
  "[1:10](https://example.com/v?t=70) **Host:** ",
  "Guest (00:01:10): ",
  "Speaker 2  1:10\n",
])("a transcript's label %j goes with the cut, and is not asked", async (label) => {
  for (const gap of ["\n", "\n\n"]) {
    const { texts, masked } = await sentencesOf({ "a.md": `${label}${FIRST}${gap}${label}And ${REST}\n` });
    expect([texts, masked("a.md")]).toEqual([[FIRST], `${label}And ${REST}\n`]);
  }
});

test.each([
  "The kiln must cool for a whole day be-\nfore it is opened.",
  "The kilnmustcoolforawholedaybeforeitisopened by any of us here.",
  "The kiln and its shelves . . . . . . 17 The wheel and its motor.",
  "The kiln[¶](#kiln) must cool for a whole day.",
  "The kiln was last fired on `= this.fired` by the whole class.",
])("a damaged or computed sentence isn't asked: %j", async (sentence) => {
  expect((await sentencesOf({ "a.md": `${sentence}\n\n${REST}\n\n${REST}\n` })).texts).toEqual([]);
});

test.each([
  "Run the cool\\-the\\-kiln\\-before\\-the\\-lid\\-is\\-opened step.",
  "The guild accepted the claim in ¶ 14 of its rules.",
  "A constructor that is marked `= delete` can never be called by anyone.",
  "我们等了很久......第2天早上窑终于冷却了。",
])("a sentence that only looks like one of those is asked: %j", async (sentence) => {
  const { texts } = await sentencesOf({ "a.md": `${sentence}\n\n${REST}\n` });
  expect(texts).toEqual([sentence.replace(/[\\`]/g, "")]);
});

test("validate names the unmasked notes as the cause, and doesn't advise a repair", async () => {
  const { dataset, notes } = await sentencesOf({ "a.md": `${FIRST}\n\n${REST}\n` });
  const { stdout } = cli(["validate", "--dataset", dataset, "--notes", notes]);
  expect([stdout.includes("is the unmasked"), stdout.includes("--fix")]).toEqual([true, false]);
});

test("what one speaker breaks off is no sentence with the next one's words", async () => {
  const note = `[00:01] Host: I think that we should put the firing off until spring because\n[00:05] Guest: It is too late.\n\n${REST}\n\n${REST}`;
  expect((await sentencesOf({ "a.md": note })).texts).toEqual([]);
});

test("nor is one that its own note repeats, or that would leave too little", async () => {
  const files = {
    "twice.md": `${FIRST}\n\n${REST}\n\n## ${FIRST}\n`,
    "short.md": "Glaze is glass that fits a pot. It melts.",
  };
  expect((await sentencesOf(files)).texts).toEqual([]);
});

const [LID, WAIT, NOON] = [
  "The lid is heavy and still very hot.",
  "Everyone waits by the door until then.",
  "Nobody may lift it before it is noon.",
];

test.each([
  ["its own cut", `The kiln must cool. ${FIRST} For a whole day. ${LID}`, [LID]],
  ["a cut below a heading", `# The kiln must\n\n${FIRST}\n\n*Cool* for a [whole](a.md) day`, []],
  ["another cut", `${FIRST} ${LID} ${WAIT}\n\nthe kiln must\n\n${NOON}\n\ncool for a whole day`, [LID, NOON]],
])("nor is one whose text %s would join together again", async (_, opening, asked) => {
  const other = "Glaze is a glass that fits its pot.";
  const long = `${opening}\n\n${Array(12).fill(REST).join(" ")}\n`;
  const { texts, masked } = await sentencesOf({ "a.md": long, "b.md": `${other}\n\n${REST}\n` });
  expect(texts.toSorted()).toEqual([...asked, other].sort());
  expect(masked("a.md")).toContain(FIRST);
});

test("a vault that is searched on two threads loses just its repeated sentences", async () => {
  const numbers = Array.from({ length: 1600 }, (_, n) => n);
  const sentenceOf = (n) => `The kiln with the number ${n} must cool for a whole day.`;
  const files = Object.fromEntries(numbers.map((n) => [`n${n}.md`, `${sentenceOf(n)}\n\n${REST}\n`]));
  const isRepeated = (n) => n % 7 === 0;
  for (const n of numbers.filter(isRepeated)) files[`n${1599 - n}.txt`] = sentenceOf(n);
  const { texts } = await sentencesOf(files, { jobs: 2 });
  const unique = numbers.filter((n) => !isRepeated(n));
  expect(texts.sort()).toEqual(unique.map(sentenceOf).sort());
});

test("a long note gives more sentences, up to --max-per-note, and the seed draws all but the first", async () => {
  const paragraphs = Array.from(
    { length: 60 },
    (_, n) => `Shelf number ${n + 100} holds the pots of one week. And ${REST}`,
  );
  const files = { "a.md": paragraphs.join("\n\n") };
  const [usual, reseeded] = [await sentencesOf(files), await sentencesOf(files, { seed: 1 })];
  expect(usual.texts).toHaveLength(3);
  expect(reseeded.texts[0]).toBe(usual.texts[0]);
  expect(reseeded.texts).not.toEqual(usual.texts);
  expect((await sentencesOf(files, { maxPerNote: 5 })).texts).toHaveLength(5);
  expect((await sentencesOf(files, { maxPerNote: 1, kinds: "all" })).texts).toEqual([usual.texts[0]]);
});

test("all includes sentences only with --out-notes, and every label then fits the copy", async () => {
  const cwd = scratch();
  const generate = (...more) => cli(["generate-queries", "--notes", EXAMPLE_VAULT, "--kinds", "all", ...more], { cwd });
  expect(generate("--out", "plain.jsonl").stdout).toMatch(/sentence with --out-notes/);
  expect(readRecords(cwd, "plain.jsonl").map(({ kind }) => kind)).not.toContain("sentence");

  const { json } = generate("--out", "q.jsonl", "--out-notes", "copy", "--json");
  expect(Object.keys(json.by_kind)).toEqual(expect.arrayContaining(["sentence", "heading", "keywords"]));
  const validation = await validateDataset({ dataset: join(cwd, "q.jsonl"), notes: join(cwd, "copy") });
  expect(validation).toMatchObject({ faults: [], notices: [] });
  expect(cli("search --dataset q.jsonl --notes copy --system bm25".split(" "), { cwd }).status).toBe(0);
});

test("the same bytes on every run", async () => {
  const [one, other] = [await sentencesOf(EXAMPLE_VAULT), await sentencesOf(EXAMPLE_VAULT, { jobs: 2 })];
  expect(read(other.dataset)).toBe(read(one.dataset));
  expect(snapshot(other.copy)).toEqual(snapshot(one.copy));
});

test("the unmasked notes are refused, and a sentence that is put back is a fault", async () => {
  const files = { "a.md": `${REST}\n\n${FIRST}\n`, "b.md": `${REST}\n\nGlaze is glass that is made to fit a pot.\n` };
  const { dataset, notes, copy } = await sentencesOf(files);
  const { status, stderr } = cli([
    "search",
    "--dataset",
    dataset,
    "--notes",
    notes,
    "--system",
    "bm25",
    "--skip-stale",
  ]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/unmasked vault: it still has the sentences/)]);

  writeFileSync(join(copy, "a.md"), files["a.md"]);
  expect((await validateDataset({ dataset, notes: copy })).faults).toMatchObject([{ code: "unmasked", line: 1 }]);
});

test("sentences need a place for the copy, apart from the notes and the dataset", async () => {
  await expect(queriesOf({ "a.md": FIRST }, { kinds: ["sentence"] })).rejects.toThrow(/Add --out-notes/);
  const notes = scratch({ "a.md": FIRST });
  await expect(sentencesOf(notes, { outNotes: join(notes, "copy") })).rejects.toThrow(/lies inside --notes/);
  const copy = join(scratch(), "copy");
  await expect(sentencesOf(notes, { outNotes: copy, out: join(copy, "q.jsonl") })).rejects.toThrow(/overlap/);
});

test("notes that can't spare a sentence are named as the cause of an empty dataset", () => {
  const cwd = scratch({ "notes/Kiln.md": FIRST });
  const args = "generate-queries --notes notes --kinds sentence --out-notes copy --out q.jsonl";
  const { stdout } = cli(args.split(" "), { cwd });
  expect(stdout).toContain("enough prose to spare a sentence");
  expect(stdout).not.toContain("Let your system search");
});

/** Eight pages, of which the first `copied` stand a second time where `placeOf` says. */
function withCopies(copied, placeOf) {
  const files = {};
  for (let n = 0; n < 8; n++) {
    const text = `The kiln with the number ${n} must cool for a whole day.\n\n${REST}\n`;
    files[`notes/latest/${n}.md`] = text;
    if (n < copied) files[`notes/${placeOf(n)}`] = `${files[`notes/${placeOf(n)}`] ?? ""}${text}`;
  }
  const cwd = scratch(files);
  const args = "generate-queries --notes notes --kinds sentence --out-notes copy --out q.jsonl".split(" ");
  return (...more) => cli([...args, ...more], { cwd });
}

test.each([
  ["another version", (n) => `next/${n}.md`, "next/", 16, "next/4.md"],
  ["an export", () => "llms-full.txt", "llms-full.txt", 8, "llms-full.txt"],
])("notes that stand in %s too are named as the cause, and the advice works", (_, placeOf, exclude, count, other) => {
  const generate = withCopies(8, placeOf);
  const example = { note: "latest/4.md", also_in: other };
  expect(generate("--json").json).toMatchObject({ queries: 0, repeated_notes: { count, out_of: count, example } });
  const { stdout } = generate();
  expect(stdout).toContain(`that of latest/4.md is in ${other}.`);
  expect(stdout).not.toContain("enough prose");
  const repeated_notes = { count: 0, out_of: 8, example: null };
  expect(generate("--exclude", exclude, "--json").json).toMatchObject({ queries: 8, repeated_notes });
});

test("of the files that repeat a note, the one that repeats the most is named", async () => {
  const texts = [0, 1, 2].map((n) => `Load ${n} was fired until the cones bent over.\n\n${REST} and ${REST}\n`);
  const files = { "MANUAL.txt": texts.join("\n"), "a.md": texts[0], "b.md": texts[1], "c.md": texts[2] };
  const { summary } = await sentencesOf({ ...files, "z.txt": texts[1] });
  expect(summary.repeated_notes.example).toEqual({ note: "b.md", also_in: "MANUAL.txt" });
});

test("up to a quarter of the notes may be repeated without a word of it", () => {
  const printed = (copied) => withCopies(copied, () => "llms-full.txt")().stdout;
  expect(printed(2)).not.toContain("--exclude");
  expect(printed(3)).toMatch(/3 of the 8 notes.*--exclude.*Let your system search/s);
});

test("a note that keeps one sentence of its own is not counted as repeated", async () => {
  const { summary } = await sentencesOf({
    "a.md": `${FIRST} Nobody may lift the lid until then.\n\n${REST}\n`,
    "b.txt": FIRST,
  });
  expect(summary.repeated_notes).toEqual({ count: 0, out_of: 1, example: null });
});

test.each(["## Cooling", "```sh\nkilnctl cool\n```"])(
  "a note's opening paragraph is asked before %j",
  async (block) => {
    const head = "---\ntitle: Kiln\n---\n\n";
    const { texts, masked } = await sentencesOf({ "a.md": `${head}${FIRST}\n\n${block}\n\n${REST}\n` });
    expect([texts, masked("a.md")]).toEqual([[FIRST], `${head}${block}\n\n${REST}\n`]);
  },
);

test.each([
  "If you run:\n\n```\nkilnctl\n```\n\nonly the first of the kilns will be started.",
  "This page explains:\n\n- how the first kiln is started.\n- how the others are made to wait.\n- why they cool so very slowly.",
  "With any of:\n\n- `gas`\n- `wood`\n\nyou can also start the first of the kilns.",
  "You can start the first of the kilns with e.g.\n\n```\nkilnctl\n```",
  '`ready` answers "is it cool?" with true or false, and stops at the first one.',
])("no half of a sentence is asked in %j", async (text) => {
  const { texts } = await sentencesOf({ "a.md": `# Kiln\n\n${text}\n\n${REST} and ${REST}\n` });
  expect(texts).toEqual(text.startsWith("`") ? [text.replaceAll("`", "")] : []);
});

test("the summary says how many notes got no query", () => {
  const cwd = scratch({ "v/a.md": `# Kiln\n\n${FIRST}\n\n${REST}\n`, "v/b.md": "Too short.\n" });
  const flags = ["--kinds", "sentence", "--out-notes", "c", "--out", "q.jsonl"];
  const { stdout } = cli(["generate-queries", "--notes", "v", ...flags], { cwd });
  expect(stdout).toContain("notes without a query: 1\n");
});
