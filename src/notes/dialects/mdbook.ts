import { posix } from "node:path";
import { fileNameOf, folderOf } from "../../io/paths.ts";
import { enclosed } from "../markdown/markup.ts";
import { basePathOf, type Project, type ProjectFolder } from "../project/project.ts";
import { type Dialect, type LinkTarget, SITE, type TargetSearch } from "./dialect.ts";
import { listChapters } from "./markup/summary.ts";

/** `{{#include file.rs}}` and the like. */
const directive = enclosed(/\{\{ ?#/, /\}\}/);

export const mdbook: Dialect<"mdbook"> = {
  ...SITE,
  name: "mdbook",
  markers: ["book.toml"],
  readProject,
  markup: [directive],
  findTarget,
};

/** A `README.md` is published as `index.html`, so a link that works names it `index.md`. */
function findTarget({ target }: LinkTarget, { site, source }: TargetSearch): string | undefined {
  if (fileNameOf(target) !== "index.md") return undefined;
  const folder = target.startsWith("/") ? folderOf(target) : `./${folderOf(target)}`;
  return site.findFile(`${folder}/index.md`, source) ?? site.findFile(`${folder}/README.md`, source);
}

function readProject({ marker, readSettings, readText }: ProjectFolder): Project {
  const settings = readSettings(marker);
  const folder = settings.folder("book", "src") ?? "src";
  const summary = posix.join(folder, "SUMMARY.md");
  return {
    contents: [{ folder, address: "" }],
    basePath: basePathOf(settings.text("output", "html", "site-url")),
    name: settings.text("book", "title"),
    titles: listChapters(readText(summary), folder),
    output: [settings.folder("build", "build-dir") ?? "book"],
    isUnpublished: (path) => path === summary,
  };
}
