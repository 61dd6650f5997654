import type { NoteSample, Project } from "../project/project.ts";
import { type Dialect, SITE } from "./dialect.ts";
import { containerFence } from "./markup/common.ts";
import { componentTag, expression, moduleCode } from "./markup/jsx.ts";

/** Where frameworks keep pages, the most particular first. */
const CONTENT_FOLDERS: readonly [folder: string, address: string][] = [
  ["src/content/docs", ""],
  ["content/docs", "docs"],
  ["src/content", ""],
  ["src/pages", ""],
  ["content", ""],
  ["pages", ""],
];

const SNIPPET = /(?:^|\/)snippets\//;
const SNIPPET_IMPORT = /^import .* from ["']\/snippets\//m;

/** Markdown with JSX, as Nextra, Mintlify and others publish it. */
export const mdx: Dialect<"mdx"> = {
  ...SITE,
  name: "mdx",
  markers: ["package.json"],
  readProject({ notes, has }): Project | undefined {
    const contents = CONTENT_FOLDERS.filter(([folder]) => has(folder)).map(([folder, address]) => ({
      folder,
      address,
    }));
    return isMostlyMdx(notes) ? { contents, output: ["dist", "out"], ...findSnippets(notes) } : undefined;
  },
  recognize: (notes) => (isMostlyMdx(notes) ? findSnippets(notes) : undefined),
  extension: ".mdx",

  indentsProse: true,
  markup: [componentTag, expression],
  blockRules: [moduleCode, containerFence],
};

function isMostlyMdx({ paths }: NoteSample): boolean {
  return paths.filter((path) => /\.mdx$/i.test(path)).length * 2 > paths.length;
}

/** Mintlify's pages import their shared parts from this folder, and publish none of them alone. */
function findSnippets({ paths, read }: NoteSample): Pick<Project, "isUnpublished"> {
  const isUnpublished = (path: string): boolean => SNIPPET.test(path);
  return paths.some(isUnpublished) && paths.some((path) => SNIPPET_IMPORT.test(read(path))) ? { isUnpublished } : {};
}
