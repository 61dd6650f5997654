import path from "node:path";
import { GigamindError } from "../../../io/errors.ts";
import { choiceOption, readOption } from "../../../io/option-schemas.ts";
import type { QuestionFormat } from "../table.ts";
import { csv, tsv } from "./delimited.ts";
import { jsonLines } from "./json-lines.ts";
import { plainText } from "./plain-text.ts";
import { xlsx } from "./xlsx/index.ts";

const FORMATS = [csv, tsv, xlsx, jsonLines, plainText] as const;

export type QuestionFormatName = (typeof FORMATS)[number]["name"];

export const FORMAT_NAMES: readonly QuestionFormatName[] = FORMATS.map(({ name }) => name);

/** The format that is named, or else the one that the file's extension tells. */
export function chooseFormat(file: string, name: string | undefined): QuestionFormat {
  const named = readOption("--format", choiceOption(FORMAT_NAMES).optional(), name);
  const extension = path.extname(file).toLowerCase();
  const formats: readonly QuestionFormat[] = FORMATS;
  const format = formats.find((other) => (named ? other.name === named : other.extensions.includes(extension)));
  if (format) return format;
  throw new GigamindError(
    `Can't tell the format of ${file} by its extension.\nSave it as CSV or xlsx, or pass --format with one of ${FORMAT_NAMES.join(", ")}.`,
  );
}
