import type { WikilinkParts } from "./wikilink.ts";

/** What a link is there for. Only one in `prose` can be replaced by its text without changing what the note says. */
export type LinkRole = "prose" | "embed" | "tag" | "property" | "macro" | "nested" | "definition";

/** Where a Markdown link leads. */
export interface Destination extends Pick<WikilinkParts, "target" | "section"> {
  /** The dialect's own way to find the target, where the link asks for one: a template's `ref`, say. */
  lookup?: string;
}

export interface Link extends WikilinkParts, Destination {
  syntax: "wiki" | "markdown";
  role: LinkRole;
  start: number;
  end: number;
}

/** `address#section` */
export function splitAddress(written: string): Destination {
  const hash = written.indexOf("#");
  if (hash < 0) return { target: written, section: undefined };
  return { target: written.slice(0, hash), section: written.slice(hash + 1) };
}
