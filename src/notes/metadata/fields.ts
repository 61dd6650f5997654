export const FIELD_NAMES = ["title", "aliases", "alias", "lang"] as const;

export type FieldName = (typeof FIELD_NAMES)[number];

/** The front matter fields that matter here, as typed. */
export interface Fields {
  values: Partial<Record<FieldName, string | string[]>>;
  /** Set where a syntax error hides a title. */
  titleFault?: string;
}

export function isFieldName(name: unknown): name is FieldName {
  return FIELD_NAMES.includes(name as FieldName);
}
