// Ground truth as a language server gives it.

import path from "node:path";
import { builtInLanguage, LANGUAGE_HANDLERS } from "../../code/registry.ts";
import { describeError, GigamindError } from "../../io/errors.ts";
import { Child } from "../../systems/child.ts";
import { splitCommand } from "../../systems/command-line.ts";
import { askForEntities } from "../../systems/lsp/ask.ts";
import { protocolNameOf, servedLanguage } from "../../systems/lsp/languages.ts";
import type { ListedEntity } from "../../systems/lsp/list-entities.ts";
import { LanguageServer, type ServerIdentity } from "../../systems/lsp/server.ts";
import { SystemGoneError } from "../../systems/system.ts";
import { findMisfit } from "../../tasks/entities/records.ts";
import { type Extracted, readSourceFile, toDocument } from "./extract.ts";
import type { Origin } from "./origin.ts";
import type { ChosenLanguage, SourceFile, Sources } from "./sources.ts";

/** Files that the server has open at once. */
const BATCH_SIZE = 4;

interface ServerOptions {
  language?: string;
  extensions?: readonly string[];
  timeoutMs: number;
  startupTimeoutMs: number;
}

export class ServerOrigin implements Origin {
  readonly name = "lsp";
  readonly language: ChosenLanguage;
  server: ServerIdentity | undefined;
  private readonly command: [string, ...string[]];
  private readonly options: ServerOptions;

  constructor(command: string, options: ServerOptions) {
    this.command = splitCommand({ target: command, origin: "--from", type: "lsp" });
    this.language = chooseLanguage(options);
    this.options = options;
  }

  /** The first file goes alone, since the server may load the whole project before it answers. */
  async *extract({ root, files }: Sources): AsyncGenerator<Extracted[]> {
    const { timeoutMs, startupTimeoutMs } = this.options;
    const server = new LanguageServer(new Child(this.command, root, "pipe"), root, {});
    try {
      let [isStarting, hasEntities] = [true, false];
      for (let next = 0; next < files.length; ) {
        const batch = files.slice(next, next + (isStarting ? 1 : BATCH_SIZE));
        const limit = isStarting
          ? { flag: "--startup-timeout-ms", ms: startupTimeoutMs }
          : { flag: "--timeout-ms", ms: timeoutMs };
        const extracted = await Promise.all(batch.map((source) => extractFile(server, root, source, limit)));
        isStarting &&= extracted.every((file) => "problem" in file);
        hasEntities ||= extracted.some((file) => "json" in file && JSON.parse(file.json).entities.length > 0);
        next += batch.length;
        yield extracted;
      }
      // Ground truth that is empty throughout would make every entity of a right extractor an extra one.
      if (!isStarting && !hasEntities)
        throw new GigamindError(
          `The language server listed nothing in any file. Is it the one for ${this.language.name}?`,
        );
      this.server = server.identity ?? { name: path.basename(this.command[0]), version: null };
    } finally {
      await server.close();
    }
  }
}

function chooseLanguage({ language, extensions }: ServerOptions): ChosenLanguage {
  if (!language?.trim()) {
    throw new GigamindError(
      '--from lsp:<command> needs --language, to know which files to open. For example: --from "lsp:clangd" --language c',
    );
  }
  const name = protocolNameOf(language.trim());
  const usual = (LANGUAGE_HANDLERS[name] ?? builtInLanguage(name) ?? servedLanguage(name)).extensions ?? [];
  // People write `rb`, `.rb` and `*.rb`.
  return { name, extensions: extensions?.map((extension) => extension.replace(/^\*?\.?/, ".")) ?? usual };
}

/** A server that refuses one file costs that file. One that hangs or dies stops the run. */
async function extractFile(
  server: LanguageServer,
  root: string,
  source: SourceFile,
  { flag, ms }: { flag: string; ms: number },
): Promise<Extracted> {
  const { file, language, modulePath } = source;
  const read = readSourceFile(root, source);
  if ("problem" in read) return { file, problem: read.problem };
  const skip = (cause: string): Extracted => ({
    file,
    problem: { code: "server-error", message: `skipped: ${cause}` },
  });
  const signal = AbortSignal.timeout(ms);
  let listed: ListedEntity[];
  try {
    listed = await askForEntities(server, { file, language, module_path: modulePath, source: read.text }, signal);
  } catch (error) {
    if (error instanceof SystemGoneError) throw new GigamindError(`Nothing was written. At ${file}, ${error.message}`);
    if (!signal.aborted) return skip(describeError(error));
    const said = server.lastWords();
    throw new GigamindError(
      `Nothing was written. At ${file}, the language server timed out after ${ms} ms (${flag})${said ? `; it last said: ${said}` : "."}`,
    );
  }
  const entities = listed.map(({ entity, isNameOnly }) => (isNameOnly ? { ...entity, line_end: undefined } : entity));
  const misfit = findMisfit(entities, read.text);
  return misfit
    ? skip(`the server's symbols don't fit the source: ${misfit}`)
    : toDocument(source, entities, read.stamp);
}
