import { basePathOf, type Project, type ProjectFolder } from "../project/project.ts";
import { listObjects, siteSetting } from "../project/script.ts";
import { type Dialect, SITE } from "./dialect.ts";
import { containerFence } from "./markup/common.ts";
import { toAddressPart } from "./markup/slugs.ts";

const CONTENT = "src/content/docs";

/** Astro's theme for documentation. Its pages are a mix of Markdown and MDX. */
export const starlight: Dialect<"starlight"> = {
  ...SITE,
  name: "starlight",
  markers: ["js", "ts", "mjs", "mts"].map((extension) => `astro.config.${extension}`),
  readProject,
  fields: ["slug"],
  blockRules: [containerFence],
  addressesOf: ({ route, isIndex, fields: { slug } }) => [
    slug === undefined && isIndex ? toAddressPart(route) : `${slug ?? toAddressPart(route)}/`,
  ],
};

function readProject({ marker, has, readText }: ProjectFolder): Project | undefined {
  if (!has(CONTENT)) return undefined;
  return {
    contents: [{ folder: CONTENT, address: "" }],
    basePath: basePathOf(siteSetting(listObjects(readText(marker)), "base")),
    output: ["dist"],
    isUnpublished: (path) => path.startsWith(`${CONTENT}/`) && /\/_[^/]*$/.test(path),
  };
}
