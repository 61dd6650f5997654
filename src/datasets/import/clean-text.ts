import { stripVTControlCharacters } from "node:util";
import { toNfc } from "../../text/fold.ts";

/** A question as it is asked: on one line, without what terminals and web pages leave in copied text. */
export function cleanText(text: string): string {
  return toNfc(
    stripVTControlCharacters(text)
      .replace(/[\u200b\ufeff]/g, "")
      .replace(/\p{Cc}/gu, " ")
      .replace(/[^\S\u3000]+/g, " ")
      .trim(),
  );
}
