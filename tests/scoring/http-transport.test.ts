import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { scoreSearch } from "gigamind-eval";
import { expect, test } from "vitest";
import { serve } from "../support/servers.ts";
import { numberedSet } from "../support/vaults.ts";

const one = numberedSet(1);
const answer = ({ query }, response) => response.end(JSON.stringify([query]));
const askOnce = async (system, options = {}) => (await scoreSearch({ ...one, system, ...options })).items[0];

test("a request is sent again when the server had closed its kept-alive connection", async () => {
  const used = new WeakSet();
  let closed = 0;
  const system = await serve((body, response, { socket }) => {
    if (used.has(socket)) {
      closed++;
      socket.destroy();
    } else answer(body, response);
    used.add(socket);
  });
  const { errors, metrics } = await scoreSearch({ ...numberedSet(20), system });
  expect([errors, metrics.mrr.mean]).toEqual([[], 1]);
  expect(closed).toBeGreaterThan(0);
});

test("a server that drops a new connection is asked once, and that is an error", async () => {
  let asked = 0;
  const system = await serve((_, response) => {
    asked++;
    response.destroy();
  });
  expect((await askOnce(system)).error).toBe(`can't reach ${system}/: the server closed the connection`);
  expect(asked).toBe(1);
});

test("retries go on past six, with a pause even after Retry-After: 0, and the waiting is no latency", async () => {
  const times = [];
  const system = await serve((body, response) => {
    if (times.push(performance.now()) > 6) answer(body, response);
    else response.writeHead(times.length % 2 ? 429 : 503, { "retry-after": "0" }).end();
  });
  const { rank, latency_ms } = await askOnce(system, { timeoutMs: 60_000 });
  const sinceLastRefusal = performance.now() - times[5];
  expect(rank).toBe(1);
  expect(times[6] - times[0]).toBeGreaterThan(4000);
  expect(latency_ms).toBeLessThan(sinceLastRefusal - 1900);
});

test.each([
  ["seconds", () => "3600"],
  ["a date", () => new Date(Date.now() + 3_600_000).toUTCString()],
])("Retry-After in %s is obeyed until the time is up", async (_, retryAfter) => {
  let asked = 0;
  const system = await serve((_, response) => {
    asked++;
    response.writeHead(429, { "retry-after": retryAfter() }).end("slow down");
  });
  const { error } = await askOnce(system, { timeoutMs: 1500 });
  expect(error).toMatch(/timed out after 1500 ms.*HTTP 429 \(retry after 3\d{3} s\) slow down/);
  expect(asked).toBe(1);
});

test("a Host header arrives", async () => {
  const system = await serve((body, response, { headers }) =>
    headers.host === "search.example" ? answer(body, response) : response.writeHead(404).end(),
  );
  expect(await askOnce(system, { headers: ["Host: search.example"] })).toMatchObject({ rank: 1 });
});

test("a port that browsers refuse works", async () => {
  // The first of them that is free.
  const system = await [6665, 6666, 6669, 10080].reduce(
    (started, port) => started.catch(() => serve(answer, port)),
    Promise.reject(),
  );
  expect(await askOnce(system)).toMatchObject({ rank: 1 });
});

test.each([
  ["me:100%sure", "me:100%sure"],
  ["me:50%de@l%", "me:50%de@l%"],
  ["me:p%C3%A4ss%2Fword", "me:päss/word"],
  [":only-a-key", ":only-a-key"],
])("the credentials %s are sent as %s, and never saved", async (written, sent) => {
  let received: unknown;
  const url = await serve((_, response, { headers }) => {
    received = Buffer.from(headers.authorization.slice("Basic ".length), "base64").toString();
    response.writeHead(401).end(`no user ${received}`);
  });
  const result = await scoreSearch({ ...one, system: url.replace("//", `//${written}@`) });
  expect(received).toBe(sent);
  expect(result.items[0].error).toMatch(/HTTP 401 no user \w*:…$/);
});

test.each([
  ["gzip", gzipSync],
  ["deflate", deflateSync],
  ["br", brotliCompressSync],
  ["identity", String],
])("a reply in %s with a byte order mark is read", async (encoding, compress) => {
  const system = await serve((_, response) =>
    response.writeHead(200, { "content-encoding": encoding }).end(compress('\ufeff["n0"]')),
  );
  expect(await askOnce(system)).toMatchObject({ rank: 1 });
});

function pour(response) {
  const block = Buffer.alloc(2 ** 20, " ");
  response.on("drain", () => response.write(block)).write(block);
}

test.each([
  ["never ends", pour, "the reply is over the limit of 64 MB"],
  [
    "is small only while compressed",
    (response) => response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(Buffer.alloc(65 * 2 ** 20))),
    "the reply is over the limit of 64 MB",
  ],
  ["breaks off", (response) => response.write('["n0"', () => response.destroy()), "broke off: the server closed"],
  [
    "redirects",
    (response) => response.writeHead(307, { location: "/v2/search?token=abc" }).end(),
    "HTTP 307, a redirect to /v2/search, which is not followed",
  ],
  ["is an error with status 200", (response) => response.end('{"error": {"key": "s3cret-key"}}'), '{"key":"…"}'],
])("a reply that %s is an error", async (_, respond, message) => {
  const url = await serve((_, response) => respond(response));
  expect((await askOnce(`${url}?key=s3cret-key`, { timeoutMs: 60_000 })).error).toContain(message);
});

test("the time limit covers a reply that starts and then stalls", async () => {
  const system = await serve((_, response) => response.write("["));
  expect((await askOnce(system, { timeoutMs: 300 })).error).toContain("timed out after 300 ms");
});

test("https to a plain server suggests http", async () => {
  const url = await serve(answer);
  expect((await askOnce(url.replace("http", "https"))).error).toContain("Should the address start with http://?");
});
