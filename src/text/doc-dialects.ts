// Markup that only some documentation tools read. It is rewritten as the Markdown that all the others know.

/** `C{code}`, `L{label<target>}` or `B{bold}`, with braces one deep inside. */
const EPYTEXT = /(?<![\w`])([BCILMU])\{((?:[^{}`]|\{[^{}`]{0,100}\}){1,200})\}/g;
/** `[label][a.B]` or `[B][]`. In `a[row][column]` and `[a-z][0-9]`, the brackets are no link. */
const REFERENCE_LINK = /(?<![\w\]`])\[([^[\]]{1,100})\]\[(?:[A-Za-z_]\w[\w.-]{0,200})?\]/g;
/** ``[`a.B`]``, or with a `~` to show the last name alone. */
const LINKED_CODE = /(?<![\w\]])\[`(?:~(?:\w{0,100}\.){0,20})?([^`]{1,200})`\](?!\()/g;
const LINKED_NAME = /(?<![\w\]`])\[\[([A-Za-z_][\w.#]{1,100})\]\]/g;

/** Reads Epytext, and the links of mkdocstrings, Hugging Face's doc-builder and TypeDoc. */
export function toCommonMarkup(text: string): string {
  return text
    .replace(EPYTEXT, fromEpytext)
    .replace(REFERENCE_LINK, "$1")
    .replace(LINKED_CODE, "`$1`")
    .replace(LINKED_NAME, "`$1`");
}

function fromEpytext(_written: string, tag: string, content: string): string {
  if (tag === "B" || tag === "I") return content.replace(EPYTEXT, fromEpytext);
  const isLink = tag === "L" || tag === "U";
  return `\`${isLink ? content.replace(/(?<=\S)\s*<[^<>]*>$/, "") : content}\``;
}
