import { GigamindError } from "../errors.ts";

/** Headers whose values describe the request, and so may stand in a message. */
const PUBLIC_HEADERS = new Set(["accept", "accept-encoding", "content-type", "host", "user-agent"]);
/** A shorter value, such as the `10` of `?limit=10`, would blank out ordinary words and numbers in a message. */
const SHORTEST_SECRET = 6;

/** Where requests go, with what they need to be let in. */
export interface Endpoint {
  /** Without a user name or password: those are in `headers`. */
  url: URL;
  headers: Headers;
  /** The address without the parts that may hold a secret, for messages and results. */
  name: string;
  /** Takes the secrets out of what the server said. It may quote a key that it refuses, and errors are saved. */
  redact(text: string): string;
}

export function isAddress(text: string): boolean {
  return /^https?:\/\//i.test(text);
}

/** `origin` says where the user wrote the address, such as a flag. An error never repeats the address. */
export function readEndpoint(address: string, origin: string, headerList: [string, string][] = []): Endpoint {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new GigamindError(
      `${origin} is no valid address. For example: http://localhost:8080/search. In a password, write / ? # as %2F %3F %23.`,
    );
  }
  const headers = new Headers(headerList);
  const [user, password] = [decodePercents(url.username), decodePercents(url.password)];
  if ((user || password) && !headers.has("authorization"))
    headers.set("authorization", `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`);
  url.username = "";
  url.password = "";

  const privateValues = [...headers].filter(([name]) => !PUBLIC_HEADERS.has(name)).map(([, value]) => value);
  const queryAsSent = url.search.split("&").map((pair) => pair.slice(pair.indexOf("=") + 1));
  const secrets = [password || user, ...privateValues, ...url.searchParams.values(), ...queryAsSent]
    .flatMap((value) => value.split(" "))
    .filter((word) => word.length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
  return {
    url,
    headers,
    name: url.origin + url.pathname,
    redact: (text) => secrets.reduce((safe, secret) => safe.replaceAll(secret, "…"), text),
  };
}

/** A `%` that starts no valid escape, as in the password `100%sure`, stands for itself. */
function decodePercents(text: string): string {
  // One ASCII character, or a run of the bytes that make up the others.
  return text.replace(/%[0-7][0-9a-f]|(?:%[89a-f][0-9a-f])+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}
