// Blogs publish a post at its date, which is often no part of its file's path.

const AFTER_DATE = /(?:^|\/)(?:19|20)\d\d(?:\/\d\d?){1,2}\/(.+?)(?:\/index)?$/;
const DATE = /(?:^|\/)(?:19|20)\d\d[-/]\d/;
const POST_FOLDERS = ["_posts", "posts"];

/** What follows the date in an address, such as the `raku` of `blog/2031/04/09/raku`. */
export function readPostName(address: string): string | undefined {
  return AFTER_DATE.exec(address)?.[1];
}

/** The ways in which such a name may fit its post: as the end of a path, or as a title. */
export function listPostNames(name: string): string[] {
  return [...POST_FOLDERS.map((folder) => `/${folder}/${name}`), name];
}

/** A post with a date in its path is found by that date, or else is another post. */
export function isUndatedPost(document: string): boolean {
  return document.split("/").some((folder) => POST_FOLDERS.includes(folder)) && !DATE.test(document);
}
