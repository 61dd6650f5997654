import { posix } from "node:path";
import { fold } from "../../text/fold.ts";
import { enclosed } from "../markdown/markup.ts";
import { decodePercent } from "../names.ts";
import { pathBelow } from "../project/layout.ts";
import { basePathOf, type Project, type ProjectFolder } from "../project/project.ts";
import { type Dialect, SITE } from "./dialect.ts";
import { listChapters } from "./markup/summary.ts";

/** `{{#include file.rs}}` and the like. */
const directive = enclosed(/\{\{ ?#/, /\}\}/);

export const mdbook: Dialect<"mdbook"> = {
  ...SITE,
  name: "mdbook",
  markers: ["book.toml"],
  readProject,
  markup: [directive],
};

function readProject({ marker, readSettings, readText, notes }: ProjectFolder): Project {
  const settings = readSettings(marker);
  const folder = settings.folder("book", "src") ?? "src";
  const summary = posix.join(folder, "SUMMARY.md");
  const titles = listChapters(readText(summary), folder);
  // A book has only the chapters that its summary links. One that links few may have a program add the others.
  const mentions = fold(decodePercent(readText(summary)));
  const isUnlisted = (path: string): boolean =>
    titles.length * 2 > notes.paths.length && !mentions.includes(fold(pathBelow(folder, path) ?? ""));
  return {
    contents: [{ folder, address: "" }],
    basePath: basePathOf(settings.text("output", "html", "site-url")),
    name: settings.text("book", "title"),
    titles,
    output: [settings.folder("build", "build-dir") ?? "book"],
    isUnpublished: (path) => path === summary || isUnlisted(path),
  };
}
