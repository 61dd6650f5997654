// A language server's process, and the part of the protocol that lists a file's symbols.

import { once } from "node:events";
import path from "node:path";
import type { Readable, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import {
  CancellationTokenSource,
  ConnectionError,
  createMessageConnection,
  ErrorCodes,
  type InitializeParams,
  type InitializeResult,
  type LogMessageParams,
  LSPErrorCodes,
  type MessageConnection,
  MessageType,
  ResponseError,
  type ShowMessageParams,
  StreamMessageReader,
  StreamMessageWriter,
  SymbolKind,
} from "vscode-languageserver-protocol/node";
import { describeError } from "../../io/errors.ts";
import { isObject, parseJson } from "../../io/json-values.ts";
import { MAX_REPLY_BYTES } from "../../io/limits.ts";
import { absolutePath } from "../../io/paths.ts";
import { excerpt } from "../../text/fold.ts";
import type { Child } from "../child.ts";
import { OVER_THE_LIMIT } from "../reply.ts";
import { SystemGoneError } from "../system.ts";
import { POSITION_ENCODINGS, type PositionEncoding } from "./positions.ts";
import { answerServerRequest, type ServerSettings } from "./server-requests.ts";

/** How long a server has to answer `shutdown`, and then to end. */
const GRACE_MS = 2000;
const RETRY_MS = 100;
/** A server may list nothing until it has asked for its settings. For so long after it starts, that is not believed. */
const SETTLING_MS = 500;
/** With these a server says that it is busy loading, and wants to be asked again. */
const BUSY_CODES: readonly number[] = [LSPErrorCodes.ContentModified, LSPErrorCodes.ServerCancelled];
/** Pyright gives its name and version in its log, and not when it is initialized. */
const SELF_INTRODUCTION = /^(\S+) language server (\d\S*) starting/;

export interface ServerIdentity {
  name: string;
  version: string | null;
}

export class LanguageServer {
  /** What the server called itself when it was initialized, if anything. */
  identity: ServerIdentity | undefined;
  /** What it counts columns in. Known once it has answered. */
  encoding: PositionEncoding = "utf-16";
  private readonly greeting: Promise<void>;
  private readonly child: Child;
  private readonly root: string;
  private readonly connection: MessageConnection;
  /** How to reject each request that is waiting for an answer. */
  private readonly waiting = new Set<(error: unknown) => void>();
  private failure: SystemGoneError | undefined;
  private isInitialized = false;
  private settlesAt = 0;
  private shownError: string | undefined;

  constructor(child: Child, root: string, settings: ServerSettings) {
    this.root = root;
    this.child = child;
    this.child.ended.then(
      ({ description }) => this.fail(`the language server ${description}`),
      (error: Error) => this.fail(error.message),
    );
    const reader = this.readMessages(this.child.process.stdout as Readable);
    this.connection = createMessageConnection(reader, new StreamMessageWriter(this.child.process.stdin as Writable));
    this.connection.onRequest((method, params) => answerServerRequest(method, params, this.folder(), settings));
    this.connection.onNotification("window/showMessage", ({ type, message }: ShowMessageParams) => {
      if (type === MessageType.Error) this.shownError = excerpt(String(message), 300);
    });
    this.connection.onNotification("window/logMessage", ({ message }: LogMessageParams) => {
      const [, name, version] = SELF_INTRODUCTION.exec(String(message)) ?? [];
      if (name && version) this.identity ??= { name, version };
    });
    this.connection.listen();
    this.greeting = this.initialize(settings);
    // Whoever waits for the greeting gets the error.
    this.greeting.catch(() => {});
  }

  /** Opens a file with this text, and gives the server's reply to `textDocument/documentSymbol` as it came. */
  async askForSymbols(file: string, languageId: string, text: string, signal: AbortSignal): Promise<unknown> {
    await Promise.race([this.greeting, once(signal, "abort")]);
    signal.throwIfAborted();
    const uri = pathToFileURL(absolutePath(this.root, file)).href;
    this.notify("textDocument/didOpen", { textDocument: { uri, languageId, version: 1, text } });
    try {
      for (;;) {
        try {
          const isSettled = performance.now() >= this.settlesAt;
          const reply = await this.request("textDocument/documentSymbol", { textDocument: { uri } }, signal);
          const isEmpty = reply === null || (Array.isArray(reply) && reply.length === 0);
          if (isSettled || !isEmpty) {
            this.settlesAt = 0;
            return reply;
          }
        } catch (error) {
          if (!(error instanceof ResponseError)) throw error;
          if (error.code === ErrorCodes.MethodNotFound)
            throw new SystemGoneError("the language server doesn't offer textDocument/documentSymbol");
          if (!BUSY_CODES.includes(error.code))
            throw new Error(`the language server reported an error: ${excerpt(String(error.message), 300)}`);
        }
        await sleep(RETRY_MS, undefined, { signal });
      }
    } finally {
      this.notify("textDocument/didClose", { textDocument: { uri } });
    }
  }

  lastWords(): string | undefined {
    return this.shownError ?? this.child.lastWords();
  }

  /** Asks the server to end, and kills it if it doesn't. */
  async close(): Promise<void> {
    const timer = setTimeout(() => this.child.kill(), this.isInitialized ? GRACE_MS : 0);
    if (this.isInitialized) {
      await this.request("shutdown").catch(() => {});
      timer.refresh();
      this.notify("exit");
    }
    await this.child.ended.catch(() => {});
    clearTimeout(timer);
    this.connection.dispose();
  }

  private async initialize({ initialization_options, settings }: ServerSettings): Promise<void> {
    const params: InitializeParams = {
      processId: process.pid,
      clientInfo: { name: "gigamind-eval" },
      rootPath: this.root,
      rootUri: this.folder().uri,
      workspaceFolders: [this.folder()],
      initializationOptions: initialization_options,
      capabilities: {
        general: { positionEncodings: [...POSITION_ENCODINGS] },
        workspace: { configuration: true, workspaceFolders: true },
        textDocument: {
          // This says that we will ask for diagnostics, which keeps a server from checking each file unasked.
          diagnostic: { dynamicRegistration: true },
          documentSymbol: {
            hierarchicalDocumentSymbolSupport: true,
            symbolKind: { valueSet: Object.values(SymbolKind) },
          },
        },
      },
    };
    const result = (await this.request("initialize", params).catch((error: unknown) => {
      if (error instanceof SystemGoneError) throw error;
      throw new SystemGoneError(`the language server refused to start: ${excerpt(describeError(error), 300)}`);
    })) as Partial<InitializeResult> | null;
    const chosen = result?.capabilities?.positionEncoding ?? "utf-16";
    const encoding = POSITION_ENCODINGS.find((known) => known === chosen);
    if (!encoding) throw new SystemGoneError(`the language server counts columns in an unknown encoding, "${chosen}"`);
    this.encoding = encoding;
    this.identity = readIdentity(result?.serverInfo) ?? this.identity;
    this.isInitialized = true;
    this.settlesAt = performance.now() + SETTLING_MS;
    this.notify("initialized", {});
    if (settings) this.notify("workspace/didChangeConfiguration", { settings });
  }

  /** Rejects at once when the server is gone or `signal` aborts, whether or not the server ever answers. */
  private async request(method: string, params?: object, signal?: AbortSignal): Promise<unknown> {
    if (this.failure) throw this.failure;
    const cancellation = new CancellationTokenSource();
    let giveUp: (error: unknown) => void = () => {};
    const stopped = new Promise((_, reject) => {
      giveUp = reject;
    });
    signal?.addEventListener("abort", () => {
      cancellation.cancel();
      giveUp(signal.reason);
    });
    this.waiting.add(giveUp);
    try {
      const args = params ? [params, cancellation.token] : [];
      return await Promise.race([stopped, this.connection.sendRequest(method, ...args)]);
    } catch (error) {
      const isUnsent =
        error instanceof ConnectionError || (error as ResponseError).code === ErrorCodes.MessageWriteError;
      // Then the server is ending, and how it ended says more than this error does.
      if (isUnsent) return await stopped;
      throw error;
    } finally {
      this.waiting.delete(giveUp);
    }
  }

  private async notify(method: string, ...params: object[]): Promise<void> {
    try {
      await this.connection.sendNotification(method, ...params);
    } catch {
      // The server is ending, which the next request reports.
    }
  }

  private readMessages(output: Readable): StreamMessageReader {
    const reader = new StreamMessageReader(output);
    // Its timer would outlive a server that dies in the middle of a message.
    reader.partialMessageTimeout = 0;
    const refuse = (what: string): void =>
      this.fail(`the command doesn't speak the language server protocol on standard output: ${excerpt(what, 200)}`);
    reader.onError((error) => refuse(error.message));
    output.once("data", (chunk: Buffer) => {
      if (!"content-".startsWith(chunk.toString("latin1", 0, 8).toLowerCase()))
        refuse(`it printed "${excerpt(String(chunk))}"`);
    });
    let received = 0;
    output.on("data", (chunk: Buffer) => {
      received = chunk.includes("\r\n\r\n") ? 0 : received + chunk.length;
      if (received > MAX_REPLY_BYTES) this.fail(OVER_THE_LIMIT);
    });
    return reader;
  }

  private folder(): { uri: string; name: string } {
    return { uri: pathToFileURL(this.root).href, name: path.basename(this.root) };
  }

  private fail(message: string): void {
    this.failure ??= new SystemGoneError(message);
    for (const giveUp of this.waiting) giveUp(this.failure);
    this.child.kill();
  }
}

function readIdentity(info: InitializeResult["serverInfo"]): ServerIdentity | undefined {
  if (typeof info?.name !== "string") return undefined;
  // For its version, gopls gives all that is known of its build, as JSON.
  const build = parseJson(String(info.version));
  const version = isObject(build) ? build.Version : info.version;
  return { name: info.name, version: typeof version === "string" ? version : null };
}
