import type { HttpRequest } from "../io/http/send.ts";

export type Attempt = Pick<HttpRequest, "signal" | "onBusy" | "onResend">;

export interface RequestPacing {
  concurrency: number;
  /** How long the server may go without answering any request. */
  timeoutMs: number;
  /** The flag or key that sets it. */
  timeoutName: string;
}

/**
 * Sends a request for each item, a few at a time. The time limit starts again with every reply, so the queue of a server
 * that takes one request at a time doesn't count against it. After a failure no more are sent, and those under way
 * finish, so that their replies can be kept.
 */
export async function runRequests<T>(
  items: readonly T[],
  { concurrency, timeoutMs, timeoutName }: RequestPacing,
  send: (item: T, attempt: Attempt) => Promise<void>,
): Promise<void> {
  const underWay = new Set<AbortController>();
  let failure: unknown;
  let lastRefusal: string | undefined;
  const onBusy = (refusal: string): void => {
    lastRefusal = refusal;
  };
  const timer = setTimeout(() => {
    const said = lastRefusal ? `; it last said: ${lastRefusal}` : "";
    failure ??= new Error(`timed out after ${timeoutMs} ms (${timeoutName})${said}`);
    for (const controller of underWay) controller.abort();
  }, timeoutMs);

  let next = 0;
  async function sendUntilDone(): Promise<void> {
    while (next < items.length && failure === undefined) {
      const controller = new AbortController();
      underWay.add(controller);
      try {
        await send(items[next++] as T, { signal: controller.signal, onBusy });
        timer.refresh();
      } catch (error) {
        failure ??= error;
      }
      underWay.delete(controller);
    }
  }

  await Promise.all(Array.from({ length: Math.min(concurrency, items.length) }, sendUntilDone));
  clearTimeout(timer);
  if (failure !== undefined) throw failure;
}
