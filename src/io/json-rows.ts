// Indented JSON whose last, large member has one entry a line: small to store, easy to diff, and of any length.
import { memoize } from "./collections.ts";
import { isObject, parseJson, readWhole } from "./json-values.ts";
import type { Lines } from "./lines.ts";

function openingOf(key: string, bracket: string): string {
  return `  ${JSON.stringify(key)}: ${bracket}`;
}

export function* jsonWithRows(
  head: object,
  key: string,
  brackets: "[]" | "{}",
  rows: Iterable<string>,
): Generator<string> {
  yield `${JSON.stringify(head, null, 2).slice(0, -2)},\n${openingOf(key, brackets.charAt(0))}`;
  let separator = "\n    ";
  for (const row of rows) {
    yield separator + row;
    separator = ",\n    ";
  }
  yield `\n  ${brackets[1]}\n}\n`;
}

/**
 * Parses a file, and the list under `key` a row at a time. From where it is laid out in another way, it is parsed
 * whole. `rest` is that text, with an empty line for each row, and tells the fault if there is no `value`.
 */
export function parseJsonWithRows({ file, all }: Lines, key: string): { value: unknown; rest: string } {
  const opening = openingOf(key, "[");
  const rows: object[] = [];
  const shareTexts = createTextSharer();
  function* takeRows(): Generator<string> {
    let isInRows = false;
    for (const line of all) {
      // The last row has no comma, and stays in the text.
      const row: unknown = isInRows && line.endsWith(",") && parseJson(line.slice(0, -1));
      if (isObject(row)) rows.push(shareTexts(row));
      else isInRows = line === opening;
      yield isObject(row) ? "" : line;
    }
  }
  const rest = readWhole({ file, all: takeRows() }).join("\n");
  const value = parseJson(rest);
  if (isObject(value) && Array.isArray(value[key])) value[key] = rows.concat(value[key]);
  return { value, rest };
}

/** Most of a row is lists of paths that other rows have too, and `JSON.parse` makes a string of each every time. */
function createTextSharer(): (row: Record<string, unknown>) => object {
  const share = memoize((text: string) => text);
  return (row) => {
    for (const list of Object.values(row).filter(Array.isArray))
      for (let at = 0; at < list.length && typeof list[at] === "string"; at++) list[at] = share(list[at]);
    return row;
  };
}
