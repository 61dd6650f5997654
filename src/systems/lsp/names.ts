/** A name as a tool shows it, taken apart: `(*Kiln).Fire`, `Kiln<T>::fire` and `Kiln.fire(int)` are all `fire` in `Kiln`. */
export interface SplitName {
  qualifiers: string[];
  name: string;
}

const RECEIVER = /^\((?:\S+ )?\*?([^\s*[\]()]+)(?:\[.*\])?\)[. ]/;
const ACCESSOR_LABEL = /^\([gs]et\) /;
/** A quoted or computed name is kept whole. */
const LITERAL = /^["'`[]/;
/** The brackets of `operator()` and `operator<` are part of the name. */
const OPERATOR = /(?<![\w$])operator(?![\w$]).+/;
/** With whatever follows the list: type parameters, or a result. */
const PARAMETERS = /(?<=[^\s(])\s*\(.*\)\s*(?:[<:].*|->.*)?$/s;
const TYPE_ARGUMENTS = /(?<=[\p{L}\p{N}_$])<[^<>]*>/gu;

/** `separator` is what stands between the parts of a qualified name, if the language has those. */
export function splitName(labelled: string, separator: RegExp | undefined): SplitName {
  const shown = labelled.replace(ACCESSOR_LABEL, "");
  if (LITERAL.test(shown)) return { qualifiers: [], name: shown };
  const operator = OPERATOR.exec(shown);
  const head = operator ? shown.slice(0, operator.index) : shown.replace(RECEIVER, "$1.").replace(PARAMETERS, "");
  const plain = withoutTypeArguments(head);
  const qualifiers = separator ? plain.split(separator) : [plain];
  const name = (qualifiers.pop() as string) + (operator?.[0] ?? "");
  return { qualifiers: qualifiers.filter((part) => part !== ""), name };
}

export function withoutTypeArguments(text: string): string {
  const shorter = text.replace(TYPE_ARGUMENTS, "");
  return shorter === text ? text : withoutTypeArguments(shorter);
}

/** Servers also list what has no name, as `(anonymous struct)`, `<function>` or `it("works") callback`. */
export function isDeclaredName(name: string): boolean {
  return /^(?:["'`[].+["'`\]]$|operator\b|[^\s(<{[][^\s(){}]*$)/s.test(name);
}

/** Where `name` first stands in `text` as a whole word, or -1. */
export function indexOfName(text: string, name: string): number {
  const isWordCharacter = (at: number): boolean => /[\p{L}\p{N}_$]/u.test(text[at] ?? "");
  for (let at = text.indexOf(name); at >= 0 && name !== ""; at = text.indexOf(name, at + 1)) {
    if (!isWordCharacter(at - 1) && !isWordCharacter(at + name.length)) return at;
  }
  return -1;
}
