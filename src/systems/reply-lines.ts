import type { Readable } from "node:stream";
import { MAX_REPLY_BYTES } from "../io/limits.ts";
import type { Warning } from "../io/warnings.ts";
import { excerpt } from "../text/fold.ts";
import { OVER_THE_LIMIT } from "./reply.ts";
import { SystemGoneError } from "./system.ts";

interface LineListeners {
  /** The line is trimmed. */
  onLine(line: string): void;
  /** A line is longer than a reply may be. Nothing after it is read. */
  onOverflow(error: SystemGoneError): void;
}

/** Reads what a process prints, line by line. Returns a function that gives what came after the last line end. */
export function readReplyLines(stream: Readable, { onLine, onOverflow }: LineListeners): () => string {
  let unfinished = "";
  let size = 0;
  stream.setEncoding("utf8").on("data", (chunk: string) => {
    for (const [index, piece] of chunk.split("\n").entries()) {
      if (index > 0) {
        onLine(unfinished.trim());
        [unfinished, size] = ["", 0];
      }
      unfinished += piece;
      size += Buffer.byteLength(piece);
      if (size <= MAX_REPLY_BYTES) continue;
      unfinished = "";
      stream.destroy();
      return onOverflow(new SystemGoneError(OVER_THE_LIMIT));
    }
  });
  return () => unfinished.trim();
}

/** What a process printed on standard output that was no reply. */
export class StrayLines {
  last = "";
  private first = "";
  private count = 0;

  add(line: string): void {
    this.last = excerpt(line);
    this.first ||= this.last;
    this.count++;
  }

  /** `origin` is where the user described the system. */
  toWarnings(origin: string): Warning[] {
    if (this.count === 0) return [];
    const message = `ignored ${this.count} line(s) on standard output that were no reply, such as "${this.first}"; logs belong on standard error`;
    return [{ code: "stray-output", file: origin, message }];
  }
}
