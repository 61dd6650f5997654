// What a note is called. Front matter always wins; the vault's rule decides between the opening heading and the name.
import { fileNameOf, folderOf } from "../io/paths.ts";
import type { Dialect } from "./dialects/dialect.ts";
import {
  endsInExportId,
  isIndexNote,
  isPlaceholder,
  nameInWords,
  nameOfIndexedFolder,
  nameOfNote,
  stripExportId,
} from "./names.ts";
import { joinPaths, type Layout } from "./project/layout.ts";

/** `index-heading` takes the heading only where the name says nothing: in a README or index, or after an export's id. */
export const TITLE_RULES = ["heading", "index-heading", "name"] as const;

export type TitleRule = (typeof TITLE_RULES)[number];

/** Fewer notes than this that open with a heading could be chance. */
const MIN_NOTES_TO_TELL = 10;

/** What a note's own text offers as its title. */
export interface TitleOffers {
  path: string;
  /** In its front matter or properties. */
  stated: string | undefined;
  /** The text of the level 1 heading that opens it. */
  heading: string | undefined;
}

export interface Title {
  title: string;
  /** `none` is for a front page that has nothing but the name `index`. */
  titleSource: "front-matter" | "heading" | "navigation" | "name" | "none";
}

/** Whether a folder that shows no tool is written as a site is, with each page's title as its first heading. */
export function isHeadedFolder(headedCount: number, noteCount: number): boolean {
  return noteCount >= MIN_NOTES_TO_TELL && headedCount * 2 > noteCount;
}

export function ruleForUnmarked(isHeaded: boolean): TitleRule {
  return isHeaded ? "heading" : "index-heading";
}

export function chooseTitle(
  { path, stated, heading }: TitleOffers,
  rule: TitleRule,
  { dialect, layout }: { dialect: Dialect; layout: Layout },
): Title {
  if (stated !== undefined) return { title: stated, titleSource: "front-matter" };
  const name = nameOfNote(path, dialect);
  const takesHeading = rule === "index-heading" ? isIndexNote(path) || endsInExportId(name) : rule === "heading";
  if (!takesHeading) return { title: name, titleSource: "name" };
  if (heading && heading !== layout.banner && !isPlaceholder(heading))
    return { title: heading, titleSource: "heading" };

  const fromTop = joinPaths(layout.notes, path);
  const isFrontPage = isIndexNote(path) && layout.contents.some(({ folder }) => folder === folderOf(fromTop));
  const listed = (isFrontPage ? (layout.name ?? layout.banner) : undefined) ?? layout.titles?.[path];
  if (listed) return { title: listed, titleSource: "navigation" };
  if (isFrontPage && /^_?index\./i.test(fileNameOf(path))) return { title: name, titleSource: "none" };
  const fallback = stripExportId((!isFrontPage && nameOfIndexedFolder(fromTop)) || name);
  return { title: dialect.titleFromName?.(fallback) ?? fallback, titleSource: "name" };
}

/** The title as a query has it. What an author typed as a title stays as it is. */
export function titleInWords({ title, titleSource }: Title): string {
  return titleSource === "name" ? nameInWords(title) : title;
}
