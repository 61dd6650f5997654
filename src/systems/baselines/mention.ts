import type { SearchDocument } from "../../corpus/corpus.ts";
import type { Dialect } from "../../notes/dialects/dialect.ts";
import { LinkResolver } from "../../notes/resolver.ts";
import type { LinkRequest, NoteResult } from "../system.ts";
import type { SearchEngine } from "./bm25.ts";

/** Searches for the anchor, then fills up with what its context finds. */
export function searchAnchor(search: SearchEngine, { anchor, context, k }: LinkRequest): NoteResult[] {
  const direct = search(anchor, k);
  return [...new Set([...direct, ...(direct.length < k ? search(context, k) : [])].map(({ note }) => note))];
}

/** Suggests the note that the anchor names by path, title or alias, and searches only where it names none. */
export function buildMention(
  documents: readonly SearchDocument[],
  dialect: Dialect,
  search: SearchEngine,
): (request: LinkRequest) => NoteResult[] {
  const resolver = new LinkResolver(documents, [], dialect);
  return (request) => {
    const named = resolver.resolve({ syntax: "wiki", target: request.anchor, vault: undefined }, request.source_note);
    return named.kind === "note" && named.path !== request.source_note ? [named.path] : searchAnchor(search, request);
  };
}
