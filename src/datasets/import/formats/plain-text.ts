import { HEADER_ROWS, isCodeFence, MAX_ROWS, type QuestionFormat, type Row, type Table } from "../table.ts";
import { tsv } from "./delimited.ts";

/** The weight of a header that has nothing but its questions. */
const ONE_COLUMN = 1;
const LIST_MARK = /^\s*(?:[-*•]|\d+[.)])\s+/;

export const plainText = {
  name: "text",
  extensions: [".txt", ".text"],
  read(source): Table[] | Promise<Table[]> {
    const lines = source.text().split(/\r\n?|\n/, MAX_ROWS + 1);
    const rows = lines.slice(0, HEADER_ROWS).map((line, index) => ({ number: index + 1, cells: line.split("\t") }));
    // Excel saves a sheet "as text" with tabs between its cells.
    if (source.weigh({ rows }) > ONE_COLUMN) return tsv.read(source);
    const isList = lines.every((line) => LIST_MARK.test(line) || line.trim() === "" || isCodeFence(line));
    const questions = lines.flatMap((line, index): Row[] =>
      isCodeFence(line) ? [] : [{ number: index + 1, cells: [isList ? line.replace(LIST_MARK, "") : line] }],
    );
    return [{ rows: [{ number: 0, cells: ["question"] }, ...questions] }];
  },
} as const satisfies QuestionFormat;
