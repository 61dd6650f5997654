import type { Readable } from "node:stream";
import { isObject, parseJson } from "../../io/json-values.ts";
import { jsonLine } from "../../io/write.ts";
import { Child } from "../child.ts";
import { readReplyLines } from "../reply-lines.ts";

export interface Tag {
  name: string;
  kind: string;
  line: number;
  scope?: string;
  scopeKind?: string;
}

interface Request {
  tags: Tag[];
  resolve(tags: Tag[]): void;
  reject(error: Error): void;
}

/** Ctags in its interactive mode, which tags one file after another. To start it for each would take longer than that. */
export class CtagsProcess {
  /** Once it is set, no more files can be tagged. */
  failure: Error | undefined;
  private readonly child: Child;
  private request: Request | undefined;

  constructor(command: readonly [string, ...string[]], root: string) {
    this.child = new Child(command, root, "pipe");
    readReplyLines(this.child.process.stdout as Readable, {
      onLine: (line) => this.receive(parseJson(line)),
      onOverflow: (error) => this.fail(error),
    });
    this.child.ended.then(
      ({ description }) => this.fail(new Error(`ctags ${description}`)),
      (error: Error) => this.fail(error),
    );
  }

  /** One file at a time. */
  tag(filename: string, signal: AbortSignal): Promise<Tag[]> {
    signal.addEventListener("abort", () => this.fail(signal.reason));
    return new Promise((resolve, reject) => {
      this.request = { tags: [], resolve, reject };
      this.child.process.stdin?.write(jsonLine({ command: "generate-tags", filename }));
    });
  }

  stop(): Promise<void> {
    return this.child.stop();
  }

  private receive(line: unknown): void {
    if (!isObject(line)) return;
    const { request } = this;
    if (line._type === "tag" && typeof line.name === "string") request?.tags.push(line as unknown as Tag);
    else if (line._type === "completed") request?.resolve(request.tags);
    // It would go on after this, as if an unknown language had not been named.
    else if (line._type === "error" && line.fatal) this.fail(new Error(`ctags: ${line.message}`));
  }

  private fail(error: Error): void {
    this.failure ??= error;
    this.request?.reject(this.failure);
    this.child.kill();
  }
}
