import type { Dialect } from "../notes/dialects/dialect.ts";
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
    note.aliases
      .filter(
        (name) => !isOldAddress(name, context.vault.dialect) && !holdsPlaceholder(name) && splitRuns(name).length > 0,
      )
      .filter((name) => nameKey(name) !== nameKey(note.title) && !context.topics().namesAnother(name, note))
      .map((name) => bareQuery(alias, note, name, context)),
};

/** Such an alias is kept for a redirect, and nobody searches for it. */
function isOldAddress(name: string, { redirectsAliases }: Dialect): boolean {
  return name.includes("/") || (!!redirectsAliases && !name.includes(" "));
}
