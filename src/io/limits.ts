const MEGABYTE = 1024 * 1024;

export const MAX_NOTE_BYTES = 64 * MEGABYTE;
export const MAX_SOURCE_BYTES = 16 * MEGABYTE;
/** For one reply of a system or a model. */
export const MAX_REPLY_BYTES = 64 * MEGABYTE;
/** For text that has to be held in one piece. V8's longest string is a little longer. */
export const MAX_TEXT_LENGTH = 500 * MEGABYTE;
/** For the rows of one list in a report's page, which a browser has to take in at once. */
export const MAX_PAGE_LIST_LENGTH = 64 * MEGABYTE;
/** For the values on a `Shelf`, which take about 25 MB by then. Moving them to disk takes time, so fewer stay in memory. */
export const MAX_LOOSE_VALUES = 50_000;
export const MAX_NESTING = 1000;

export function formatMegabytes(bytes: number): string {
  return `${Math.ceil(bytes / MEGABYTE)} MB`;
}
