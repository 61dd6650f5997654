import { decodeText } from "../io/encoding.ts";
import { containerOf } from "./containers/registry.ts";
import type { DecodedSource } from "./language.ts";
import { looksMinified } from "./minified.ts";
import { builtInLanguage } from "./registry.ts";

/** A source file's text, or why it should give no entities. */
export function decodeSource(bytes: Buffer, language: string, file = ""): DecodedSource {
  // The long lines of a container are its outputs or its markup, which say nothing about its code.
  if (containerOf(file)) return decodeUnicode(bytes);
  const decoded = builtInLanguage(language)?.decodeDeclared?.(bytes) ?? decodeUnicode(bytes);
  if ("problem" in decoded || !looksMinified(decoded.text)) return decoded;
  return { problem: { code: "minified", message: "is minified. Use the source that it was made from." } };
}

function decodeUnicode(bytes: Buffer): DecodedSource {
  const text = decodeText(bytes)?.text;
  if (text !== undefined) return { text };
  const message = "is binary, or neither UTF-8 nor UTF-16 with a byte order mark. Save it as UTF-8.";
  return { problem: { code: "bad-encoding", message } };
}
