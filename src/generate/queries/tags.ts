import type { NoteFacts } from "../../notes/facts.ts";
import { nameOfNote } from "../../notes/names.ts";
import type { Vault } from "../../notes/vault.ts";
import { isDate } from "./date-title.ts";
import { isIdTitle } from "./id-title.ts";
import type { QueryTag } from "./options.ts";

/** The tags that every query of a note gets. */
export function tagsOfNote(note: NoteFacts, vault: Vault): QueryTag[] {
  const tags: QueryTag[] = note.isBlank ? ["empty-note"] : [];
  const mayBeDatedName = /\d{4}/.test(note.path);
  if (isDate(note.title) || (mayBeDatedName && isDate(nameOfNote(note.path, vault.dialect)))) tags.push("date-title");
  if (isIdTitle(note)) tags.push("id-title");
  return tags;
}
