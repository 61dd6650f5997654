// Hugo's setting `permalinks` gives the pages of a section another address, such as `/:year/:month/:slug/`.
import { fileNameOf, folderOf } from "../../io/paths.ts";
import type { Layout } from "../project/layout.ts";
import type { Settings } from "../project/settings.ts";
import type { Page } from "../site-index.ts";
import { toAddressPart } from "./markup/slugs.ts";

/** As keys of a layout's `settings`. Newer sites list the patterns of pages apart from those of sections. */
export function readPermalinks(permalinks: Settings): Record<string, string | undefined> {
  const entries = [...permalinks.entries(), ...permalinks.at("page").entries()];
  return Object.fromEntries(
    entries.flatMap(([section, value]) => (value.text() ? [[keyOf(section), value.text()]] : [])),
  );
}

/** `page` is the route without any index's name. `undefined` if no pattern applies, or a part of it isn't known. */
export function fillPermalink(page: string, { slug, title, date }: Page["fields"], layout: Layout): string | undefined {
  const [sections, name] = [folderOf(page), fileNameOf(page)];
  const section = sections.split("/")[0] as string;
  const [, year, month, day] = /^(\d{4})-(\d\d)-(\d\d)/.exec(date ?? "") ?? [];
  // Unlike other generators, Hugo keeps a title's dots, and drops the spaces beside a dash.
  const titled = title?.replace(/ ?- ?/g, "-").split(".").map(toAddressPart).join(".");
  const parts: Record<string, string | undefined> = {
    ...{ year, month, day, section, sections },
    title: titled,
    slug: slug ?? titled,
    filename: name,
    contentbasename: name,
    slugorfilename: slug ?? name,
    slugorcontentbasename: slug ?? name,
  };
  const filled = layout.settings?.[keyOf(section)]?.replace(/:(\w+)/g, (token, key) => parts[key] ?? token);
  return filled?.includes(":") ? undefined : filled?.replace(/^\/|\/$/g, "");
}

function keyOf(section: string): string {
  return `permalinks.${section.toLowerCase()}`;
}
