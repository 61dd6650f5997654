import { memoize } from "../../io/collections.ts";
import { dendron } from "./dendron.ts";
import type { Dialect } from "./dialect.ts";
import { docusaurus } from "./docusaurus.ts";
import { gitbook } from "./gitbook.ts";
import { hugo } from "./hugo.ts";
import { jekyll } from "./jekyll.ts";
import { logseq } from "./logseq.ts";
import { mdbook } from "./mdbook.ts";
import { mdx } from "./mdx.ts";
import { mkdocs } from "./mkdocs.ts";
import { notion } from "./notion.ts";
import { obsidian } from "./obsidian.ts";
import { roam } from "./roam.ts";
import { starlight } from "./starlight.ts";
import { vitepress } from "./vitepress.ts";
import { wiki } from "./wiki.ts";

/** Where one folder has the markers of several, the first wins: note apps, then sites, and the vaguest markers last. */
const LISTED = [
  logseq,
  dendron,
  obsidian,
  mkdocs,
  mdbook,
  vitepress,
  docusaurus,
  starlight,
  hugo,
  gitbook,
  wiki,
  jekyll,
  mdx,
  notion,
  roam,
] as const;

export type DialectName = (typeof LISTED)[number]["name"];

export const DIALECTS: readonly Dialect<DialectName>[] = LISTED;

export const DIALECT_NAMES: readonly DialectName[] = DIALECTS.map(({ name }) => name);

/** For a folder that shows no tool. */
export const DEFAULT_DIALECT: Dialect<DialectName> = obsidian;

const WITH_EXTENSION = DIALECTS.filter(({ extension }) => extension);

export function dialectNamed(name: DialectName): Dialect<DialectName> {
  return DIALECTS.find((dialect) => dialect.name === name) as Dialect<DialectName>;
}

/** The dialect in which one note is parsed: the vault's, with the syntax that the file's extension adds. */
export function dialectOfNote(path: string, dialect: Dialect): Dialect {
  const added = WITH_EXTENSION.find(({ extension = "" }) => path.slice(-extension.length).toLowerCase() === extension);
  return added ? withSyntaxOf(added)(dialect) : dialect;
}

/** Each combination is one object, since a parser is built for each. */
const withSyntaxOf = memoize((added: Dialect) =>
  memoize(
    (dialect: Dialect): Dialect => ({
      ...dialect,
      indentsProse: dialect.indentsProse || added.indentsProse,
      markup: [...new Set([...(dialect.markup ?? []), ...(added.markup ?? [])])],
      blockRules: [...new Set([...(dialect.blockRules ?? []), ...(added.blockRules ?? [])])],
    }),
  ),
);
