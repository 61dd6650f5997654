import path from "node:path";
import * as z from "zod";
import { describeError, GigamindError } from "../io/errors.ts";
import { explainBadJson } from "../io/json-syntax.ts";
import { parseJson } from "../io/json-values.ts";
import { readRequiredText } from "../io/read.ts";
import { findSchemaFault } from "../io/schema-faults.ts";

const template = z.string().regex(/\{topic\}/, "it must hold {topic}");
const words = z.array(z.string().min(1)).optional();
const patterns = z.array(z.string().min(1).refine(isPattern, "it is no regular expression")).optional();

export const localeFileSchema = z.object({
  language: z.string().min(1).optional().describe("The locale's code. Defaults to the file's name."),
  script: z.enum(["latin", "cyrillic", "han", "kana", "hangul", "other"]).optional().describe("Defaults to latin."),
  templates: z.object({
    title: template.describe("Asks for a title."),
    explain: template.describe("Asks for a topic that no question fits, and for a qualified heading."),
    heading: z.array(template).min(1).describe("One of these asks for a heading."),
    release: template.optional().describe("Asks for a version's number, as a changelog's headings are."),
    qualified: template.regex(/\{context\}/, "it must hold {context}").describe("Says where a shared topic is."),
  }),
  stoplist: words.describe("Headings that make no query."),
  common_words: words.describe("Function words: they identify the language, and are not searched for."),
  vague_words: words.describe("Words that name no subject, such as 'here'. They make no keyword or anchor."),
  suffixes: words.describe("Particles and verb endings that are cut off the end of a keyword."),
  sentence: patterns.describe(
    "Regular expressions, in any letter case, for a topic that is a question, a sentence or the end of one. It is asked as it stands.",
  ),
  not_one_thing: patterns.describe(
    "Regular expressions for a topic that a question about one thing doesn't fit, such as a plural. It takes 'explain'.",
  ),
});

export type LocaleFile = z.infer<typeof localeFileSchema>;

function isPattern(source: string): boolean {
  try {
    return !!new RegExp(source, "u");
  } catch {
    return false;
  }
}

export function readLocaleFile(filePath: string): { language: string; file: LocaleFile } {
  const { text } = readRequiredText("--locale-file", filePath);
  try {
    const file = parseJson(text) as LocaleFile;
    const fault = file === undefined ? explainBadJson(text) : findSchemaFault(localeFileSchema, file);
    if (fault) throw new Error(fault);
    return { language: (file.language ?? path.parse(filePath).name).toLowerCase(), file };
  } catch (error) {
    throw new GigamindError(
      `--locale-file ${filePath} is no locale: ${describeError(error)}.\nStart from a copy of the package's locales/en.json.`,
    );
  }
}
