import { posix } from "node:path";
import { decodePercent } from "../../names.ts";

const ENTRY = /^[ \t]*(?:[-*+] +)?\[([^[\]\r\n]+)\]\((?:<([^<>\r\n]+)>|([^()\s#]+))[^()\r\n]*\)/gm;

/** The pages that a book's `SUMMARY.md` lists, each with its title there. `folder` is where their paths start. */
export function listChapters(summary: string, folder: string): [page: string, title: string][] {
  return [...summary.matchAll(ENTRY)].map(([, title, inAngles, bare]) => [
    posix.join(folder, decodePercent(inAngles ?? (bare as string))),
    (title as string).replace(/`|\*\*|\\(?=\W)/g, "").trim(),
  ]);
}
