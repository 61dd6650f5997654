import { posix } from "node:path";
import type { Project, ProjectFolder } from "../project/project.ts";
import { type Dialect, SITE } from "./dialect.ts";
import { emojiCode } from "./markup/common.ts";
import { listChapters } from "./markup/summary.ts";
import { pairOfTemplateTags, templateComment, templateTag, templateValue } from "./markup/templates.ts";

const SUMMARY = "SUMMARY.md";

/** The hosted service, and the older program that lives on as HonKit. */
export const gitbook: Dialect<"gitbook"> = {
  ...SITE,
  name: "gitbook",
  markers: [".gitbook.yaml", ".gitbook.yml", "book.json", ".gitbook"],
  readProject,
  // A book needs no settings, only its first page and its table of contents.
  recognize({ paths, read }): Project | undefined {
    if (!paths.includes("README.md") || !paths.includes(SUMMARY)) return undefined;
    const titles = listChapters(read(SUMMARY), "");
    const isBook = titles.length * 2 >= paths.length - 1;
    return isBook ? { titles, output: ["_book"], isUnpublished: (path) => path === SUMMARY } : undefined;
  },
  // A `content-ref` is drawn as a card, and the link in it has a file's name for its text.
  markup: [pairOfTemplateTags("content-ref"), templateComment, templateTag, templateValue, emojiCode],
};

function readProject({ marker, readSettings, readText, has }: ProjectFolder): Project | undefined {
  const settings = readSettings(marker);
  const folder = settings.folder("root") ?? "";
  const summary = posix.join(folder, settings.text("structure", "summary") ?? SUMMARY);
  // Other programs have a `book.json` too.
  if (marker === "book.json" && !has(summary)) return undefined;
  return {
    contents: [{ folder, address: "" }],
    name: settings.text("title"),
    titles: listChapters(readText(summary), folder),
    output: ["_book"],
    isUnpublished: (path) => path === summary,
  };
}
