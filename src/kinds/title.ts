import { fitTemplate } from "../text/wording.ts";
import type { QueryKind } from "./kind.ts";
import { wordQuery } from "./wording.ts";

/** A question about the note's title. */
export const title: QueryKind<"title"> = {
  name: "title",
  purpose: "lookup",
  catches: ["no-titles", "missing-notes", "missing-folder"],
  isDefault: true,
  isPrimary: true,
  needs: {},
  prepare:
    ({ topics, settings, localeOf, idOf }) =>
    (note) => {
      if (note.titleSource === "none") return [];
      const locale = localeOf(note);
      const { words, key, distinct } = topics().titleOf(note);
      const subject = settings.sharedTopics === "keep" ? words : distinct;
      const id = idOf(note, note.title);
      const { query, wordingTag } = wordQuery(
        { id, subject },
        fitTemplate(locale.templates.title, [words], subject, locale),
        settings,
      );
      return [
        {
          kind: title,
          id,
          topic: note.title,
          key,
          subject,
          isQualified: subject !== words,
          query,
          wordingTag,
        },
      ];
    },
  reportDropped({ path, topic, reason }, { warnings }): void {
    if (reason !== "ambiguous") return;
    const message = `no title query: another note is called "${topic}" too, and its path doesn't tell them apart`;
    warnings.push({ code: "shared-title", file: path, message });
  },
  titleOfAnswer: ({ topic }) => topic,
};
