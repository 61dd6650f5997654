import * as z from "zod";
import { GigamindError } from "../../io/errors.ts";
import { type Endpoint, isAddress, readEndpoint } from "../../io/http/endpoint.ts";
import { type HttpRequest, HttpStatusError, requestJson } from "../../io/http/send.ts";
import { isObject } from "../../io/json-values.ts";
import type { Adapter, SystemSpec } from "../adapter.ts";
import { headersSetting } from "../settings.ts";
import type { AnyRequest, Connection, ConnectionContext } from "../system.ts";
import type { Values } from "../template.ts";
import {
  fillTemplate,
  fillText,
  holdsQuestion,
  listPlaceholders,
  templateSetting,
  toText,
  valuesOf,
} from "../template.ts";

const SCHEME_AND_HOST = /^[^/]*\/\/[^/?#]*/;
const BAD_REQUEST_STATUSES = new Set([400, 422]);
const FORM_TYPE = /^application\/x-www-form-urlencoded/i;

const settingsSchema = z.strictObject({
  method: z
    .literal(["GET", "POST", "PUT", "get", "post", "put"], { error: "takes GET, POST or PUT" })
    .optional()
    .describe("Defaults to POST, or to GET if the address alone holds the query."),
  request: templateSetting,
  headers: headersSetting,
});

type HttpSpec = SystemSpec<z.output<typeof settingsSchema>>;
type Sender = (request: AnyRequest, values: Values) => Pick<HttpRequest, "method" | "url" | "body">;

/** A call for each request: a POST of the request itself, or whatever the address and the `request` template make. */
export const httpAdapter: Adapter<HttpSpec["settings"]> = {
  type: "http",
  usage: "an http(s) address",
  settings: settingsSchema,
  readTarget: (text) => (isAddress(text) ? text : undefined),
  nameOf: ({ target, origin }) => readEndpoint(target, origin).name.replace(/%7B(\w+)%7D/g, "{$1}"),
  connect: connectHttp,
};

function connectHttp(spec: HttpSpec, context: ConnectionContext): Connection {
  const endpoint = readEndpoint(spec.target, spec.origin, spec.settings.headers);
  const toCall = planCalls(spec, endpoint);
  const sendsOwnForm = spec.settings.request === undefined && !holdsQuestion(spec.target);
  let lastRefusal: string | undefined;
  const onBusy = (refusal: string): void => {
    lastRefusal = refusal;
  };
  return {
    lastWords: () => lastRefusal,
    redact: endpoint.redact,
    ask(request, signal, restartClock): Promise<unknown> {
      const call = toCall(request, valuesOf(request, context, spec.origin));
      return requestJson(endpoint, { ...call, signal, onBusy, onResend: restartClock }).catch((error) => {
        if (!sendsOwnForm || !(error instanceof HttpStatusError && BAD_REQUEST_STATUSES.has(error.status))) throw error;
        throw new Error(
          `${error.message} (it was sent {${Object.keys(request).join(", ")}}; a config's "request" sends what it takes)`,
        );
      });
    },
  };
}

function planCalls({ target, origin, settings }: HttpSpec, endpoint: Endpoint): Sender {
  const { request: template } = settings;
  const path = target.replace(SCHEME_AND_HOST, "");
  // Otherwise a dataset's text would choose the server that is sent the headers.
  if (listPlaceholders(endpoint.url.host).length > 0)
    throw new GigamindError(`${origin} has a placeholder in its host. One can stand only in the path or the query.`);
  const asksByAddress = holdsQuestion(path);
  const method = settings.method?.toUpperCase() ?? (asksByAddress && template === undefined ? "GET" : "POST");
  if (!asksByAddress && (template === undefined ? method === "GET" : !holdsQuestion(template)))
    throw new GigamindError(`${origin} never sends the query. Put {query} in its address or its request.`);
  const isForm = FORM_TYPE.test(endpoint.headers.get("content-type") ?? "");
  if ((method === "GET" || isForm) && template !== undefined && !isObject(template))
    throw new GigamindError(`${origin} sends parameters, so its request takes keys with values, such as q: "{query}".`);

  return (request, values) => {
    const url = new URL(endpoint.url.origin + fillText(path, values, encodeForUrl));
    if (template === undefined && asksByAddress) return { method, url };
    const content = template === undefined ? request : fillTemplate(template, values);
    if (method !== "GET") return { method, url, body: isForm ? toParameters(content) : JSON.stringify(content) };
    url.search = [url.search, toParameters(content)].filter((part) => part !== "").join("&");
    return { method, url };
  };
}

/** A list gives its key once for each item. */
function toParameters(content: unknown): string {
  return Object.entries(content as object)
    .flatMap(([key, value]) => [value].flat().map((item) => `${encodeForUrl(key)}=${encodeForUrl(toText(item))}`))
    .join("&");
}

/** Unlike `encodeURIComponent`, this takes half a surrogate pair. `%20` is a space in a path too, and `+` is not. */
function encodeForUrl(text: string): string {
  return new URLSearchParams({ "": text }).toString().slice(1).replaceAll("+", "%20");
}
