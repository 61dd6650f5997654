// A system that stays running, and is asked each question as the page comes to it.
import type { Corpus } from "../corpus/corpus.ts";
import { describeError } from "../io/errors.ts";
import { questionSystem } from "../scoring/question-system.ts";
import type { ChosenSystem } from "../systems/choose-system.ts";
import type { Connection, Pacing, SearchRequest } from "../systems/system.ts";
import { Ranker } from "../tasks/ranking/ranker.ts";

export type SystemAnswer = { notes: string[] } | { error: string };

export class LiveSystem {
  readonly name: string;
  private readonly system: ChosenSystem<Corpus>;
  private readonly pacing: Pacing;
  private readonly answers = new Map<string, Promise<SystemAnswer>>();
  private connection: Promise<Connection> | undefined;
  /** Requests go one at a time, since a reworded question has the id of its old wording. */
  private last: Promise<unknown> = Promise.resolve();
  private isClosed = false;

  constructor(system: ChosenSystem<Corpus>, pacing: Pacing) {
    this.name = system.name;
    this.system = system;
    this.pacing = pacing;
  }

  /** Each wording is asked once. `ids` are those of the whole dataset. */
  ask(request: SearchRequest, corpus: Corpus, ids: () => ReadonlySet<string>): Promise<SystemAnswer> {
    const key = JSON.stringify(request);
    const known = this.answers.get(key);
    if (known) return known;
    const answer = this.last
      .then(() => this.askNow(request, corpus, ids()))
      .catch(async (error): Promise<SystemAnswer> => {
        // It may have crashed or hung, so the next question starts it anew.
        await this.disconnect();
        return { error: describeError(error) };
      });
    this.answers.set(key, answer);
    this.last = answer;
    return answer;
  }

  /** Lets a failure be tried again, once it has been shown. */
  forget(request: SearchRequest): void {
    this.answers.delete(JSON.stringify(request));
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.disconnect();
  }

  private async askNow(request: SearchRequest, corpus: Corpus, ids: ReadonlySet<string>): Promise<SystemAnswer> {
    if (this.isClosed) return { notes: [] };
    const ranker = new Ranker(corpus, 1);
    let notes: string[] = [];
    const { outcomes } = await questionSystem(
      { ...this.system, connect: (...given) => this.borrowConnection(...given) },
      {
        corpus,
        ids,
        isRanking: true,
        questions: {
          count: 1,
          requestAt: () => request,
          accept(_, { results }): void {
            ({ notes } = ranker.rank(results, new Set(), request.k));
          },
        },
      },
      this.pacing,
    );
    if (outcomes[0]?.error) throw new Error(outcomes[0].error);
    return { notes };
  }

  /** A run closes its connection, so it gets one that can't be closed. */
  private async borrowConnection(...given: Parameters<ChosenSystem<Corpus>["connect"]>): Promise<Connection> {
    const isFirst = this.connection === undefined;
    this.connection ??= Promise.resolve(this.system.connect(...given));
    const connection = await this.connection;
    return {
      ask: (...request) => connection.ask(...request),
      pace: connection.pace,
      startsOnFirstRequest: isFirst && connection.startsOnFirstRequest,
      lastWords: () => connection.lastWords?.(),
      redact: (text) => connection.redact?.(text) ?? text,
    };
  }

  private async disconnect(): Promise<void> {
    const { connection } = this;
    this.connection = undefined;
    // Why it failed to start has been reported with the question that started it.
    await connection?.then((started) => started.close?.()).catch(() => undefined);
  }
}
