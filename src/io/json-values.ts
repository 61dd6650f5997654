/** The text of one JSON value in a file, and the line on which it starts. */
export interface JsonSource {
  line: number;
  source: string;
}

export type JsonLayout = "lines" | "array" | "document";

/** Splits JSON Lines, a JSON array or one indented object into values, without parsing them. */
export function splitJsonValues(text: string): { layout: JsonLayout; values: JsonSource[] } {
  const trimmed = text.trim();
  if (trimmed.startsWith("[") && trimmed.endsWith("]")) {
    const values = splitNested(text, 1);
    if (values) return { layout: "array", values };
  }
  if (/^\{[ \t]*[\r\n]/.test(trimmed) || isOneObjectOverLines(trimmed)) {
    return { layout: "document", values: splitNested(text, 0) ?? [{ line: 1, source: trimmed }] };
  }
  const lines = text.split(/\r\n?|\n/).map((source, index) => ({ line: index + 1, source: source.trim() }));
  return { layout: "lines", values: lines.filter(({ source }) => source !== "") };
}

function isOneObjectOverLines(text: string): boolean {
  const firstLine = /^\{.*/.exec(text)?.[0].trimEnd();
  return firstLine !== undefined && !firstLine.endsWith("}") && parseJson(text) !== undefined;
}

/** The values at a depth of brackets; `undefined` if the brackets don't balance. */
function splitNested(text: string, level: 0 | 1): JsonSource[] | undefined {
  const values: JsonSource[] = [];
  let depth = 0;
  let line = 1;
  let open: { line: number; start: number } | undefined;
  const close = (end: number): void => {
    if (open) values.push({ line: open.line, source: text.slice(open.start, end).trimEnd() });
    open = undefined;
  };
  for (let i = 0; i < text.length; i++) {
    const character = text[i] as string;
    if (character === "\n" || (character === "\r" && text[i + 1] !== "\n")) line++;
    if (character <= " ") continue;
    if (character === "]" || character === "}") {
      if (--depth <= level) close(depth === level ? i + 1 : i);
    } else if (character === "," && depth === level) close(i);
    else {
      if (depth === level) open ??= { line, start: i };
      if (character === "[" || character === "{") depth++;
      else if (character === '"') for (i++; i < text.length && text[i] !== '"'; i++) if (text[i] === "\\") i++;
    }
  }
  return depth === 0 && !open ? values : undefined;
}

export function joinJsonValues(layout: JsonLayout, sources: readonly string[]): string {
  return layout === "array" ? `[\n  ${sources.join(",\n  ")}\n]\n` : sources.map((source) => `${source}\n`).join("");
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
