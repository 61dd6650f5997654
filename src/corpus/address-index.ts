import { addTo } from "../io/collections.ts";
import { toSlug } from "../notes/resolver.ts";
import { toNfc } from "../text/fold.ts";

/** A path by which a document is known: its own, its own without the extension, or its page's on a site. */
export interface Address {
  address: string;
  document: string;
}

/** A way to compare names: two are the same if `keyOf` the one is among `keysOf` the other, which is a document's. */
export interface Comparison {
  keyOf(name: string): string;
  keysOf(name: string): string[];
}

export function comparing(keyOf: (name: string) => string): Comparison {
  return { keyOf, keysOf: (name) => [keyOf(name)] };
}

/** Slugs lose a name's symbols and often its accents, but never gain any: `c` may be `C++.md`, and `C++` not `C.md`. */
export const AS_SLUGS: Comparison = {
  keyOf: slugOf,
  keysOf(name): string[] {
    const plain = name.replace(/[\p{S}#]|\ufe0f|\u200d/gu, " ");
    const unaccented = toNfc(plain.normalize("NFD").replace(/[\u0300-\u036f]/g, ""));
    return [...new Set([name, plain, unaccented, name.replaceAll("&", "and"), name.replace(/['’]/g, "")])].map(slugOf);
  },
};

function slugOf(name: string): string {
  return toSlug(name.replace(/(?![/#])[\p{P}\s]/gu, " "));
}

/** Finds documents by a whole address, or by the last segments of one. */
export class AddressIndex {
  private readonly byWhole = new Map<string, string[]>();
  private readonly byEnd = new Map<string, string[]>();
  private readonly comparison: Comparison;

  constructor(addresses: readonly Address[], comparison: Comparison) {
    this.comparison = comparison;
    for (const { address, document } of addresses) {
      for (const key of comparison.keysOf(address)) {
        // A name that is all punctuation has no slug.
        if (address !== "" && (key === "" || key.endsWith("/"))) continue;
        addTo(this.byWhole, key, document);
        for (let slash = key.indexOf("/"); slash >= 0; slash = key.indexOf("/", slash + 1)) {
          addTo(this.byEnd, key.slice(slash + 1), document);
        }
      }
    }
  }

  at(address: string): string[] {
    return this.lookUp(this.byWhole, address);
  }

  /** The documents with a longer address that ends so. */
  endingWith(address: string): string[] {
    return this.lookUp(this.byEnd, address);
  }

  private lookUp(documents: Map<string, string[]>, address: string): string[] {
    const key = this.comparison.keyOf(address);
    return key === "" && address !== "" ? [] : [...new Set(documents.get(key))];
  }
}
