import { holdsPlaceholder } from "../notes/names.ts";
import { splitRuns } from "../text/words.ts";
import { bareQuery, type QueryKind } from "./kind.ts";
import { nameKey } from "./vault/topics.ts";

/** Another name that the author gave the note. */
export const alias: QueryKind<"alias"> = {
  name: "alias",
  purpose: "lookup",
  catches: ["case-sensitive"],
  isBareText: true,
  // An alias that is another note's heading has two answers.
  needs: { headings: true },
  prepare: (context) => (note) =>
    (context.vault.dialect.redirectsAliases ? [] : note.aliases)
      // An alias with a `/` is an old path, kept for redirects.
      .filter((name) => !name.includes("/") && !holdsPlaceholder(name) && splitRuns(name).length > 0)
      .filter((name) => nameKey(name) !== nameKey(note.title) && !context.topics().namesAnother(name, note))
      .map((name) => bareQuery(alias, note, name, context)),
};
