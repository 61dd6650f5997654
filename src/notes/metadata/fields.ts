import { memoize } from "../../io/collections.ts";
import type { Dialect } from "../dialects/dialect.ts";

const COMMON_NAMES = ["title", "aliases", "alias", "lang"];

/** The front matter fields that matter here, as typed. */
export interface Fields {
  values: Partial<Record<string, string | string[]>>;
  /** Set where a syntax error hides a title. */
  titleFault?: string;
}

/** The fields to read. All others are passed over, unparsed. */
export interface WantedFields {
  names: readonly string[];
  /** The flag for a regular expression that looks for the names. */
  caseFlag: "i" | "";
  /** The wanted name that a key spells, if any. */
  nameOf(key: string): string | undefined;
}

export const wantedFieldsOf = memoize(({ fields = [], hasLooseFrontMatter }: Dialect): WantedFields => {
  const names = [...COMMON_NAMES, ...fields];
  return {
    names,
    caseFlag: hasLooseFrontMatter ? "i" : "",
    nameOf: (key) => names.find((name) => name === (hasLooseFrontMatter ? key.toLowerCase() : key)),
  };
});
