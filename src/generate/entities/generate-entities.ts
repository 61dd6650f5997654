import path from "node:path";
import * as z from "zod";
import type { Entity } from "../../code/entity.ts";
import { isBuiltIn, languageOfFile } from "../../code/registry.ts";
import { type Draft, publishDataset } from "../../datasets/publish.ts";
import { Tally } from "../../io/collections.ts";
import { GigamindError } from "../../io/errors.ts";
import { protectingInputs } from "../../io/inputs.ts";
import { checkPath, choiceOption, jobsOption, readOptions } from "../../io/option-schemas.ts";
import type { Publication, RunOptions, WriteOptions } from "../../io/options.ts";
import { packagePath } from "../../io/package.ts";
import { absolutePath, pathInside, resolveRealPath } from "../../io/paths.ts";
import { assertUnchanged, type FileStamp } from "../../io/read.ts";
import { type Warning, warningAbout } from "../../io/warnings.ts";
import { runInParallel } from "../../io/workers.ts";
import { GROUND_TRUTH_FILE, type GroundTruth } from "../../tasks/entities/ground-truth.ts";
import { entities as task } from "../../tasks/entities/index.ts";
import { createSelfCheck } from "../self-check.ts";
import extractWithHandlers, { type Extracted } from "./extract.ts";
import { extractWithCompilers } from "./from-compilers.ts";
import { listSources, type SourceOptions, type Sources } from "./sources.ts";

const BATCH_SIZE = 8;
/** A worker takes about as long to start and load a parser as this thread takes to parse so many files. */
const FILES_PER_THREAD = 100;

export interface GenerateEntitiesOptions extends SourceOptions, RunOptions, WriteOptions {
  /** Needed for a folder. For a file it defaults to `expected_entities.json` beside it. */
  out?: string;
  /** `compiler` asks the language's own front end, and not the handler under test. Defaults to `handler`. */
  from?: "handler" | "compiler";
}

const optionsSchema = z.object({ from: choiceOption(["handler", "compiler"]).default("handler"), jobs: jobsOption });

export interface EntitiesSummary extends Publication {
  out: string;
  /** Files that got a document. */
  files_processed: number;
  entities: number;
  by_language: Record<string, number>;
  by_type: Record<string, number>;
  /** The document, where the source is one file. */
  document?: GroundTruth & { entities: Entity[] };
  warnings: Warning[];
}

/** Writes ground truth for a source file, or for every source file in a folder. */
export function generateEntities(options: GenerateEntitiesOptions): Promise<EntitiesSummary> {
  return protectingInputs(() => writeGroundTruth(options));
}

async function writeGroundTruth(options: GenerateEntitiesOptions): Promise<EntitiesSummary> {
  const { from, jobs } = readOptions(optionsSchema, options);
  checkPath("--source", options.source);
  const sources = listSources(options);
  const out = chooseOut(options, sources);
  const { warnings } = sources;
  const stamps = new Map<string, FileStamp>();
  const [languages, types] = [new Tally(), new Tally()];
  const summary: Pick<EntitiesSummary, "entities" | "document"> = { entities: 0 };

  async function* documents(): AsyncGenerator<string> {
    const check = createSelfCheck(task);
    let done = 0;
    for await (const batch of from === "compiler"
      ? extractWithCompilers(sources, jobs)
      : extractInParallel(sources, jobs)) {
      for (const extracted of batch) {
        if ("problem" in extracted) {
          warnings.push(warningAbout(extracted.file, extracted.problem));
          continue;
        }
        const document = JSON.parse(extracted.json);
        check(document);
        stamps.set(extracted.file, extracted.stamp);
        summary.entities += document.entities.length;
        for (const { entity_type } of document.entities as Entity[]) {
          languages.add(document.language);
          types.add(entity_type);
        }
        if (!sources.isFolder) summary.document = document;
        yield `${sources.isFolder || out.endsWith(".jsonl") ? extracted.json : JSON.stringify(document, null, 2)}\n`;
      }
      done += batch.length;
      options.onProgress?.({ stage: "Parsing", done, total: sources.files.length });
    }
    if (stamps.size === 0) refuseNoDocument(options.source, warnings);
  }

  const manifest: Draft["manifest"] = () => ({
    task: task.name,
    options: {
      from,
      language: options.language,
      module_path: options.modulePath,
      exclude: [...(options.exclude ?? [])],
      follow_symlinks: !!options.followSymlinks,
    },
    files: [...stamps].map(([file, { sha256 }]) => [file, { sha256 }]),
  });
  const publication = await publishDataset({ ...options, dataset: out }, () => ({
    content: documents(),
    manifest: sources.isFolder ? manifest : undefined,
    warnings,
    assertFresh(): void {
      for (const [file, stamp] of stamps) assertUnchanged(absolutePath(sources.root, file), file, stamp);
    },
  }));
  return {
    out,
    files_processed: stamps.size,
    ...summary,
    by_language: languages.toObject(),
    by_type: types.toObject(),
    ...publication,
    warnings,
  };
}

function chooseOut({ source, out }: GenerateEntitiesOptions, { root, isFolder, linkTargets }: Sources): string {
  if (out === undefined && isFolder)
    throw new GigamindError("--out is needed when --source is a folder. For example: --out eval/entities.jsonl");
  const chosen = checkPath("--out", out ?? path.join(path.dirname(source), GROUND_TRUTH_FILE));
  const real = resolveRealPath(chosen);
  const isAmongSources = [root, ...linkTargets].some((input) => pathInside(input, real) !== undefined);
  if (linkTargets.includes(real) || (isAmongSources && languageOfFile(real) !== undefined)) {
    throw new GigamindError(
      `--out ${chosen} would overwrite or add a source file, and sources are only read. Name a .json or .jsonl file.`,
    );
  }
  return chosen;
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

function refuseNoDocument(source: string, warnings: readonly Warning[]): never {
  const { file, message } = warnings.at(-1) as Warning;
  throw new GigamindError(`Nothing in ${source} could be labelled. ${file}: ${message}`);
}
