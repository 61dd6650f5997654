import * as z from "zod";
import { GigamindError } from "../../io/errors.ts";
import { countOption, readOptions, timeOption } from "../../io/option-schemas.ts";
import type { QueryKind } from "../../kinds/kind.ts";

export const MODEL_EXAMPLE = "--model-url http://localhost:11434/v1 --model llama3.2";

/** For the kind `question`. Without that kind they have no effect, and nothing is sent. */
export interface ModelOptions {
  /** An OpenAI-compatible API. It may be left out if all replies are cached. */
  modelUrl?: string;
  /** As the server names it. */
  model?: string;
  /** Defaults to the environment's `GIGAMIND_MODEL_KEY`. It is never saved. */
  modelKey?: string;
  /** The most passages that the model is asked about. Defaults to 200. */
  maxQuestions?: number;
  /** Requests at a time. Defaults to 4. */
  concurrency?: number;
  /** How long the server may go without answering. Defaults to five minutes, since it may have to load the model. */
  timeoutMs?: number;
}

const optionsSchema = z.object({
  modelUrl: z.string({ error: "takes an address" }).optional(),
  model: z.string({ error: "takes a name" }).trim().default(""),
  modelKey: z.string({ error: "takes text" }).optional(),
  maxQuestions: countOption.default(200),
  concurrency: countOption.default(4),
  timeoutMs: timeOption.default(300_000),
});

export type ModelSettings = z.output<typeof optionsSchema>;

/** `undefined` if none of the kinds needs a model. */
export function resolveModelSettings(options: ModelOptions, kinds: readonly QueryKind[]): ModelSettings | undefined {
  const settings = readOptions(optionsSchema, options);
  const kind = kinds.find(({ writing }) => writing);
  if (kind && settings.model === "") {
    throw new GigamindError(
      `--kinds ${kind.name} sends passages of the notes to a model that you name.\nAdd --model-url and --model, such as ${MODEL_EXAMPLE}.`,
    );
  }
  return kind && settings;
}
