import { fillTemplate, hasPunctuation, topicKey } from "../../../text/templates.ts";
import type { KindDefinition } from "../kind.ts";

export const title: KindDefinition = {
  needs: () => ({}),
  prepare:
    ({ topics, settings, localeOf, idOf }) =>
    (note) => {
      const { templates } = localeOf(note);
      const subject = settings.sharedTopics === "keep" ? note.title : topics.distinctTitle(note);
      const query = fillTemplate(hasPunctuation(subject) ? templates.explain : templates.title, subject);
      return [
        { kind: "title", id: idOf(note, note.title), topic: note.title, key: topicKey(note.title), subject, query },
      ];
    },
};
