import type { Readable } from "node:stream";
import { readId } from "../io/json-syntax.ts";
import { isObject, parseJson } from "../io/json-values.ts";
import { jsonLine } from "../io/write.ts";
import { hasNoteExtension } from "../notes/names.ts";
import { excerpt } from "../text/fold.ts";
import type { Child } from "./child.ts";
import { readReplyLines, StrayLines } from "./reply-lines.ts";
import { type AnyRequest, type Connection, type ConnectionContext, SystemGoneError } from "./system.ts";

interface Waiter {
  resolve: (reply: unknown) => void;
  reject: (error: Error) => void;
}

/** `origin` is where the user described the system. */
type LineContext = ConnectionContext & { origin: string };

/** Speaks to a long-lived process, with a JSON line for each request and each reply. Replies may come in any order. */
export class LineConnection implements Connection {
  readonly startsOnFirstRequest = true;
  private readonly child: Child;
  private readonly context: LineContext;
  private readonly graceMs: number | undefined;
  private readonly waiting = new Map<string, Waiter>();
  private readonly timedOut = new Set<string>();
  private readonly gone: Promise<void>;
  private failure: Error | undefined;
  private readonly stray = new StrayLines();

  constructor(child: Child, replies: Readable, context: LineContext, graceMs?: number) {
    this.child = child;
    this.context = context;
    this.graceMs = graceMs;
    const unfinishedLine = readReplyLines(replies, {
      onLine: (line) => this.receive(line),
      onOverflow: (error) => {
        this.fail(error);
        child.kill();
      },
    });
    this.gone = child.ended.then(
      ({ description }) => {
        this.receive(unfinishedLine());
        this.fail(new SystemGoneError(`the system ${description}`));
      },
      (error: Error) => this.fail(error),
    );
  }

  ask(request: AnyRequest, signal: AbortSignal): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      this.waiting.set(request.id, { resolve, reject });
      signal.addEventListener("abort", () => this.waiting.delete(request.id) && this.timedOut.add(request.id));
      this.child.process.stdin?.write(asciiLine(request));
    });
  }

  lastWords(): string | undefined {
    return this.stray.last || this.child.lastWords();
  }

  async close(): Promise<void> {
    // One that hangs won't notice that its input has ended.
    await this.child.stop(this.timedOut.size > 0 ? 0 : this.graceMs);
    await this.gone;
    this.context.warnings.push(...this.stray.toWarnings(this.context.origin));
  }

  private receive(line: string): void {
    if (line === "") return;
    // A log line without a line end runs into the reply after it.
    const fromBrace = line.slice(Math.max(0, line.indexOf('{"')));
    const reply = parseJson(line) ?? parseJson(fromBrace);
    const id = isObject(reply)
      ? readId(reply, line.startsWith("{") ? line : fromBrace)
      : /^\{.*?["']id["']\s*:\s*["']([^"']*)/.exec(line)?.[1];
    const waiter = this.waiting.get(String(id));
    if (waiter && !isLogEntry(reply)) {
      this.waiting.delete(String(id));
      if (isObject(reply)) waiter.resolve(reply);
      else waiter.reject(new Error(`malformed reply: expected {"id", "results"} on one line, got ${excerpt(line)}`));
    } else if (this.isUnaddressed(reply, id)) {
      this.fail(new SystemGoneError(`malformed reply: it must repeat the request's "id", got ${excerpt(line)}`));
    } else if (!this.timedOut.has(String(id))) {
      this.stray.add(line);
    }
  }

  /** Results for no request of this dataset. Waiting for a better reply would only run out the clock. */
  private isUnaddressed(reply: unknown, id: string | undefined): boolean {
    if (Array.isArray(reply))
      return reply.some((result) => hasNoteExtension(String(isObject(result) ? result.note : result)));
    return isObject(reply) && Array.isArray(reply.results) && !this.context.ids.has(String(id));
  }

  private fail(error: Error): void {
    this.failure ??= error;
    for (const waiter of this.waiting.values()) waiter.reject(this.failure);
    this.waiting.clear();
  }
}

/** A structured log may name the request too. A reply in the system's own form has a list, and no level. */
function isLogEntry(line: unknown): boolean {
  if (!isObject(line) || "results" in line || "error" in line) return false;
  if ("level" in line) return true;
  return ["msg", "message", "event"].some((key) => key in line) && !Object.values(line).some(Array.isArray);
}

/** Escaped to ASCII, a request reads the same whatever encoding the system assumes, and holds no U+2028 to end it early. */
function asciiLine(request: AnyRequest): string {
  return jsonLine(request).replace(
    /[\u007f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
