export class TimeoutError extends Error {}

/** A request that is in flight. */
interface Waiting {
  timer: NodeJS.Timeout;
  /** How many more requests may have been ahead of it. */
  ahead: number;
}

/**
 * Gives each request its time. A system that answers one at a time has the others queue, which is our doing and not
 * its fault. So a request's clock starts again whenever one that may have been ahead of it is answered.
 */
export class TimeLimits {
  private readonly waiting = new Set<Waiting>();
  private readonly concurrency: number;
  private readonly lastWords: () => string | undefined;

  constructor(concurrency: number, lastWords: () => string | undefined) {
    this.concurrency = concurrency;
    this.lastWords = lastWords;
  }

  /** `flag` is the one that set the limit. */
  async run(ask: (signal: AbortSignal) => unknown, flag: string, ms: number): Promise<unknown> {
    const controller = new AbortController();
    let expire: (error: Error) => void;
    const timeout = new Promise((_, reject) => {
      expire = reject;
    });
    const timer = setTimeout(() => {
      const said = this.lastWords();
      expire(new TimeoutError(`timed out after ${ms} ms (${flag})${said ? `; it last said: ${said}` : ""}`));
      controller.abort();
    }, ms);
    const request = { timer, ahead: this.concurrency - 1 };
    this.waiting.add(request);
    try {
      return await Promise.race([timeout, ask(controller.signal)]);
    } finally {
      clearTimeout(timer);
      this.waiting.delete(request);
      if (!controller.signal.aborted) for (const other of this.waiting) if (other.ahead-- > 0) other.timer.refresh();
    }
  }
}
