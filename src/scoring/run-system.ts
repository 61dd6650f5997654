import { setImmediate as nextTurn } from "node:timers/promises";
import { describeError, GigamindError } from "../io/errors.ts";
import { ReplyReader } from "../systems/replies/reader.ts";
import type { Reply } from "../systems/reply.ts";
import { type Connection, type Pacing, SystemGoneError } from "../systems/system.ts";
import type { Outcome, Questions } from "../tasks/task.ts";
import { TimeLimits, TimeoutError } from "./time-limits.ts";

/** So many failures before any success, or time-outs in a row, stop the run. */
const PATIENCE = 10;
/** A system in this thread gives way this often, which lets Ctrl-C in. */
const TURN_MS = 100;
const NEVER = new AbortController().signal;

/** Puts every question to a system, and then closes it. A failure is recorded as such, and never scored. */
export async function runSystem(
  connection: Connection,
  questions: Questions,
  pacing: Pacing,
  reader = new ReplyReader(undefined, undefined),
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const tally = { next: 0, done: 0, successes: 0, failures: 0, timeoutsInARow: 0 };
  const limits = new TimeLimits({
    concurrency: pacing.concurrency,
    mayAnswerInBatches: connection.startsOnFirstRequest === true,
    lastWords: () => connection.lastWords?.(),
  });
  /** Replies that the reader holds until it has found their mapping. */
  const held: Promise<void>[] = [];
  let stoppedBecause: string | undefined;
  let turnStart = performance.now();

  function recordFailure(index: number, error: unknown, isStartup = false): void {
    const message = describeError(error) || "the system failed";
    outcomes[index] = { error: message };
    if (error instanceof SystemGoneError) stoppedBecause ??= message;
    const isHung = error instanceof TimeoutError && (isStartup || ++tally.timeoutsInARow >= PATIENCE);
    if (isHung) stoppedBecause ??= "not asked: the system had stopped answering";
    if (++tally.failures >= PATIENCE && tally.successes === 0)
      stoppedBecause ??= `not asked: the first ${PATIENCE} requests failed`;
  }

  async function askNext(isStartup: boolean): Promise<void> {
    const index = tally.next++;
    const request = questions.requestAt(index);
    let start = performance.now();
    const restartClock = (spentMs = 0): void => {
      start = performance.now() - spentMs;
    };
    try {
      const ask = (signal: AbortSignal): unknown => {
        restartClock();
        return connection.ask(request, signal, restartClock);
      };
      const [flag, ms] = isStartup
        ? ["--startup-timeout-ms", pacing.startupTimeoutMs]
        : ["--timeout-ms", pacing.timeoutMs];
      const raw = await (connection.pace ? ask(NEVER) : limits.run(ask, flag, ms));
      const latency_ms = Math.round((performance.now() - start) * 1000) / 1000;
      const accept = (reply: Reply): void => {
        questions.accept(index, reply);
        outcomes[index] = isStartup || connection.pace === "recorded" ? {} : { latency_ms };
        tally.successes++;
      };
      const reply = reader.read(raw);
      if (reply instanceof Promise) held.push(reply.then(accept).catch((error) => recordFailure(index, error)));
      else accept(reply);
      tally.timeoutsInARow = 0;
    } catch (error) {
      if (error instanceof GigamindError) throw error;
      recordFailure(index, error, isStartup);
    }
    pacing.onProgress?.({ stage: "Scoring", done: ++tally.done, total: questions.count });
  }

  async function askUntilDone(): Promise<void> {
    while (tally.next < questions.count && stoppedBecause === undefined) {
      await askNext(false);
      if (performance.now() - turnStart < TURN_MS) continue;
      await nextTurn();
      turnStart = performance.now();
    }
  }

  try {
    if (connection.startsOnFirstRequest && questions.count > 0) await askNext(true);
    await Promise.all(
      Array.from({ length: connection.pace ? 1 : Math.min(pacing.concurrency, questions.count) }, askUntilDone),
    );
  } finally {
    tally.next = questions.count;
    await connection.close?.();
  }
  reader.finish();
  await Promise.all(held);
  return Array.from({ length: questions.count }, (_, index) => outcomes[index] ?? { error: stoppedBecause });
}
