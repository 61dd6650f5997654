import type { WikilinkParts } from "../markdown/wikilink.ts";
import { splitSection, splitTargetFirst } from "../markdown/wikilink.ts";
import type { Dialect } from "./dialect.ts";

/** Foam and Quartz write their notes this way too. */
export const obsidian: Dialect<"obsidian"> = {
  name: "obsidian",
  markers: [],
  splitWikilink(inside): WikilinkParts {
    const { destination, label } = splitTargetFirst(inside);
    const { target, section } = splitSection(destination);
    return { target, section, label, vault: undefined };
  },
};
