import { MAX_NESTING } from "../../io/limits.ts";
import { BACKSLASH, codeAt, FORM_FEED, HASH, LINE_FEED, lineEnd, SPACE, TAB } from "../syntax/characters.ts";
import { syntaxError, tooDeep } from "../syntax/fault.ts";

const TAB_STOP = 8;

/** How many columns a tab takes if it stands at `column`. */
export function tabWidth(column: number): number {
  return TAB_STOP - (column % TAB_STOP);
}

/**
 * The blocks that are open, and how far each is indented.
 *
 * Indentation is measured twice: in columns, with tab stops, and in characters. Python wants both measures to put a
 * line in the same block, so that a program's meaning doesn't depend on the width of a tab.
 */
export class Indentation {
  /** How many blocks the current line is in. */
  level = 0;
  /** By level. */
  readonly #columns = [0];
  readonly #characters = [0];

  /** Finds the first token of the next logical line, past blank lines and comments, and sets `level` by it. */
  startLine(text: string, from: number): number {
    let columns = 0;
    let characters = 0;
    /** If a backslash follows some indentation, that counts, and the next line's doesn't. */
    let isSettled = false;
    for (let offset = from; offset < text.length; offset++) {
      const code = text.charCodeAt(offset);
      if (code === SPACE || code === TAB) {
        if (isSettled) continue;
        columns += code === SPACE ? 1 : tabWidth(columns);
        characters++;
      } else if (code === LINE_FEED || code === FORM_FEED) {
        columns = 0;
        characters = 0;
        isSettled = false;
      } else if (code === HASH) {
        // The loop goes on at the comment's line feed.
        offset = lineEnd(text, offset) - 1;
      } else if (code === BACKSLASH && codeAt(text, offset + 1) === LINE_FEED) {
        isSettled = columns > 0;
        offset++;
      } else {
        this.#indentTo(columns, characters, offset);
        return offset;
      }
    }
    // The end of the file closes every block.
    this.level = 0;
    return text.length;
  }

  /** A deeper line opens one block. Any other must line up with a block that is open, and closes those inside it. */
  #indentTo(columns: number, characters: number, offset: number): void {
    let { level } = this;
    if (columns > (this.#columns[level] as number) && characters > (this.#characters[level] as number)) {
      level++;
      if (level > MAX_NESTING) throw tooDeep(offset);
      this.#columns[level] = columns;
      this.#characters[level] = characters;
    }
    while (columns < (this.#columns[level] as number)) level--;
    if (columns !== this.#columns[level] || characters !== this.#characters[level]) {
      throw syntaxError(offset, "the indentation matches no enclosing block");
    }
    this.level = level;
  }
}
