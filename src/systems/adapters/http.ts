import * as z from "zod";
import { readEndpoint } from "../../io/http/endpoint.ts";
import { requestJson } from "../../io/http/send.ts";
import type { Adapter, SystemSpec } from "../adapter.ts";
import type { Connection } from "../system.ts";

const settingsSchema = z.strictObject({ headers: z.array(z.tuple([z.string(), z.string()])).default([]) });

type HttpSettings = z.output<typeof settingsSchema>;

/** A POST of each request. */
export const httpAdapter: Adapter<HttpSettings> = {
  type: "http",
  usage: "an http(s) address",
  settings: settingsSchema,
  readTarget: (text) => (/^https?:\/\//i.test(text) ? text : undefined),
  nameOf: ({ target, origin }) => readEndpoint(target, origin).name,
  connect: connectHttp,
};

function connectHttp({ target, origin, settings }: SystemSpec<HttpSettings>): Connection {
  const endpoint = readEndpoint(target, origin, settings.headers);
  let lastRefusal: string | undefined;
  const onBusy = (refusal: string): void => {
    lastRefusal = refusal;
  };
  return {
    lastWords: () => lastRefusal,
    ask: (request, signal, restartClock) =>
      requestJson(endpoint, { body: JSON.stringify(request), signal, onBusy, onResend: restartClock }),
  };
}
