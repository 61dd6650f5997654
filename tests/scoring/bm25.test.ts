import { scoreSearch } from "gigamind-eval";
import MiniSearch from "minisearch";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../support/scratch.ts";
import { datasetOf, seeded } from "../support/vaults.ts";

const random = seeded(3);
/** A few words are common and most are rare, as in real text. None is in over half the notes, which `bm25` would drop. */
const words = (count) => Array.from({ length: count }, () => `w${Math.floor(3000 * random() ** 2)}`).join(" ");
const anyOf = (count) => `c${Math.floor(random() * count)}`;
/** Each of the twelve common words is in about a third of the notes, so that a query of eight has thousands of matches. */
const common = (count) => Array.from({ length: count }, () => anyOf(12)).join(" ");

function collection(noteCount, makeNote, makeQuery) {
  const documents = Array.from({ length: noteCount }, (_, n) => ({ id: `n${10_000 + n}.md`, ...makeNote(n) }));
  const queries = Array.from({ length: 150 }, () => [...new Set(makeQuery().split(" "))].join(" "));
  const oracle = new MiniSearch({
    fields: ["title", "aliases", "body"],
    tokenize: (text) => text.match(/\S+/g) ?? [],
    searchOptions: { boost: { title: 2, aliases: 2 } },
  });
  oracle.addAll(documents);
  const files = documents.map(({ id, title, aliases, body }) => [
    id,
    `---\ntitle: ${title}\naliases: ${aliases}\n---\n${body}`,
  ]);
  return {
    notes: scratch(Object.fromEntries(files)),
    queries,
    dataset: datasetOf(queries.map((query, n) => ({ id: `q${n}`, query, expected_notes: ["n10000.md"] }))),
    rankings: queries.map((query) => oracle.search(query).map(({ id }) => id)),
  };
}

const manyMatches = () => ({
  title: words(1),
  aliases: random() < 0.2 ? common(1) : "",
  body: `${common(4)} ${words(3)}`,
});
// Hundreds of notes in a row are alike, and every word is as rare as the others.
const manyTies = (n) => ({
  title: "note",
  aliases: "",
  body: [0, 1, 2, 3].map((step) => `c${((n >> 8) + step) % 12}`).join(" "),
});
/** Among so many other notes, a word can be in thousands, and most blocks of notes have no match. */
const amongOthers = (count, makeNote) => (n) => (n < count ? makeNote(n) : { title: "other", aliases: "", body: "" });

const collections = {
  "few matches": collection(
    400,
    () => ({ title: words(2), aliases: random() < 0.2 ? words(2) : "", body: words(1 + Math.floor(random() * 30)) }),
    () => words(4),
  ),
  "many matches": collection(2000, manyMatches, () => `${common(9)} ${words(2)} ${common(9)}`),
  "many ties": collection(3072, manyTies, () => common(18)),
  "many matches in a large vault": collection(
    11_000,
    amongOthers(2000, manyMatches),
    () => `${common(12)} ${words(2)}`,
  ),
  "many ties in a large vault": collection(11_000, amongOthers(3072, manyTies), () => common(6)),
  // The best notes hold from three to twelve of the common words, and only some hold a rare one.
  "rare words beside many common ones": collection(
    3000,
    (n) => ({ title: "note", aliases: "", body: `${common(n % 97 === 0 ? 30 : n % 9)} r${n % 100} ${words(n % 7)}` }),
    () => `r${Math.floor(random() * 100)} ${common(4 + Math.floor(random() * 30))} ${words(3)}`,
  ),
  // With one word, what a block could score is exactly what its best note does.
  "one common word in a large vault": collection(
    11_000,
    amongOthers(5000, () => ({ title: "note", aliases: "", body: `c0 ${words(1 + Math.floor(random() * 30))}` })),
    () => `c0 ${words(1)}`,
  ),
};

test.each(Object.keys(collections).flatMap((name) => [1, 3, 10, 1000].map((k) => [k, name])))(
  "bm25 gives the first %i of MiniSearch's whole ranking, with %s",
  async (k, name) => {
    const { rankings, notes, dataset } = collections[name];
    const { items } = await scoreSearch({ notes, dataset, k });
    for (const [n, ranking] of rankings.entries()) expect(items[n].results).toEqual(ranking.slice(0, k));
  },
);

test.each([
  [2, 2],
  [1, 0],
])(
  "a large run with %i jobs starts %i workers, ranks the same, and times each query by itself",
  async (jobs, count) => {
    const started = vi.fn();
    process.on("worker", started);
    onTestFinished(() => process.off("worker", started));
    const { notes, queries, rankings } = collections["many matches in a large vault"];
    const records = Array.from({ length: 19_000 }, (_, n) => ({
      id: `q${n}`,
      query: queries[n % queries.length],
      expected_notes: ["n10000.md"],
    }));
    const { items } = await scoreSearch({ notes, dataset: datasetOf(records), k: 3, jobs });
    expect(started).toHaveBeenCalledTimes(count);
    expect(items.map(({ results }) => results)).toEqual(
      records.map((_, n) => rankings[n % queries.length].slice(0, 3)),
    );
    expect(items.every(({ latency_ms }) => latency_ms > 0)).toBe(true);
  },
);

test("two words with the same hash stay two", async () => {
  const notes = scratch({ "a.md": "costarring", "b.md": "liquid", "c.md": "clay" });
  const dataset = datasetOf([{ id: "q", query: "liquid", expected_notes: ["b.md"] }]);
  expect((await scoreSearch({ notes, dataset })).items[0].results).toEqual(["b.md"]);
});
