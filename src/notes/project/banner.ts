import { Tally } from "../../io/collections.ts";
import type { Dialect } from "../dialects/dialect.ts";
import { findOpeningHeading } from "../markdown/opening-heading.ts";
import { readMetadata } from "../metadata/read-metadata.ts";
import { isHeadedFolder } from "../titles.ts";
import type { NoteSample } from "./project.ts";

/** The text of an `<h1>` that opens most pages. It is the project's name, and the title of none of them. */
export function findBanner(notes: NoteSample, dialect: Dialect): string | undefined {
  const texts = [...notes.some()];
  const seen = new Tally();
  for (const text of texts.filter((opening) => opening.includes("<h1"))) {
    const heading = findOpeningHeading(text, readMetadata(text, dialect).bodyStart, dialect);
    if (!heading || !text.startsWith("<h1", heading.start)) continue;
    if (isHeadedFolder(seen.add(heading.text) + 1, texts.length)) return heading.text;
  }
  return undefined;
}
