import { auditDataset, scoreSearch } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, EXAMPLE_VAULT } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";
import { datasetOf, queriesOf, seeded, sentencesOf } from "../support/vaults.ts";

test("title queries have blind spots, which the audit names with their remedy", async () => {
  const { dataset, notes } = await queriesOf(EXAMPLE_VAULT);
  const { status, stdout } = cli(["audit", "--dataset", dataset, "--notes", notes]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/titles-only .* BLIND SPOT\n\s+no-titles .* \*\s+caught/);
  expect(stdout).toContain("Blind spot: cut-bodies. Generate with --kinds title,heading,keywords.");
  expect(stdout).toContain("Saturated, so no improvement can show: title.");
});

test("all kinds together catch every fault that applies", async () => {
  const audit = await auditDataset(await queriesOf(EXAMPLE_VAULT, { kinds: "all" }));
  expect(audit).toMatchObject({ blind_spots: [], coverage: 1 });
  expect(audit.faults.find(({ name }) => name === "cut-bodies").caught_by).toEqual(["heading", "keywords"]);
  expect(audit.faults.at(-1)).toMatchObject({ name: "no-segmentation", applies: false, caught_by: [] });
});

test("word segmentation applies to text without spaces, and keywords catch its lack", async () => {
  const audit = await auditDataset(await queriesOf(`${EXAMPLE_VAULT}/traditions`, { kinds: ["keywords"] }));
  expect(audit.faults.at(-1)).toMatchObject({ name: "no-segmentation", applies: true, caught_by: ["keywords"] });
});

const faultNamed = ({ faults }, name) => faults.find((fault) => fault.name === name);

/** Sixty notes in fifteen folders. Each has a word of its own in its prose, and another in a code block. */
function codeVault() {
  const numbers = Array.from({ length: 60 }, (_, n) => n);
  const pathOf = (n) => `f${n % 15}/n${n}.md`;
  const notes = scratch(Object.fromEntries(numbers.map((n) => [pathOf(n), `prose${n}\n\n~~~\ncode${n}\n~~~\n`])));
  const recordOf = (n, word) => ({ id: `q${n}`, query: word + n, expected_notes: [pathOf(n)] });
  return { notes, asking: (wordOf) => datasetOf(numbers.map((n) => recordOf(n, wordOf(n)))) };
}

test("short notes in lower case can't be cut or miscased, and few queries make missing notes a matter of luck", () => {
  const dataset = datasetOf([{ id: "q", query: "prose1", expected_notes: ["f1/n1.md"] }]);
  const { stdout } = cli(["audit", "--dataset", dataset, "--notes", codeVault().notes]);
  expect(stdout).toMatch(/cut-bodies +doesn't apply.*case-sensitive +doesn't apply.*another --seed/s);
});

test("queries with capitals show a case-sensitive engine on notes that have none", async () => {
  const { notes, asking } = codeVault();
  const audit = await auditDataset({ notes, dataset: asking(() => "PROSE") });
  expect(faultNamed(audit, "case-sensitive").verdict).toBe("regressed");
});

test("lost code blocks are caught by queries for code, and a lost folder by queries for its notes", async () => {
  const { notes, asking } = codeVault();
  const ofProse = await auditDataset({ notes, dataset: asking(() => "prose") });
  expect(faultNamed(ofProse, "no-code-blocks").verdict).toBe("passed");
  expect(faultNamed(ofProse, "missing-folder").verdict).toBe("regressed");
  const ofCode = await auditDataset({ notes, dataset: asking(() => "code") });
  expect(faultNamed(ofCode, "no-code-blocks").verdict).toBe("regressed");
});

test("a fault that the gate would only doubt is a blind spot", async () => {
  const { notes, asking } = codeVault();
  const set = { notes, dataset: asking((n) => (n < 4 ? "code" : "prose")) };
  const audit = await auditDataset(set);
  expect(faultNamed(audit, "no-code-blocks")).toMatchObject({ verdict: "inconclusive", caught_by: [] });
  expect(audit.blind_spots).toContain("no-code-blocks");

  const withoutCode = () => (request) =>
    request.query.startsWith("code") ? [] : [request.query.replace("prose", "n")];
  const { comparison } = await scoreSearch({ ...set, baseline: await scoreSearch(set), system: withoutCode });
  expect(comparison.verdict).toBe("inconclusive");
});

test("a dataset of all kinds is never told to add kinds, even those that its notes gave none of", async () => {
  const made = await queriesOf({ "Kiln.md": "Hot. ".repeat(50), "Clay.md": "Wet.\n" }, { kinds: "all" });
  const { blind_spots, faults } = await auditDataset(made);
  expect(blind_spots).toContain("cut-bodies");
  expect(faults.filter(({ remedy }) => remedy !== null)).toEqual([]);
});

test("the advice for a dataset with sentences keeps them, and works as it is given", async () => {
  const { dataset, copy } = await sentencesOf(EXAMPLE_VAULT);
  const audit = await auditDataset({ dataset, notes: copy });
  expect([audit.kinds.sentence.purpose, audit.natural_kind_to_add]).toEqual(["natural", null]);
  const { remedy } = faultNamed(audit, "case-sensitive");
  expect(remedy).toBe("--kinds alias,anchor,keywords,typo,sentence --out-notes <dir>");
  const flags = remedy.split(" ").map((word) => (word === "<dir>" ? copy : word));
  expect(cli(["generate-queries", "--notes", EXAMPLE_VAULT, "--out", dataset, ...flags]).status).toBe(0);
  expect((await auditDataset({ dataset, notes: copy })).blind_spots).not.toContain("case-sensitive");
});

test("a dataset of lookup queries is told how to get natural ones", async () => {
  const { dataset, notes } = await queriesOf({ "Kiln.md": "Hot.\n", "Clay.md": "Wet.\n" });
  const { stdout } = cli(["audit", "--dataset", dataset, "--notes", notes]);
  expect(stdout).toMatch(/purpose +lookup.*add sentence queries, which need --out-notes/s);
});

test("queries for source code are audited with the engine that search uses, and get no options meant for notes", async () => {
  const source = scratch({ "a.py": "def fireKiln(): pass\n", "b.py": "def wedgeClay(): pass\n" });
  const dataset = datasetOf([{ id: "q", query: "fire kiln", expected_notes: ["a.py"] }]);
  const { kinds, faults, blind_spots } = await auditDataset({ dataset, source });
  expect([kinds.other.score, blind_spots.length > 0]).toEqual([1, true]);
  expect(faults.filter(({ remedy }) => remedy !== null)).toEqual([]);
});

test("the audit's figures are those of search and compare, on notes that are damaged for real", async () => {
  const random = seeded(5);
  const words = (count) => Array.from({ length: count }, () => `w${Math.floor(400 * random())}`).join(" ");
  const bodies = Array.from({ length: 80 }, () => words(60));
  const vaultOf = (length) => scratch(Object.fromEntries(bodies.map((body, n) => [`n${n}.md`, body.slice(0, length)])));
  const records = bodies.map((body, n) => {
    const start = Math.floor(random() * 58);
    const query = body
      .split(" ")
      .slice(start, start + 2)
      .join(" ");
    return { id: `q${n}`, query, expected_notes: [`n${n}.md`], ignore_notes: [`n${(n + 1) % 80}.md`] };
  });
  const [dataset, notes] = [datasetOf(records), vaultOf(Infinity)];
  const baseline = await scoreSearch({ dataset, notes });
  const { comparison } = await scoreSearch({ dataset, notes: vaultOf(200), baseline });
  const audit = await auditDataset({ dataset, notes });
  expect(audit.kinds.other.score).toBeCloseTo(baseline.metrics["ndcg@10"].mean, 12);
  expect(comparison.overall.change.mean).toBeLessThan(0);
  expect(faultNamed(audit, "cut-bodies")).toMatchObject({
    verdict: comparison.verdict,
    changes: { other: comparison.overall.change.mean },
  });
});

test("workers give the same audit as one thread, and progress counts every engine's queries", async () => {
  // Enough notes and queries for workers to start. Only every fourth query is answered by the start of its note.
  const [count, places] = [1600, ["a", "b", "c", "d"]];
  const numbers = Array.from({ length: count }, (_, n) => n);
  const bodyOf = (n) => places.map((place) => `${place}${n}`).join(` ${"filler ".repeat(30)}`);
  const notes = scratch(Object.fromEntries(numbers.map((n) => [`n${n}.md`, bodyOf(n)])));
  const dataset = datasetOf(
    numbers.flatMap((n) => places.map((place) => ({ id: place + n, query: place + n, expected_notes: [`n${n}.md`] }))),
  );
  const progress = [];
  const audit = await auditDataset({ dataset, notes, jobs: 2, onProgress: (step) => progress.push(step) });
  expect(audit.kinds.other.score).toBe(1);
  expect(faultNamed(audit, "cut-bodies").changes.other).toBeCloseTo(-0.75, 12);
  const total = count * places.length * (1 + audit.faults.filter(({ applies }) => applies).length);
  expect(progress.at(-1)).toMatchObject({ done: total, total });
  const alone = cli(["audit", "--dataset", dataset, "--notes", notes, "--jobs", 1, "--json"]);
  expect(JSON.parse(alone.stdout)).toEqual(audit);
});
