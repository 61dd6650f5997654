// A Jupyter notebook's code is its code cells, one after the other. An entity's lines are those of the JSON file, as an
// editor or `grep -n` shows them, since those need no knowledge of the format to be checked.

import type { JSONVisitor } from "jsonc-parser";
import { stripByteOrderMark } from "../../io/encoding.ts";
import { jsonc } from "../../io/json-syntax.ts";
import { isObject, parseJson } from "../../io/json-values.ts";
import type { ParseWarning } from "../entity.ts";
import { plainPython } from "../python/ipython.ts";
import type { Container, Contents } from "./container.ts";

/** A cell's text is in `source`, or in `input` up to version 3 of the format. */
const SOURCE_PATH = /^((?:worksheets\/\d+\/)?cells\/\d+)\/(?:(cell_type)|(?:source|input)(?:\/\d+)?)$/;
const ON_THE_WAY = /^$|(?:^|\/)(?:worksheets|cells|source|input|\d+)$/;

interface Cell {
  type: unknown;
  /** The strings that its text is saved as, each with its line in the file. */
  pieces: { text: string; line: number }[];
}

export const notebook: Container = {
  extension: ".ipynb",
  usualLanguage: "python",
  keepsOffsets: false,
  unpack(text): ReturnType<Container["unpack"]> {
    const json = stripByteOrderMark(text);
    const parsed = parseJson(json);
    const cells = readCells(json);
    if (!Array.isArray(cells)) return { fault: cells };
    if (!isObject(parsed) || !Array.isArray(parsed.cells ?? parsed.worksheets)) {
      return { fault: { code: "syntax-error", line: 1, message: 'it has no "cells", so it is no notebook' } };
    }
    return contentsOf(cells, kernelLanguageOf(parsed.metadata));
  },
};

function kernelLanguageOf(metadata: unknown): string {
  const { kernelspec, language_info } = isObject(metadata) ? metadata : {};
  const named = (isObject(language_info) && language_info.name) || (isObject(kernelspec) && kernelspec.language);
  const language = typeof named === "string" ? named.toLowerCase() : "python";
  // The cells of a Java or Go kernel hold statements, and don't add up to a source file.
  return /^i?python\d?$|^pyspark$/.test(language) ? "python" : `${language} notebook`;
}

function readCells(json: string): Cell[] | ParseWarning {
  const cells = new Map<string, Cell>();
  let fault: ParseWarning | undefined;
  // Giving false passes over all that is inside, such as a cell's outputs.
  const enter: JSONVisitor["onObjectBegin"] = (_offset, _length, _line, _column, pathOf) =>
    ON_THE_WAY.test(pathOf().join("/"));
  try {
    jsonc().visit(json, {
      onObjectBegin: enter,
      onArrayBegin: enter,
      // Without these, the library would never stop passing over.
      onObjectEnd: () => {},
      onArrayEnd: () => {},
      onLiteralValue(value, _offset, _length, line, _column, pathOf): void {
        const [, place, isType] = SOURCE_PATH.exec(pathOf().join("/")) ?? [];
        if (place === undefined) return;
        const cell = cells.get(place) ?? { type: undefined, pieces: [] };
        cells.set(place, cell);
        if (isType) cell.type = value;
        else if (typeof value === "string") cell.pieces.push({ text: value, line: line + 1 });
      },
      onError(_code, _offset, _length, line): void {
        fault ??= { code: "syntax-error", line: line + 1, message: "the notebook is not valid JSON" };
      },
    });
  } catch (thrown) {
    if (!(thrown instanceof RangeError)) throw thrown;
    return { code: "too-deep", line: 1, message: "the notebook's JSON is nested too deeply" };
  }
  return fault ?? [...cells.values()];
}

function contentsOf(cells: readonly Cell[], language: string): Contents {
  const fileLines: number[] = [];
  let code = "";
  for (const { type, pieces } of cells) {
    if (type !== "code" || pieces.length === 0) continue;
    let text = "";
    let startsLine = true;
    for (const piece of pieces) {
      for (const part of piece.text.replace(/\r\n?/g, "\n").match(/[^\n]*\n|[^\n]+/g) ?? []) {
        if (startsLine) fileLines.push(piece.line);
        text += part;
        startsLine = part.endsWith("\n");
      }
    }
    code += plainPython(startsLine ? text : `${text}\n`);
  }
  return { language, code, fileLines };
}
