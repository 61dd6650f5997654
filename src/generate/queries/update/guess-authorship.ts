// Without marks, a person's work shows only by comparing the dataset with what is generated today. In doubt a record
// counts as edited: keeping an outdated query costs less than losing somebody's wording.
import { markOf } from "../../../datasets/marks.ts";
import { folderOf } from "../../../io/paths.ts";
import { KINDS } from "../../../kinds/registry.ts";
import { allLineHashes } from "../../../notes/line-hashes.ts";
import { type QueryRecord, spansOf } from "../../../tasks/search/records.ts";
import { toLowerCase } from "../../../text/fold.ts";
import { localesWith } from "../../../text/locales.ts";
import { fillTemplate } from "../../../text/templates.ts";
import { qualifyTopic } from "../../../text/wording.ts";
import { createIdMaker } from "../../ids.ts";
import { QUERY_TAGS, type QuerySettings } from "../options.ts";
import { type Author, type Authorship, authorOfUnedited } from "./authorship.ts";
import type { Lineage } from "./lineage.ts";
import type { Previous } from "./previous.ts";
import { recordedSettingsOf } from "./recorded-options.ts";

const GENERATED_FIELDS = new Set(
  "id query answerable expected_notes expected_spans ignore_notes kind topic language tags reviewed".split(" "),
);

export function guessAuthorship(
  { manifest }: Previous,
  lineage: Lineage,
  fresh: ReadonlyMap<string, QueryRecord>,
  settings: QuerySettings,
): Authorship {
  const recorded = recordedSettingsOf(manifest);
  const makeId = createIdMaker("q", [], settings.seed);
  const locales = localesWith(settings.addedLocale);

  /** Offsets shift with every edit of a note, and paths with every move. */
  function shapeOf(record: QueryRecord, follow: (path: string) => string | undefined): string {
    const expected_spans = record.expected_spans?.map(({ text }) => ({ text }));
    const [expected_notes, ignore_notes] = [record.expected_notes.map(follow), record.ignore_notes?.map(follow)];
    return markOf({ ...record, expected_spans, expected_notes, ignore_notes } as QueryRecord);
  }

  function hasOwnId({ id, topic = "", expected_notes: [note = ""] }: QueryRecord): boolean {
    return id === makeId(manifest?.files[note]?.origin?.path ?? note, topic, 0);
  }

  /** A shared topic is asked with its note's title, or with the end of its folder. */
  function listQualifiers({ tags, expected_notes: [note = ""] }: QueryRecord): string[] {
    if (!tags?.includes("qualified")) return [];
    const folders = folderOf(note).split("/");
    return [manifest?.files[note]?.title ?? "", ...folders.map((_, start) => folders.slice(start).join("/"))];
  }

  function readsAsGenerated(record: QueryRecord): boolean {
    const { query, topic = "", language = "", tags = [], expected_notes } = record;
    const locale = locales.get(language);
    if (!locale) return false;
    const subjects = [topic, ...listQualifiers(record).map((place) => qualifyTopic(topic, place, locale))];
    const templates = Object.values(locale.templates).flat();
    const wordings = subjects.flatMap((subject) => [
      subject,
      ...templates.map((template) => template && fillTemplate(template, subject)),
    ]);
    return (
      Object.keys(record).every((field) => GENERATED_FIELDS.has(field)) &&
      tags.every((tag) => (QUERY_TAGS as readonly string[]).includes(tag)) &&
      expected_notes.length === 1 &&
      spansOf(record).length <= 1 &&
      [toLowerCase(topic), ...wordings].includes(query)
    );
  }

  return {
    of(record): Author {
      const twin = fresh.get(record.id);
      if (!twin && !hasOwnId(record)) return "own";
      const isUnedited =
        twin && twin.topic === record.topic
          ? shapeOf(twin, (path) => path) === shapeOf(record, lineage.follow)
          : hasOwnId(record) && readsAsGenerated(record);
      return isUnedited ? authorOfUnedited(record) : "edited";
    },
    wasGenerated(record): boolean {
      const { sha256, entry } = lineage.notes.get(record.expected_notes[0] as string) ?? {};
      if (!entry || entry.unasked || !recorded?.kinds.includes(record.kind as string)) return false;
      if (KINDS.some(({ name, isPrimary }) => isPrimary && name === record.kind)) return true;
      if (recorded.max_per_note < settings.maxPerNote) return false;
      if (entry.sha256 === sha256) return true;
      // Of a note that has changed, only a few lines are known.
      const lines = spansOf(record).flatMap(({ text = "" }) => [...allLineHashes(text).keys()]);
      return lines.length > 0 && lines.every((line) => entry.lines?.includes(line));
    },
  };
}
