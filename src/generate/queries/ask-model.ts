// The only stage that waits on a model. Its replies are kept as they came, so every later stage can run again offline.
import * as z from "zod";
import { repliesPathOf } from "../../datasets/manifest.ts";
import { describeError, GigamindError } from "../../io/errors.ts";
import { sha256 } from "../../io/hash.ts";
import type { Endpoint } from "../../io/http/endpoint.ts";
import { HttpStatusError } from "../../io/http/send.ts";
import type { RunOptions } from "../../io/options.ts";
import { readModelEndpoint, suggestsWrongModel } from "../../models/api.ts";
import { CHAT_ROUTE, type ChatMessage, type ChatReply, openChat } from "../../models/chat.ts";
import { ReplyCache } from "../../models/reply-cache.ts";
import { runRequests } from "../../models/run-requests.ts";
import { countOf } from "../../text/counts.ts";
import { MODEL_EXAMPLE, type ModelSettings } from "./model-options.ts";

/** OpenAI's key goes to OpenAI, or to a proxy on this machine, and to nobody else. */
const OPENAI_KEY_HOSTS = ["api.openai.com", "localhost", "127.0.0.1", "[::1]"];

/** Those with which a server may fail on one text and no other. */
const PASSAGE_STATUSES = [400, 413, 422, 500];

const entrySchema = z.object({ reply: z.string(), is_cut: z.literal(true).optional() });

interface Asking extends RunOptions {
  dataset: string;
  /** Reads the cache, and sends nothing. */
  isOffline: boolean;
  /** The keys of what this run has sent, to which more are added. A run that starts again finds them in the cache. */
  sent: Set<string>;
}

export interface Prompt {
  messages: ChatMessage[];
  /** The note that it is about. */
  path: string;
}

export interface Replies {
  /** For each prompt. Only offline can one be missing. */
  replies: (ChatReply | undefined)[];
  /** How many of them were in the cache before the run. */
  cached: number;
}

export async function askModel(
  prompts: readonly Prompt[],
  settings: ModelSettings,
  { dataset, isOffline, sent, onProgress }: Asking,
): Promise<Replies> {
  const { model, modelUrl, concurrency, timeoutMs } = settings;
  const endpoint = modelUrl === undefined ? undefined : findEndpoint(modelUrl, settings.modelKey);
  const cache = new ReplyCache(repliesPathOf(dataset), entrySchema);
  const known = new Map<string, ChatReply>(cache.read());
  // The address is no part of the key, so the cache holds when the server moves or is gone.
  const requests = prompts.map((prompt) => ({ ...prompt, key: sha256(JSON.stringify([model, prompt.messages])) }));
  const missing = requests.filter(({ key }) => !known.has(key));

  if (missing.length > 0 && !isOffline) {
    if (!endpoint) {
      throw new GigamindError(
        `${model} has yet to be asked about ${countOf(missing.length, "passage")}.\nAdd --model-url, as in ${MODEL_EXAMPLE}.`,
      );
    }
    const chat = openChat(endpoint, model);
    let done = requests.length - missing.length;
    let failedNote: string | undefined;
    const report = (): void => onProgress?.({ stage: "Writing questions", done, total: requests.length });
    cache.checkWritable();
    report();
    await runRequests(missing, { concurrency, timeoutMs, timeoutName: "--timeout-ms" }, async (request, attempt) => {
      const reply = await chat(request.messages, attempt).catch((error: unknown) => {
        failedNote ??= request.path;
        throw error;
      });
      cache.add([{ key: request.key, ...reply }]);
      known.set(request.key, reply);
      sent.add(request.key);
      done++;
      report();
    }).catch((error: unknown) => {
      if (error instanceof GigamindError) throw error;
      const advice = adviseOn(error, `${done} of ${requests.length}`, done > 0 ? failedNote : undefined);
      throw new GigamindError(`The model ${model} wrote no reply: ${describeError(error)}\n${advice}`);
    });
  }
  const cached = requests.filter(({ key }) => known.has(key) && !sent.has(key)).length;
  return { replies: requests.map(({ key }) => known.get(key)), cached };
}

function findEndpoint(url: string, givenKey: string | undefined): Endpoint {
  const takesOpenAiKey = URL.canParse(url) && OPENAI_KEY_HOSTS.includes(new URL(url).hostname);
  const key = givenKey ?? (process.env.GIGAMIND_MODEL_KEY || (takesOpenAiKey ? process.env.OPENAI_API_KEY : undefined));
  return readModelEndpoint({ url, origin: "--model-url", key }, CHAT_ROUTE);
}

/** `note` is the one that it failed on, if it has answered for others. */
function adviseOn(error: unknown, progress: string, note: string | undefined): string {
  const status = error instanceof HttpStatusError ? error.status : undefined;
  if (status === 401 || status === 403) return "Put the server's key in the environment variable GIGAMIND_MODEL_KEY.";
  if (suggestsWrongModel(error))
    return "Check --model, and that --model-url is the API's, such as http://localhost:11434/v1.";
  const remedy = note
    ? `If it fails on ${note} again, leave that out with --exclude.`
    : "Check that --model is a chat model.";
  const wayRound = status && PASSAGE_STATUSES.includes(status) ? ` ${remedy}` : "";
  return `The cache has ${progress} replies, and the next run goes on from there.${wayRound}`;
}
