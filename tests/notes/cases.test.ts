import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { ROOT, read } from "../support/cli.ts";
import { linksOf, queriesOf } from "../support/vaults.ts";

const cases = ["note", "site"].flatMap((name) => JSON.parse(read(ROOT, `tests/fixtures/${name}-cases.json`)));
const EVERY_TOPIC = { includeHeaders: true, maxPerNote: 1000, minHeadingLength: 1, sharedTopics: "keep" };

test.each(cases.filter(({ titles, headings }) => titles || headings))(
  "topics: $name",
  async ({ files, titles = {}, headings = {} }) => {
    const { records } = await queriesOf(files, EVERY_TOPIC);
    const topics = (note, kind) =>
      records.filter((r) => r.expected_notes[0] === note && r.kind === kind).map((r) => r.topic);
    for (const [note, title] of Object.entries(titles)) expect(topics(note, "title")).toEqual([title]);
    for (const [note, texts] of Object.entries(headings)) expect(topics(note, "heading")).toEqual(texts);
    for (const span of records.flatMap((r) => r.expected_spans ?? []))
      expect(files[span.note_path].slice(span.start, span.end)).toBe(span.text);
  },
);

test.each(cases.filter(({ neverInQueries, neverAsWords }) => neverInQueries || neverAsWords))(
  "words: $name",
  async ({ files, neverInQueries = [], neverAsWords = [] }) => {
    const { texts } = await queriesOf(files, { kinds: "all" });
    expect(neverInQueries.filter((part) => texts.some((text) => text.includes(part)))).toEqual([]);
    expect(neverAsWords.filter((word) => texts.some((text) => text.split(" ").includes(word)))).toEqual([]);
  },
);

test.each(cases.filter(({ links }) => links))(
  "links: $name",
  async ({ files, links, linkTypes = "wiki", masked: texts = {} }) => {
    const { records, masked } = await linksOf(files, { linkTypes: linkTypes.split(",") });
    expect(
      records.map((r) => ({
        source_note: r.source_note,
        anchor: r.anchor,
        target: r.expected_links[0],
        note: r.expected_notes[0] ?? null,
      })),
    ).toEqual(links);
    for (const [place, { id, source_note, anchor, anchor_range }] of records.entries()) {
      const index = records.slice(0, place).filter((r) => r.source_note === source_note && r.anchor === anchor).length;
      expect(masked(source_note).slice(anchor_range.start, anchor_range.end)).toBe(anchor);
      expect(id).toBe(
        `l-${createHash("sha1").update(`${source_note}|${anchor}|42|${index}`.normalize("NFC")).digest("hex")}`,
      );
    }
    for (const [note, text] of Object.entries(texts)) expect(masked(note)).toBe(text);
  },
);
