import type { WikilinkParts } from "../markdown/wikilink.ts";
import { splitLabelFirst, splitSection } from "../markdown/wikilink.ts";
import type { Dialect } from "./dialect.ts";

/** A workspace may hold several vaults, and a link into another one names it. */
const VAULT_PREFIX = /^dendron:\/\/([^/]*)\//;

export const dendron: Dialect<"dendron"> = {
  name: "dendron",
  markers: ["dendron.yml", "root.schema.yml"],
  splitWikilink(inside): WikilinkParts {
    const { destination, label } = splitLabelFirst(inside);
    const prefix = VAULT_PREFIX.exec(destination);
    const { target, section } = splitSection(destination.slice(prefix?.[0].length));
    return { target, section, label, vault: prefix?.[1] };
  },
  findTarget({ vault, target }, notes): string | undefined {
    if (vault === undefined) return undefined;
    // A self-contained vault keeps its notes in a folder of that name.
    return notes.endingWith(`${vault}/${target}`)[0] ?? notes.endingWith(`${vault}/notes/${target}`)[0];
  },
};
