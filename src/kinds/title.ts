import { fillTemplate, hasPunctuation, topicKey } from "../text/templates.ts";
import type { QueryKind } from "./kind.ts";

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
      const { templates } = localeOf(note);
      const subject = settings.sharedTopics === "keep" ? note.title : topics.distinctTitle(note);
      const query = fillTemplate(hasPunctuation(subject) ? templates.explain : templates.title, subject);
      return [
        { kind: title, id: idOf(note, note.title), topic: note.title, key: topicKey(note.title), subject, query },
      ];
    },
  reportDropped(reason, note, { warnings }): void {
    if (reason !== "ambiguous") return;
    const message = `no title query: another note is called "${note.title}" too, and its path doesn't tell them apart`;
    warnings.push({ code: "shared-title", file: note.path, message });
  },
  titleOfAnswer: ({ topic }) => topic,
};
