import * as z from "zod";

const contentSchema = z.object({
  folder: z.string(),
  address: z.string().describe("How links name the folder: the path at which it is published, or a vault's name."),
});

/**
 * All that was learned about the notes from outside them. A manifest records it, so that later commands read the same
 * notes in the same way, even in a masked copy that lies far from the site's settings.
 */
export const layoutSchema = z.looseObject({
  notes: z.string().describe("Where the notes lie in their project. The folders of 'contents' start from there too."),
  contents: z.array(contentSchema).describe("The project's folders of notes. The first that holds a note has it."),
  name: z.string().optional().describe("The site's name, which is the title of a front page that has no other."),
  banner: z.string().optional().describe("A heading that opens most pages, and so is the title of none."),
  base_path: z.string().optional().describe("The path at which the whole site is hosted."),
  url: z.string().optional().describe("The web address by which pages link to each other, where that is usual."),
  titles: z.record(z.string(), z.string()).optional().describe("What the site's navigation calls each note."),
  settings: z.record(z.string(), z.string().optional()).optional().describe("Those that only the dialect understands."),
  left_out: z
    .record(z.string(), z.array(z.string()))
    .optional()
    .describe("By reason, the paths that are no notes. A folder's ends in '/'."),
});

export type Layout = z.infer<typeof layoutSchema>;
export type Content = z.infer<typeof contentSchema>;

/** Of notes that are a project by themselves. */
export const PLAIN_LAYOUT: Layout = { notes: "", contents: [{ folder: "", address: "" }] };

/** The rest of a `/` path after a folder, which may be empty for the root; `undefined` if the path lies elsewhere. */
export function pathBelow(folder: string, path: string): string | undefined {
  if (folder === "") return path;
  return path === folder || path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : undefined;
}

/** Joins two `/` paths, of which either may be empty. */
export function joinPaths(folder: string, path: string): string {
  return folder === "" || path === "" ? folder + path : `${folder}/${path}`;
}

export function isContent({ notes, contents }: Pick<Layout, "notes" | "contents">, note: string): boolean {
  return contents.some(({ folder }) => pathBelow(folder, joinPaths(notes, note)) !== undefined);
}

/** The codes of a site's languages, in the order that its dialect recorded them. */
export function languagesOf({ settings }: Layout): string[] {
  return settings?.languages?.split(" ") ?? [];
}
