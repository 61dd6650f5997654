// Gives each request its time. A system that answers one at a time has the others queue, which is our doing and not
// its fault, so the time in that queue must not count.
export class TimeoutError extends Error {}

type Ask = (signal: AbortSignal) => unknown;

/** A request that is in flight. */
interface Waiting {
  timer: NodeJS.Timeout;
  /** How many more requests may have been ahead of it. */
  ahead: number;
  /** Its own time is up, and it is waited for only in case it is part of a batch. */
  isOverdue: boolean;
  reply?: Promise<unknown>;
}

interface Traits {
  concurrency: number;
  /** A program may read all the requests in its pipe, and work through them before it writes any reply. */
  mayAnswerInBatches: boolean;
  lastWords(): string | undefined;
}

export class TimeLimits {
  private readonly waiting = new Set<Waiting>();
  private readonly traits: Traits;
  /** Set once requests go one at a time. It settles when the last in line has had its turn. */
  private line: Promise<unknown> | undefined;
  /** Since the last reply. Such a system isn't given a batch's time again. */
  private hasTimedOut = false;

  constructor(traits: Traits) {
    this.traits = traits;
  }

  /** `flag` is the one that set the limit. `ask` may be called twice. */
  async run(ask: Ask, flag: string, ms: number): Promise<unknown> {
    if (!this.line) {
      const { reply, isOverdue } = await this.time(ask, flag, ms);
      if (!isOverdue) return reply;
    }
    // Only by asking again, alone, can a slow request be told from one that waited for its batch.
    this.line ??= Promise.allSettled([...this.waiting].map(({ reply }) => reply));
    const turn = this.line.then(() => this.time(ask, flag, ms));
    this.line = turn.catch(() => {});
    return (await turn).reply;
  }

  private async time(ask: Ask, flag: string, ms: number): Promise<{ reply: unknown; isOverdue: boolean }> {
    const { concurrency, mayAnswerInBatches, lastWords } = this.traits;
    const controller = new AbortController();
    let expire: (error: Error) => void;
    const timeout = new Promise((_, reject) => {
      expire = reject;
    });
    let extensions = 0;
    const timer = setTimeout(() => {
      const mayBeInBatch = mayAnswerInBatches && request.ahead >= 0 && !this.hasTimedOut;
      if (mayBeInBatch && ++extensions < this.waiting.size) {
        request.isOverdue = true;
        timer.refresh();
        return;
      }
      this.hasTimedOut = true;
      const said = lastWords();
      expire(new TimeoutError(`timed out after ${ms} ms (${flag})${said ? `; it last said: ${said}` : ""}`));
      controller.abort();
    }, ms);
    const request: Waiting = { timer, ahead: concurrency - 1, isOverdue: false };
    this.waiting.add(request);
    try {
      request.reply = Promise.race([timeout, ask(controller.signal)]);
      return { reply: await request.reply, isOverdue: request.isOverdue };
    } finally {
      clearTimeout(timer);
      this.waiting.delete(request);
      if (!controller.signal.aborted) this.moveQueueUp();
    }
  }

  /** A request's clock starts again whenever one that may have been ahead of it is answered. */
  private moveQueueUp(): void {
    this.hasTimedOut = false;
    for (const other of this.waiting) if (other.ahead-- > 0) other.timer.refresh();
  }
}
