// Serves the page on loopback, to the holder of its token alone. The page can read every note and rewrite the dataset,
// so neither another user of the machine nor a web site that the browser has open may reach it.
import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readBody } from "node:stream/consumers";
import { describeError, GigamindError } from "../io/errors.ts";
import { sha256 } from "../io/hash.ts";
import { parseJson } from "../io/json-values.ts";
import { formatMegabytes } from "../io/limits.ts";
import { ConflictError } from "./dataset-file.ts";
import { viewNote } from "./note-view.ts";
import { changeSchema } from "./protocol.ts";
import { readShell, type Shell } from "./shell.ts";
import type { Workspace } from "./workspace.ts";

const LOOPBACK = "127.0.0.1";
const TOKEN_BYTES = 24;
const MAX_BODY_BYTES = 4 * 1024 * 1024;

interface Reply {
  status: number;
  type: string;
  body: string;
}

type Route = (workspace: Workspace, given: (name: string) => string, request: IncomingMessage) => unknown;

const ROUTES: Record<string, Route> = {
  "GET /api/listing": (workspace, given) => workspace.list(given("revision"), given("notes") !== ""),
  "GET /api/pool": (workspace, given) => workspace.pool(given("id")),
  "GET /api/search": (workspace, given) => workspace.search(given("text"), given("query")),
  "GET /api/note": ({ notes }, given) =>
    viewNote(notes.corpus, given("path"), given("query"), Number(given("near")) || 0),
  async "POST /api/change"(workspace, _, request): Promise<unknown> {
    if (!(Number(request.headers["content-length"]) <= MAX_BODY_BYTES)) {
      throw new GigamindError(
        `A change is limited to ${formatMegabytes(MAX_BODY_BYTES)}. Import so many questions from a file.`,
      );
    }
    const { data } = changeSchema.safeParse(parseJson(await readBody(request)));
    if (!data) throw new GigamindError("That is no change that the page makes.");
    return workspace.change(data);
  },
};

export async function serve(workspace: Workspace, port: number): Promise<{ url: string; close(): Promise<void> }> {
  const token = randomBytes(TOKEN_BYTES).toString("hex");
  const shell = readShell();
  // A long question comes in the address, percent-encoded.
  const server = createServer({ maxHeaderSize: 256 * 1024 }, async (request, response) => {
    send(response, refuse(request, token) ?? (await answer(request, workspace, shell)), shell);
  });
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    throw new GigamindError(`Can't listen on port ${port}: ${describeError(error)}. Pass another --port, or none.`);
  }
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/?token=${token}`,
    async close(): Promise<void> {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

/** A site can point its own name at loopback, which `Host` shows, or have the browser post here, which `Origin` shows. */
function refuse(request: IncomingMessage, token: string): Reply | undefined {
  const { host = "", origin } = request.headers;
  const ownHosts = [LOOPBACK, "localhost"].map((name) => new URL(`http://${name}:${request.socket.localPort}`).host);
  const isOwn = ownHosts.includes(host) && (origin === undefined || origin === `http://${host}`);
  const given = readAddress(request).parameters.get("token") ?? "";
  if (isOwn && timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(token)))) return undefined;
  return asJson(403, { error: "Open the whole address that `gigamind eval review` printed, with its token." });
}

async function answer(request: IncomingMessage, workspace: Workspace, shell: Shell): Promise<Reply> {
  const { path, parameters } = readAddress(request);
  const name = `${request.method} ${path}`;
  if (name === "GET /") return { status: 200, type: "text/html", body: shell.html };
  const route = ROUTES[name];
  if (!route) return asJson(404, { error: "There is no such page." });
  try {
    return asJson(200, (await route(workspace, (key) => parameters.get(key) ?? "", request)) ?? null);
  } catch (error) {
    const status = error instanceof ConflictError ? 409 : error instanceof GigamindError ? 400 : 500;
    return asJson(status, { error: describeError(error) });
  }
}

function readAddress({ url = "" }: IncomingMessage): { path: string; parameters: URLSearchParams } {
  const [path = ""] = url.split("?", 1);
  return { path, parameters: new URLSearchParams(url.slice(path.length)) };
}

function asJson(status: number, value: unknown): Reply {
  return { status, type: "application/json", body: JSON.stringify(value) };
}

function send(response: ServerResponse, { status, type, body }: Reply, { policy }: Shell): void {
  response.writeHead(status, {
    "Content-Type": `${type}; charset=utf-8`,
    "Content-Security-Policy": policy,
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
  });
  response.end(body);
}
