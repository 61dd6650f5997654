const MEGABYTE = 1024 * 1024;

export const MAX_NOTE_BYTES = 64 * MEGABYTE;
export const MAX_SOURCE_BYTES = 16 * MEGABYTE;
export const MAX_NESTING = 1000;

export function formatMegabytes(bytes: number): string {
  return `${Math.ceil(bytes / MEGABYTE)} MB`;
}
