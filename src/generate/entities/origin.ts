// Where ground truth comes from: what `--from` chooses between.

import * as z from "zod";
import { isBuiltIn } from "../../code/registry.ts";
import { GigamindError } from "../../io/errors.ts";
import { jobsOption, readOptions, timeOption } from "../../io/option-schemas.ts";
import { packagePath } from "../../io/package.ts";
import { runInParallel } from "../../io/workers.ts";
import type { ServerIdentity } from "../../systems/lsp/server.ts";
import extractWithHandlers, { type Extracted } from "./extract.ts";
import { extractWithCompilers } from "./from-compilers.ts";
import type { ChosenLanguage, SourceOptions, Sources } from "./sources.ts";

const SERVER_PREFIX = "lsp:";
const BATCH_SIZE = 8;
/** A worker takes about as long to start and load a parser as this thread takes to parse so many files. */
const FILES_PER_THREAD = 100;

export interface OriginOptions extends Pick<SourceOptions, "language"> {
  /**
   * `compiler` asks the language's own front end, and not the handler under test. `lsp:<command>` asks a language
   * server, and needs `language`. Defaults to `handler`.
   */
  from?: "handler" | "compiler" | `lsp:${string}`;
  /** With a language server, the endings of the files to open. Defaults to the language's usual ones. */
  extensions?: readonly string[];
  /** For a language server to answer for one file. Defaults to 60000. */
  timeoutMs?: number;
  /** For a language server to start and answer for the first file. Defaults to 600000. */
  startupTimeoutMs?: number;
}

export interface Origin {
  /** For the manifest, where a command's paths have no place. */
  name: string;
  /** If it reads one language only, which may be any. */
  language?: ChosenLanguage;
  /** The language server behind it, once that has answered. */
  server?: ServerIdentity;
  /** Yields the files' documents in order. */
  extract(sources: Sources): AsyncGenerator<Extracted[]>;
}

const optionsSchema = z.object({
  jobs: jobsOption,
  extensions: z
    .array(z.string().regex(/[^*.]/, { error: "takes endings such as .rb" }), { error: "takes a list of endings" })
    .optional(),
  timeoutMs: timeOption.default(60_000),
  startupTimeoutMs: timeOption.default(600_000),
});

export async function chooseOrigin(options: OriginOptions): Promise<Origin> {
  const { jobs, ...serverOptions } = readOptions(optionsSchema, options);
  const from = String(options.from ?? "handler");
  if (from.startsWith(SERVER_PREFIX)) {
    const { ServerOrigin } = await import("./from-server.ts");
    return new ServerOrigin(from.slice(SERVER_PREFIX.length), { ...serverOptions, language: options.language });
  }
  if (serverOptions.extensions) throw new GigamindError("--extensions goes with --from lsp:<command>.");
  if (from === "handler") return { name: from, extract: (sources) => extractInParallel(sources, jobs) };
  if (from === "compiler") return { name: from, extract: (sources) => extractWithCompilers(sources, jobs) };
  throw new GigamindError(`--from takes one of handler, compiler, lsp:<command>, not "${from}".`);
}

function extractInParallel({ root, files }: Sources, jobs: number): AsyncGenerator<Extracted[]> {
  // A handler that the user registered exists in this thread only.
  const canUseWorkers = files.every(({ language }) => isBuiltIn(language));
  return runInParallel({
    run: extractWithHandlers,
    module: packagePath("dist/generate/entities/extract.js"),
    items: files,
    settings: { root },
    batchSize: BATCH_SIZE,
    threads: canUseWorkers ? Math.min(jobs, Math.ceil(files.length / FILES_PER_THREAD)) : 1,
  });
}
