import { sha1 } from "../io/hash.ts";
import { pickById } from "../io/random.ts";
import { fillTemplate, trimColons } from "../text/templates.ts";
import type { Candidate, KindSettings } from "./kind.ts";

/** A subject as a question, or alone as people type it into a search box. */
export function wordQuery(
  { id, subject }: Pick<Candidate, "id" | "subject">,
  template: string,
  { wording }: KindSettings,
): Pick<Candidate, "query" | "wordingTag"> {
  // The id itself has picked the template, so another hash picks the wording, and every template is met as often.
  const chosen = wording === "mixed" ? pickById(sha1(id), ["question", "bare"]) : wording;
  const query = chosen === "bare" ? trimColons(subject) : fillTemplate(template, subject);
  return wording === "mixed" ? { query, wordingTag: `wording-${chosen}` } : { query };
}
