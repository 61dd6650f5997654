import { scoreSearch } from "gigamind-eval";
import MiniSearch from "minisearch";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch.ts";
import { datasetOf, seeded } from "../support/vaults.ts";

const random = seeded(3);
/** A few words are common and most are rare, as in real text. None is in over half the notes, which `bm25` would drop. */
const words = (count) => Array.from({ length: count }, () => `w${Math.floor(3000 * random() ** 2)}`).join(" ");
const documents = Array.from({ length: 400 }, (_, n) => ({
  id: `n${1000 + n}.md`,
  title: words(2),
  aliases: random() < 0.2 ? words(2) : "",
  body: words(1 + Math.floor(random() * 30)),
}));
const queries = Array.from({ length: 150 }, () => [...new Set(words(4).split(" "))].join(" "));
const set = {
  notes: scratch(
    Object.fromEntries(
      documents.map(({ id, title, aliases, body }) => [id, `---\ntitle: ${title}\naliases: ${aliases}\n---\n${body}`]),
    ),
  ),
  dataset: datasetOf(queries.map((query, n) => ({ id: `q${n}`, query, expected_notes: ["n1000.md"] }))),
};

test.each([1, 3, 10, 1000])("bm25 gives the first %i of MiniSearch's whole ranking", async (k) => {
  const oracle = new MiniSearch({
    fields: ["title", "aliases", "body"],
    tokenize: (text) => text.match(/\S+/g) ?? [],
    searchOptions: { boost: { title: 2, aliases: 2 } },
  });
  oracle.addAll(documents);
  const { items } = await scoreSearch({ ...set, k });
  expect(items.map(({ results }) => results)).toEqual(
    queries.map((query) =>
      oracle
        .search(query)
        .slice(0, k)
        .map(({ id }) => id),
    ),
  );
});

test("two words with the same hash stay two", async () => {
  const notes = scratch({ "a.md": "costarring", "b.md": "liquid", "c.md": "clay" });
  const dataset = datasetOf([{ id: "q", query: "liquid", expected_notes: ["b.md"] }]);
  expect((await scoreSearch({ notes, dataset })).items[0].results).toEqual(["b.md"]);
});
