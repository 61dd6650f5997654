import { cpSync, renameSync } from "node:fs";
import { join } from "node:path";
import { compareResults, GigamindError, scoreLinks, scoreSearch } from "gigamind-eval";
import { expect, test } from "vitest";
import { cli, read } from "../support/cli.ts";
import { scratch, writeFiles } from "../support/scratch.ts";
import { datasetOf, linksOf } from "../support/vaults.ts";

const pathsOf = (prefix, length) => Array.from({ length }, (_, n) => `${prefix}${n}.md`);
const filesOf = (paths) => Object.fromEntries(paths.map((path) => [path, `About ${path}.\n`]));
const askFor = (paths) => datasetOf(paths.map((path) => ({ id: path, query: path, expected_notes: [path] })));
const OLD = pathsOf("old", 60);

/** The baseline finds each old note first. Then `added` are written, and the candidate returns what `rank` says. */
async function afterAdding(added, rank, { asked = [], ...options } = {}) {
  const notes = scratch(filesOf([...OLD, "unasked.md"]));
  const first = () => (request) => [request.query];
  const baseline = await scoreSearch({ notes, dataset: askFor(OLD), system: first, ...options });
  writeFiles(notes, filesOf(added));
  const system = () => (request) => rank(request.query);
  const candidate = await scoreSearch({ notes, dataset: askFor([...OLD, ...asked]), system, baseline, ...options });
  return { ...candidate.comparison, baseline, candidate };
}

test.each([{}, { sample: 20 }])(
  "new notes above many answers are a doubt and no regression, with %j",
  async (options) => {
    const { verdict, losses, doubts } = await afterAdding(["new.md"], (answer) => ["new.md", answer], options);
    expect({ verdict, losses }).toEqual({ verdict: "inconclusive", losses: 0 });
    expect(doubts).toEqual([expect.stringMatching(/new since the baseline.* (60|20) queries.* 0\.369 of ndcg@10/)]);
  },
);

test("above a few answers they are only mentioned", async () => {
  const rank = (answer) => (answer === "old1.md" ? ["new.md", answer] : [answer]);
  const { verdict, notices, overall } = await afterAdding(["new.md"], rank);
  expect([verdict, overall.change.mean, notices]).toEqual(["passed", 0, [expect.stringContaining("in 1 query")]]);
});

test.each([
  ["an old note has passed the answer too", (answer) => ["new.md", "unasked.md", answer]],
  ["what has passed it is no note", (answer) => ["nothing.md", answer]],
  ["only new notes come back", () => ["new.md"]],
])("it is still a regression when %s", async (_, rank) => {
  const notices = [expect.stringContaining("The files have changed too")];
  expect(await afterAdding(["new.md"], rank)).toMatchObject({ verdict: "regressed", losses: OLD.length, notices });
});

test("an answer that is lost is not excused by another that new notes have passed", async () => {
  const notes = scratch(filesOf([...OLD, "second.md"]));
  const dataset = datasetOf(OLD.map((id) => ({ id, query: id, expected_notes: [id, "second.md"] })));
  const baseline = await scoreSearch({ notes, dataset, system: () => (request) => [request.id, "second.md"] });
  writeFiles(notes, filesOf(["new.md"]));
  const system = () => (request) => ["new.md", request.id];
  expect((await scoreSearch({ notes, dataset, system, baseline })).comparison.losses).toBe(OLD.length);
});

test("nor are wrong passages", async () => {
  const notes = scratch(filesOf(OLD));
  const spanOf = (note_path) => ({ note_path, start: 0, end: 5 });
  const dataset = datasetOf(OLD.map((id) => ({ id, query: id, expected_notes: [id], expected_spans: [spanOf(id)] })));
  const giving = (above, start) => () => (request) => [...above, { note: request.id, start, end: start + 5 }];
  const baseline = await scoreSearch({ notes, dataset, system: giving([], 0) });
  writeFiles(notes, filesOf(["new.md"]));
  const options = { notes, dataset, baseline, system: giving(["new.md"], 6), metric: "passage_recall" };
  expect((await scoreSearch(options)).comparison.verdict).toBe("regressed");
});

test("a new note doesn't let a whole run pair with a sample", async () => {
  const [notes, dataset] = [scratch(filesOf(OLD)), askFor(OLD)];
  const baseline = await scoreSearch({ notes, dataset, sample: 3 });
  writeFiles(notes, filesOf(["new.md"]));
  await expect(scoreSearch({ notes, dataset, baseline })).rejects.toThrow(/Only 3 of 60.*pass --sample/s);
});

test("a baseline that doesn't say which notes it had excuses nothing", async () => {
  const { baseline, candidate } = await afterAdding(["new.md"], (answer) => ["new.md", answer]);
  expect(compareResults({ ...baseline, path_hashes: undefined }, candidate).verdict).toBe("regressed");
});

test("notes that have left the dataset are named, and those that have only lost their query are not", async () => {
  const system = () => (request) => [request.query];
  const baseline = await scoreSearch({ notes: scratch(filesOf(OLD)), dataset: askFor(OLD), system });
  const [notes, dataset] = [scratch(filesOf(OLD.slice(2))), askFor(OLD.slice(3))];
  const { verdict, notices } = (await scoreSearch({ notes, dataset, system, baseline })).comparison;
  expect([verdict, notices]).toEqual([
    "passed",
    [expect.stringContaining("2 notes of the baseline (old0.md, old1.md)")],
  ]);
});

test("a system that has indexed the notes and their copy is a doubt, since either hides the loss of the other", async () => {
  const { verdict, doubts } = await afterAdding([], (answer) => [`eval/notes/${answer}`, answer]);
  expect([verdict, doubts]).toEqual(["inconclusive", [expect.stringContaining("indexed a copy")]]);
});

test("in a source folder, new docs are excused as new code is, and old docs are not", async () => {
  const paths = OLD.map((path) => path.replace(".md", ".py"));
  const [source, dataset] = [scratch(filesOf([...paths, "README.md"])), askFor(paths)];
  const rankingFirst = (first) => () => (request) => [...first, request.query];
  const baseline = await scoreSearch({ source, dataset, system: rankingFirst([]) });
  writeFiles(source, filesOf(["guide.md"]));
  const verdictWith = async (first) =>
    (await scoreSearch({ source, dataset, baseline, system: rankingFirst([first]) })).comparison.verdict;
  expect([await verdictWith("guide.md"), await verdictWith("README.md")]).toEqual(["inconclusive", "regressed"]);
  renameSync(join(source, "README.md"), join(source, "intro.md"));
  expect(await verdictWith("intro.md")).toBe("regressed");
});

test("a renamed folder that no result holds is a doubt, although its queries pair with nothing", async () => {
  const score = (folder, isLost, baseline) => {
    const paths = [...OLD, ...pathsOf(folder, 10)];
    const answer = ({ query }) => (isLost && query.startsWith(folder) ? [] : [query]);
    return scoreSearch({ notes: scratch(filesOf(paths)), dataset: askFor(paths), system: () => answer, baseline });
  };
  const baseline = await score("kilns/", false);
  expect((await score("ovens/", false, baseline)).comparison.doubts).toEqual([]);
  expect((await score("ovens/", true, baseline)).comparison.doubts).toEqual([expect.stringContaining("ovens/")]);
  const neverIndexed = await score("kilns/", true);
  expect((await score("ovens/", true, neverIndexed)).comparison.doubts).toEqual([]);
});

test("a link that is lost with its target's alias fails, and the changed dataset is mentioned", async () => {
  const score = async (front, baseline) => {
    const sources = Object.fromEntries(OLD.map((path) => [path, "Load the [[Kiln|muffle]] today."]));
    const { dataset, copy } = await linksOf({ ...sources, "Kiln.md": `${front}Hot.` });
    return scoreLinks({ dataset, notes: copy, baseline });
  };
  const { notices } = (await score("", await score("---\nalias: muffle\n---\n"))).comparison;
  expect(notices).toEqual([expect.stringContaining("The dataset has changed too")]);
});

test("a note that was moved is not new", async () => {
  const notes = scratch(filesOf(OLD));
  const baseline = await scoreSearch({ notes, dataset: askFor(OLD), system: () => (request) => [request.id] });
  writeFiles(notes, filesOf(["moved.md"]));
  const answerOf = (id) => (id === OLD[0] ? "moved.md" : id);
  const dataset = datasetOf(OLD.map((id) => ({ id, query: id, expected_notes: [answerOf(id)] })));
  const system = () => (request) => ["moved.md", answerOf(request.id)];
  expect((await scoreSearch({ notes, dataset, system, baseline })).comparison.verdict).toBe("regressed");
});

test("new queries may outnumber the baseline's, but only where there are other notes too", async () => {
  const added = pathsOf("new", 100);
  const grown = await afterAdding(added, (answer) => [answer], { asked: added });
  expect(grown).toMatchObject({ verdict: "passed", pairs: 60, unpaired: { baseline: 0, candidate: 100 } });

  const notes = scratch(filesOf([...OLD, ...added]));
  const baseline = await scoreSearch({ notes, dataset: askFor(OLD) });
  const other = scoreSearch({ notes, dataset: askFor([...OLD, ...added]), baseline });
  await expect(other).rejects.toThrow("Only 60 of 160 items could be paired");
  await expect(other).rejects.toBeInstanceOf(GigamindError);
});

test("a run that has outgrown its baseline exits 2, and leaves the result that renews it", () => {
  const [notes, cwd] = [scratch(filesOf([...OLD, "other.md"])), scratch()];
  const search = (dataset, ...flags) => cli(["search", "--notes", notes, "--dataset", dataset, ...flags], { cwd });
  search(askFor(OLD), "--out", "baseline");
  const gate = () => search(askFor(["other.md"]), "--baseline", "baseline", "--out", "report");
  const { status, stderr } = gate();
  expect(status).toBe(2);
  expect(stderr).toContain(`copy ${join("report", "result.json")} over ${join("baseline", "result.json")}`);
  expect(read(cwd, "report/summary.md")).toMatch(/comparison with .* was skipped/);

  cpSync(join(cwd, "report/result.json"), join(cwd, "baseline/result.json"));
  expect(gate().status).toBe(0);
});

test("a sample that has outgrown its baseline is to be renewed without it, since it was drawn from it", () => {
  const [notes, cwd] = [scratch(filesOf(OLD)), scratch()];
  const search = (dataset, ...flags) =>
    cli(["search", "--notes", notes, "--dataset", dataset, "--sample", "20", ...flags], { cwd });
  search(askFor(OLD), "--out", "baseline");
  const reworded = datasetOf(OLD.map((path) => ({ id: path, query: `about ${path}`, expected_notes: [path] })));
  const { status, stderr } = search(reworded, "--baseline", "baseline", "--out", "report");
  expect([status, stderr]).toEqual([2, expect.stringContaining("renew the baseline: score with --out and without")]);
});
