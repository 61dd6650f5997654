import * as z from "zod";
import type { Endpoint } from "../io/http/endpoint.ts";
import { HttpStatusError } from "../io/http/send.ts";
import { post, reportedError, unexpectedReply } from "./api.ts";
import type { Attempt } from "./run-requests.ts";

export const CHAT_ROUTE = "/chat/completions";

/** The limit leaves room for a model that thinks first, and stops a small one that would never end. */
const SAMPLING = { temperature: 0, max_tokens: 2000 };
/** Reasoning models refuse those settings, and name them when they do. */
const REFUSES_SAMPLING = /temperature|max_tokens/;
/** The words of Azure and Gemini, DeepSeek, OpenAI and OpenRouter, and Alibaba for a passage that their filter stops. */
const REFUSES_CONTENT =
  /content[_ ](?:filter|management|policy|exists risk)|(?:input|prompt) was flagged|inappropriate content/i;
const REFUSAL_STATUSES = [400, 403];

export interface ChatMessage {
  role: "system" | "user" | "assistant";
  content: string;
}

const partsSchema = z.array(z.object({ text: z.string().default("") }));
const choiceSchema = z.object({
  message: z.object({ content: z.union([z.string(), partsSchema]).nullish() }).nullish(),
  finish_reason: z.unknown().optional(),
  error: z.unknown().optional(),
});
const replySchema = z.object({ choices: z.array(choiceSchema).min(1) });

export interface ChatReply {
  /** What the model said, which is nothing where it or the server's filter declined. */
  reply: string;
  /** Whether it ran out of tokens. */
  is_cut?: true | undefined;
}

export type Chat = (messages: readonly ChatMessage[], attempt: Attempt) => Promise<ChatReply>;

export function openChat(endpoint: Endpoint, model: string): Chat {
  let takesSampling = true;
  return async function chat(messages, attempt): Promise<ChatReply> {
    const sampling = takesSampling ? SAMPLING : undefined;
    try {
      return readContent(endpoint, await post(endpoint, { model, messages, ...sampling }, attempt));
    } catch (error) {
      const refusal = error instanceof HttpStatusError && REFUSAL_STATUSES.includes(error.status) ? error.message : "";
      if (REFUSES_CONTENT.test(refusal)) return { reply: "" };
      if (!sampling || !REFUSES_SAMPLING.test(refusal)) throw error;
      takesSampling = false;
      return chat(messages, attempt);
    }
  };
}

function readContent(endpoint: Endpoint, body: unknown): ChatReply {
  const choice = replySchema.safeParse(body).data?.choices[0];
  // A router has sent status 200 by the time that its provider fails. That is no reply, and must not be cached as one.
  if (choice?.error || choice?.finish_reason === "error")
    throw reportedError(endpoint.redact(JSON.stringify(choice.error ?? choice)));
  if (REFUSES_CONTENT.test(String(choice?.finish_reason))) return { reply: "" };
  if (!choice?.message) throw unexpectedReply(endpoint, '{"choices": [{"message": {"content": text}}]}', body);
  const { content } = choice.message;
  const reply = Array.isArray(content) ? content.map(({ text }) => text).join("") : (content ?? "");
  return { reply, is_cut: choice.finish_reason === "length" || undefined };
}
