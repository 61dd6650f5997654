// Whether a tool may write. It is called once for every query, on the user's own notes, so any doubt counts against it.
import type { Tool } from "@modelcontextprotocol/client";

const WRITING_VERBS =
  "add append apply archive clear create delete destroy drop edit erase import ingest insert merge modify move overwrite " +
  "patch prune purge put rebuild reindex remove rename replace reset rewrite save send set store sync update upsert wipe write";
const VERBS = WRITING_VERBS.split(" ");
/** These are as often a thing that is searched, as in `search_archive`. */
const ALSO_NOUNS = new Set(["archive", "store", "set"]);

/** Of the verbs, those that a description doesn't use for what is done with the results or the arguments. */
const HARMFUL =
  "append|create|delete|edit|erase|modif(?:y|ie)|move|overwrite|remove|rename|replace|rewrite|save|update|write";
/** Opens a sentence or follows "and", unlike the verbs of "before you edit a note" or "doesn't modify". */
const SAYS_IT_WRITES = new RegExp(
  String.raw`(?:^|[.;:]\s+|\b(?:and|then|also|optionally|may|can|will|it)\s+)(?:${HARMFUL})s?\b`,
  "i",
);
const WRITING_ARGUMENT = /^(?:replace|replacement|new|overwrite|delete|dry)\b/;

/** The lower-case words of a name such as `searchNotes` or `vault.search-notes`. */
export function wordsOf(name: string): string[] {
  return (
    name
      .replace(/(?<=[a-z\d])(?=[A-Z])/g, " ")
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? []
  );
}

/** Why the tool may write, by what its server says or by its name; `undefined` if neither says so. */
export function findSignOfWriting({ name, annotations = {} }: Tool): string | undefined {
  if (annotations.readOnlyHint === false) return "its server says that it is not read-only";
  if (annotations.destructiveHint && !annotations.readOnlyHint) return "its server says that it is destructive";
  const verb = wordsOf(name).find((word, at) => VERBS.includes(word) && (at === 0 || !ALSO_NOUNS.has(word)));
  return verb && `its name has "${verb}"`;
}

/** A weaker sign, which keeps a tool from being chosen unless the user names it. */
export function soundsLikeWriting({ description = "", inputSchema, annotations }: Tool): boolean {
  if (annotations?.readOnlyHint) return false;
  const names = Object.keys(inputSchema.properties ?? {}).map((name) => wordsOf(name).join(" "));
  return SAYS_IT_WRITES.test(description.trim()) || names.some((name) => WRITING_ARGUMENT.test(name));
}
