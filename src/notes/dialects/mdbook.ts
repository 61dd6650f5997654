import { posix } from "node:path";
import { enclosed } from "../markdown/markup.ts";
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
  // A `README.md` is published as `index.html`, so a link that works names it `index.md`.
  findTarget: ({ target }, { site, source }) =>
    /(?:^|\/)index\.md$/.test(target)
      ? site.findFile(target.replace(/md$/, "html").replace(/^index/, "./index"), source)
      : undefined,
};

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
