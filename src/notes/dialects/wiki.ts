import type { Markup } from "../markdown/markup.ts";
import { splitLabelFirst, splitSection, type WikilinkParts } from "../markdown/wikilink.ts";
import { decodePercent, hasNoteExtension } from "../names.ts";
import type { Project, ProjectFolder } from "../project/project.ts";
import type { Dialect } from "./dialect.ts";
import { emojiCode, tableOfContents } from "./markup/common.ts";

const GIT_SETTINGS = ".git/config";
/** The host and the repository of a wiki's clone, without any user name or password. */
const REMOTE = /^\s*url\s*=\s*(?:\w+:\/\/)?(?:\S*@)?([\w.-]+)(?::\d+)?[:/](\S+)\.wiki(?:\.git)?\s*$/m;
/** These are shown around every page. */
const FRAME = /(?:^|\/)_(?:sidebar|header|footer)\.\w+$/i;

/** `[[kiln.png|alt=A kiln]]` is an image, and `[[include:Page]]` another page's text. */
const imageOrInclude: Markup = { mark: /\[\[(?:[^[\]|\r\n]+\.(?:gif|jpe?g|png|svg|webp)\||include:)[^[\]\r\n]*\]\]/ };

/** The wikis of GitHub and GitLab, and Gollum, which both began with. A page's title is its file's name. */
export const wiki: Dialect<"wiki"> = {
  name: "wiki",
  markers: ["_Sidebar.md", "_sidebar.md", "_Footer.md", "_Header.md", ".gitlab/redirects.yml", GIT_SETTINGS],
  readProject,

  titles: "name",
  nameFromStem: (stem) => decodePercent(stem.replace(/(?<!\d)-|-(?!\d)/g, " ")),

  markup: [imageOrInclude, emojiCode],
  blockRules: [tableOfContents],

  hasMarkdownLinks: true,
  splitWikilink(inside): WikilinkParts {
    const { destination, label } = splitLabelFirst(inside);
    // In `[[C# client]]` the `#` starts no section.
    const { target, section } = /\S# /.test(destination)
      ? { target: destination, section: undefined }
      : splitSection(destination);
    return { target, section, label, vault: undefined };
  },
  // A page is named from the wiki's root, and a file from the linking page's folder.
  findTarget: ({ target }, { notes, source }) =>
    notes.find(target.replaceAll(" ", "-"), source, !hasNoteExtension(target)),
};

function readProject({ marker, has, readText }: ProjectFolder): Project | undefined {
  const [, host, repository] = REMOTE.exec(readText(GIT_SETTINGS)) ?? [];
  // Docsify has a `_sidebar.md` too, beside its `index.html`.
  if (host === undefined && (marker === GIT_SETTINGS || has("index.html"))) return undefined;
  return {
    url: host && `https://${host}/${repository}/${host === "github.com" ? "wiki" : "-/wikis"}`,
    isUnpublished: (path) => FRAME.test(path),
  };
}
