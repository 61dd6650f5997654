export const ENTITY_TYPES = [
  "class",
  "function",
  "method",
  "module_variable",
  "enum",
  "interface",
  "type_alias",
] as const;

export type EntityType = (typeof ENTITY_TYPES)[number];

/** A declaration that can be reached without entering a function body or an expression. */
export interface Entity {
  name: string;
  entity_type: EntityType;
  /** The module path, the enclosing names and the name, joined by `.`. */
  qualified_name: string;
  /** 1-based, after any decorators. */
  line_start: number;
  line_end: number;
  /** The declaration up to its body, on one line and without comments. At most 200 code points. */
  signature: string;
  docstring: string | null;
  parent_class: string | null;
  decorators: string[];
  base_classes: string[];
  parameters: string[];
  is_async: boolean;
  is_static: boolean;
  enum_members: string[];
}

/** Says that an entity may be missing or wrong. */
export interface ParseWarning {
  /** The built-in handlers give `syntax-error` or `too-deep`. */
  code: string;
  line: number;
  message: string;
}

export interface ParseOptions {
  /** What every qualified name starts with. Empty by default. */
  modulePath?: string;
  /** Tells dialects apart, such as `.ts` and `.tsx`. */
  fileName?: string;
  onWarning?: (warning: ParseWarning) => void;
}

export interface LanguageHandler {
  /** The entities of one file, in source order. Never throws: after a warning, it returns what it could read. */
  parse(source: string, options?: ParseOptions): Entity[];
}
