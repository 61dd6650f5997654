// Takes the reply out of a tool's result. Servers put it in structured content, in text as JSON, in links or in prose.
import { isDeepStrictEqual } from "node:util";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";
import { only } from "../../io/collections.ts";
import { isObject, parseJson } from "../../io/json-values.ts";
import { excerpt } from "../../text/fold.ts";
import { listListPaths } from "../replies/find-mapping.ts";
import { PlainText } from "../replies/plain-text.ts";

/** A path or a Markdown link may start with a bracket too. */
const JSON_START = /^(?:\{\s*"|\[\s*["{\]])/;
/** A line or two such as "Found 3 results:", and perhaps the opening of a code block. */
const PREAMBLE = /^(?:[^\n{[]{1,200}(?:\n\s*|:\s+)){1,2}?(?:```\w*\s*)?(?=\{\s*"|\[\s*["{\]])/;
/** A second line, JSON, a label before a path, or words after one. */
const MORE_THAN_A_NAME = /\S\s*\n\s*\S|^\{|:\s.*\.\w+$|\.(?:md|mdx|markdown)[:)\s]/i;
const NAMES_A_FILE = /\w\.[a-z]{2,8}\b/i;

/** Returns JSON for the mapping to read, or `PlainText`. */
export function readToolResult(result: CallToolResult): unknown {
  const { content = [], structuredContent, isError, _meta, resultType: _, ...others } = result;
  // The client takes a result without content for an empty one, whatever else it holds.
  const structured = structuredContent ?? (content.length === 0 && Object.keys(others).length > 0 ? others : undefined);
  const texts = content.flatMap((block) => textOf(block) ?? []);
  if (isError) {
    const said = texts.join(" ") || JSON.stringify(structured) || "it gave no reason";
    throw new Error(`the system reported an error: ${excerpt(said, 300)}`);
  }
  // Python's SDK repeats a list of texts as structured content, which is of use only if each is just a name.
  if (isDeepStrictEqual(structured, { result: texts })) {
    if (texts.length === 0) return [];
    if (texts.some((text) => MORE_THAN_A_NAME.test(text))) return readTexts(texts);
  }
  if (listListPaths(structured).length > 0) return structured;
  const addresses = content.flatMap((block) => {
    if (block.type === "resource_link") return [block.uri];
    return block.type === "resource" && textOf(block) === undefined ? [block.resource.uri] : [];
  });
  if (addresses.length > 0) return addresses;
  if (texts.length > 0) return readTexts(texts);
  if (content.length > 0) throw new Error(`malformed reply: expected text, got ${content[0]?.type}`);
  // Structured content has to be an object, so a tool that returns text has it under one key.
  const wrapped = isObject(structured) && !structured.error ? only(Object.values(structured)) : undefined;
  return typeof wrapped === "string" ? readTexts([wrapped]) : (structured ?? []);
}

/** An embedded resource is a result, unless it is JSON: then it holds the results. */
function textOf(block: ContentBlock): string | undefined {
  if (block.type === "text") return block.text;
  const resource = block.type === "resource" ? block.resource : undefined;
  return resource?.mimeType === "application/json" && "text" in resource ? resource.text : undefined;
}

/** A tool that returns a list may send a block for each result, with a block of prose before or after them. */
function readTexts(texts: readonly string[]): unknown {
  const values = texts.flatMap((text) => readJsonValues(text.trim()));
  if (values.length === 0) return new PlainText(texts.join("\n"));
  return values.length === 1 ? values[0] : values;
}

/** None if the text is prose. JSON that was cut off is an error, since reading it as prose would lose results. */
function readJsonValues(text: string): unknown[] {
  const preamble = PREAMBLE.exec(text)?.[0] ?? "";
  // After a result's path, JSON is a quotation from that note.
  const json = NAMES_A_FILE.test(preamble) ? "" : text.slice(preamble.length);
  if (!JSON_START.test(json)) return [];
  const whole = parseJson(json) ?? parseJson(json.slice(0, Math.max(json.lastIndexOf("]"), json.lastIndexOf("}")) + 1));
  const values = whole === undefined ? json.split(/\s*\n\s*/).map(parseJson) : [whole];
  if (!values.includes(undefined)) return values;
  if (preamble !== "") return [];
  throw new Error(`malformed reply: the text starts like JSON, and is none: ${excerpt(text)}`);
}
