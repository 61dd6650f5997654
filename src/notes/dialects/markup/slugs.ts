/** A name or a path as generators put it into an address: with dashes for spaces, and without punctuation. */
export function toAddressPart(name: string): string {
  return name.replace(/[^\p{L}\p{M}\p{N}\s/_-]/gu, "").replace(/\s+/g, "-");
}
