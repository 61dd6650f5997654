import path from "node:path";
import type { Entity } from "../../code/entity.ts";
import { languageOfFile } from "../../code/registry.ts";
import { type Draft, publishDataset } from "../../datasets/publish.ts";
import { Tally } from "../../io/collections.ts";
import { GigamindError } from "../../io/errors.ts";
import { protectingInputs } from "../../io/inputs.ts";
import { checkPath } from "../../io/option-schemas.ts";
import type { Publication, RunOptions, WriteOptions } from "../../io/options.ts";
import { absolutePath, pathInside, resolveRealPath } from "../../io/paths.ts";
import { assertUnchanged, type FileStamp } from "../../io/read.ts";
import { type Warning, warningAbout } from "../../io/warnings.ts";
import type { ServerIdentity } from "../../systems/lsp/server.ts";
import { GROUND_TRUTH_FILE, type GroundTruth } from "../../tasks/entities/ground-truth.ts";
import { entities as task } from "../../tasks/entities/index.ts";
import { createSelfCheck } from "../self-check.ts";
import { chooseOrigin, type OriginOptions } from "./origin.ts";
import { listSources, type SourceOptions, type Sources } from "./sources.ts";

export interface GenerateEntitiesOptions extends SourceOptions, OriginOptions, RunOptions, WriteOptions {
  /** Needed for a folder. For a file it defaults to `expected_entities.json` beside it. */
  out?: string;
}

export interface EntitiesSummary extends Publication {
  out: string;
  /** Files that got a document. */
  files_processed: number;
  entities: number;
  by_language: Record<string, number>;
  by_type: Record<string, number>;
  /** A folder's source files that are in no language that a handler reads, by extension. */
  unsupported_files: Record<string, number>;
  /** The language server that was asked. */
  server?: ServerIdentity;
  /** The document, where the source is one file. */
  document?: GroundTruth & { entities: Entity[] };
  warnings: Warning[];
}

/** Writes ground truth for a source file, or for every source file in a folder. */
export function generateEntities(options: GenerateEntitiesOptions): Promise<EntitiesSummary> {
  return protectingInputs(() => writeGroundTruth(options));
}

async function writeGroundTruth(options: GenerateEntitiesOptions): Promise<EntitiesSummary> {
  const origin = await chooseOrigin(options);
  checkPath("--source", options.source);
  const sources = listSources(options, origin.language);
  const out = chooseOut(options, sources);
  const { warnings } = sources;
  const stamps = new Map<string, FileStamp>();
  const [languages, types] = [new Tally(), new Tally()];
  const summary: Pick<EntitiesSummary, "entities" | "document"> = { entities: 0 };

  async function* documents(): AsyncGenerator<string> {
    const check = createSelfCheck(task.records);
    let done = 0;
    for await (const batch of origin.extract(sources)) {
      for (const extracted of batch) {
        if ("problem" in extracted) {
          warnings.push(warningAbout(extracted.file, extracted.problem));
          continue;
        }
        const { file, language, json, stamp, fitsSchema } = extracted;
        // Of a document that fits the schema, only the id is left to check.
        check(fitsSchema ? { file, language, entities: [] } : JSON.parse(json));
        stamps.set(file, stamp);
        for (const [type, count] of Object.entries(extracted.types)) {
          summary.entities += count;
          languages.add(language, count);
          types.add(type, count);
        }
        if (!sources.isFolder) summary.document = JSON.parse(json);
        yield `${sources.isFolder || out.endsWith(".jsonl") ? json : JSON.stringify(summary.document, null, 2)}\n`;
      }
      done += batch.length;
      options.onProgress?.({ stage: "Parsing", done, total: sources.files.length });
    }
    if (stamps.size === 0) refuseNoDocument(options.source, warnings);
  }

  const manifest: Draft["manifest"] = () => ({
    task: task.name,
    options: {
      from: origin.name,
      language: origin.language?.name ?? options.language,
      extensions: origin.language?.extensions,
      module_path: options.modulePath,
      exclude: [...(options.exclude ?? [])],
      follow_symlinks: !!options.followSymlinks,
    },
    server: origin.server,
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
    ...(origin.server && { server: origin.server }),
    by_language: languages.toObject(),
    by_type: types.toObject(),
    unsupported_files: sources.unsupported,
    ...publication,
    warnings,
  };
}

function chooseOut({ source, out }: GenerateEntitiesOptions, { root, isFolder, files, linkTargets }: Sources): string {
  if (out === undefined && isFolder)
    throw new GigamindError("--out is needed when --source is a folder. For example: --out eval/entities.jsonl");
  const chosen = checkPath("--out", out ?? path.join(path.dirname(source), GROUND_TRUTH_FILE));
  const real = resolveRealPath(chosen);
  const isAmongSources = [root, ...linkTargets].some((input) => pathInside(input, real) !== undefined);
  const isNamedLikeSource =
    languageOfFile(real) !== undefined || files.some(({ file }) => absolutePath(root, file) === real);
  if (linkTargets.includes(real) || (isAmongSources && isNamedLikeSource)) {
    throw new GigamindError(
      `--out ${chosen} would overwrite or add a source file, and sources are only read. Name a .json or .jsonl file.`,
    );
  }
  return chosen;
}

function refuseNoDocument(source: string, warnings: readonly Warning[]): never {
  const { file, message } = warnings.at(-1) as Warning;
  throw new GigamindError(`Nothing in ${source} could be labelled. ${file}: ${message}`);
}
