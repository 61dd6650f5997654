// Handlers and compilers both read a container's code in place of the file, and give the lines of the file.

import type { PlacingHandler } from "../documentation.ts";
import type { Entity, ParseWarning } from "../entity.ts";
import { containerOf } from "./registry.ts";

/** What to give a parser for a file. */
export interface Unpacked {
  code: string;
  /** Its ending tells the parser the dialect. */
  fileName: string;
  /** Where a line of the code is in the file. */
  fileLine(line: number): number;
}

/** A file that is nothing but code comes back as it is. */
export function unpack(fileName: string, text: string): Unpacked | { fault: ParseWarning } {
  const contents = containerOf(fileName)?.unpack(text);
  if (!contents) return { code: text, fileName, fileLine: (line) => line };
  if ("fault" in contents) return contents;
  const { code, extension = "", fileLines } = contents;
  return {
    code,
    fileName: fileName + extension,
    fileLine: (line) => fileLines?.[line - 1] ?? fileLines?.at(-1) ?? line,
  };
}

export function moveToFileLines<Lined extends Pick<Entity, "line_start" | "line_end">>(
  entities: Lined[],
  { fileLine }: Pick<Unpacked, "fileLine">,
): Lined[] {
  for (const entity of entities) {
    entity.line_start = fileLine(entity.line_start);
    entity.line_end = fileLine(entity.line_end);
  }
  return entities;
}

/** The same handler, which also reads containers if it is told the file's name. */
export function withContainers(handler: PlacingHandler): PlacingHandler {
  return {
    parse(source, options): Entity[] {
      const unpacked = unpack(options?.fileName ?? "", source);
      if ("fault" in unpacked) {
        options?.onWarning?.(unpacked.fault);
        return [];
      }
      const { code, fileName, fileLine } = unpacked;
      const onWarning = (warning: ParseWarning): void =>
        options?.onWarning?.({ ...warning, line: fileLine(warning.line) });
      return moveToFileLines(handler.parse(code, { ...options, fileName, onWarning }), unpacked);
    },
  };
}
