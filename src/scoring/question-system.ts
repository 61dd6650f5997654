import type { Corpus } from "../corpus/corpus.ts";
import { memoizeFew } from "../io/collections.ts";
import { GigamindError } from "../io/errors.ts";
import { isObject } from "../io/json-values.ts";
import { type Warning, warningAbout } from "../io/warnings.ts";
import type { ChosenSystem } from "../systems/choose-system.ts";
import type { Identify } from "../systems/replies/find-mapping.ts";
import type { Mapping } from "../systems/replies/mapping.ts";
import { ReplyReader } from "../systems/replies/reader.ts";
import type { Connection, ConnectionContext, Pacing } from "../systems/system.ts";
import type { Outcome, Questions } from "../tasks/task.ts";
import { detach } from "../text/fold.ts";
import { runSystem } from "./run-system.ts";

type Redact = (text: string) => string;

const REMEMBERED_NAMES = 20_000;

export interface Interview extends Omit<ConnectionContext, "root" | "pacing" | "requests" | "warnings"> {
  questions: Questions;
}

export interface Answers {
  outcomes: Outcome[];
  warnings: Warning[];
  version: string | undefined;
  /** If it had to be found from the replies. */
  mapping: Mapping | undefined;
  foundSettings: Connection["foundSettings"];
  isFedCorpus: boolean;
}

/** Starts a system and puts the questions to it. All that it says passes through here, and loses its secrets on the way. */
export async function questionSystem(
  system: ChosenSystem<Corpus>,
  { corpus, questions, isRanking, ...context }: Interview,
  pacing: Pacing,
): Promise<Answers> {
  const warnings: Warning[] = [];
  // Replies are read while the other requests' clocks run, and the same lines come in many of them.
  const remembered = memoizeFew(REMEMBERED_NAMES, (name: string) => corpus.identify(name));
  const identify: Identify = (name) => remembered(detach(name));
  const reader = new ReplyReader(system.mapping, isRanking ? identify : undefined);
  let connection: Connection | undefined;
  const redact: Redact = (text) => {
    const safe = system.redact?.(text) ?? text;
    return connection?.redact?.(safe) ?? safe;
  };
  try {
    const setting = { ...context, root: corpus.root, corpus, isRanking, pacing, requests: questions, warnings };
    connection = await system.connect(corpus, setting);
    const hasSecrets = isRanking && (system.redact ?? connection.redact) !== undefined;
    const asked = hasSecrets ? redactingNames(questions, redact, identify) : questions;
    const outcomes = await runSystem(connection, asked, pacing, reader);
    for (const problem of reader.findProblems()) warnings.push(warningAbout(system.name, problem));
    return {
      outcomes: outcomes.map((outcome) => (outcome.error ? { error: redact(outcome.error) } : outcome)),
      warnings: warnings.map(({ code, file, message }) => ({ code, file: redact(file), message: redact(message) })),
      version: connection.version,
      mapping: reader.found,
      foundSettings: connection.foundSettings,
      isFedCorpus: connection.isFedCorpus ?? false,
    };
  } catch (error) {
    throw error instanceof GigamindError ? new GigamindError(redact(error.message)) : error;
  }
}

/** A name that fits no note is saved as it came, and may be an address with a key in it. */
function redactingNames(questions: Questions, redact: Redact, identify: Identify): Questions {
  const isKnown = (name: string): boolean => identify(name.trim()) !== undefined;
  const safeName = (name: string): string => (redact(name) === name || isKnown(name) ? name : redact(name));
  const safeResult = (result: unknown): unknown => {
    if (typeof result === "string") return safeName(result);
    return isObject(result) && typeof result.note === "string" ? { ...result, note: safeName(result.note) } : result;
  };
  return {
    count: questions.count,
    requestAt: (index) => questions.requestAt(index),
    accept: (index, reply) => questions.accept(index, { ...reply, results: reply.results.map(safeResult) }),
  };
}
