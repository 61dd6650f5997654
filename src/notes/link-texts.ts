// The links whose text could be a query. A whole vault's are held at once, so each note's are kept in one string,
// which takes a third of the memory that objects would.
import type { LinkTarget } from "./dialects/dialect.ts";
import type { Link } from "./markdown/link.ts";
import { isWebLink } from "./resolver.ts";

const MAX_LENGTH = 60;
const ANY_WEB_ADDRESS = "https://";

export interface LinkText extends LinkTarget {
  label: string | undefined;
  /** Whether it stands in prose and leads to a whole note, so that its text can be taken for a name of that note. */
  namesTarget: boolean;
}

type Packed = [isWiki: 0 | 1, namesTarget: 0 | 1, target: string, ...labelVaultAndLookup: (string | null)[]];

export function packLinkTexts(links: readonly Link[], ownUrl: string | undefined): string {
  const packed = links.filter(hasShortText).map((link) => {
    const { syntax, role, section, label, vault, lookup } = link;
    // Where on the web a link leads doesn't matter, and addresses would be half of all that is kept.
    const isWeb = label !== undefined && isWebLink(link, ownUrl);
    const namesTarget = role === "prose" && section === undefined;
    const optional = [label ?? null, vault ?? null, lookup ?? null];
    while (optional.at(-1) === null) optional.pop();
    const fields: Packed = [
      syntax === "wiki" ? 1 : 0,
      namesTarget ? 1 : 0,
      isWeb ? ANY_WEB_ADDRESS : link.target,
      ...optional,
    ];
    return JSON.stringify(fields);
  });
  return packed.join();
}

export function unpackLinkTexts(packed: string): LinkText[] {
  return (JSON.parse(`[${packed}]`) as Packed[]).map(([isWiki, namesTarget, target, label, vault, lookup]) => ({
    syntax: isWiki ? "wiki" : "markdown",
    target,
    label: label ?? undefined,
    vault: vault ?? undefined,
    lookup: lookup ?? undefined,
    namesTarget: namesTarget === 1,
  }));
}

function hasShortText({ role, label, target }: Link): boolean {
  return role !== "embed" && role !== "definition" && (label ?? target).length <= MAX_LENGTH;
}
