import { builtInLanguage, DOCUMENTED_LANGUAGES } from "../../code/registry.ts";
import { SourceTree } from "../../corpus/source-tree.ts";
import { fileEntries } from "../../datasets/manifest.ts";
import type { CopyWriter } from "../../datasets/masked-copy.ts";
import { publishDataset } from "../../datasets/publish.ts";
import { Tally } from "../../io/collections.ts";
import { GigamindError } from "../../io/errors.ts";
import { protectingInputs } from "../../io/inputs.ts";
import { checkPath } from "../../io/option-schemas.ts";
import type { Publication, RunOptions } from "../../io/options.ts";
import { packagePath } from "../../io/package.ts";
import { describeExcluded, requireFolder } from "../../io/walk.ts";
import { type Warning, warningAbout } from "../../io/warnings.ts";
import { runInParallel } from "../../io/workers.ts";
import { jsonLine } from "../../io/write.ts";
import { docstring } from "../../kinds/docstring.ts";
import { search } from "../../tasks/search/index.ts";
import { findQueryFault, type QueryRecord } from "../../tasks/search/records.ts";
import { listCopiedFiles } from "../copy-folder.ts";
import { refuseOverlappingCopy, SOURCE_COPY } from "../destinations.ts";
import { createSelfCheck } from "../self-check.ts";
import { refuseDatasetOverSource } from "../source-destination.ts";
import { type GenerateCodeQueriesOptions, resolveCodeQuerySettings } from "./options.ts";
import { planCodeQueries } from "./plan.ts";
import readSources, { type SourceFacts, type SourceFile } from "./read-sources.ts";
import { findRepeats, type RepeatExample } from "./repeats.ts";
import { SourceCopy } from "./source-copy.ts";

const BATCH_SIZE = 8;
/** A worker takes about as long to start and load a parser as this thread takes to read so many files. */
const FILES_PER_THREAD = 100;

export interface CodeQueriesSummary extends Publication {
  /** Source files that were read for queries. */
  files_processed: number;
  queries: number;
  by_language: Record<string, number>;
  by_tag: Record<string, number>;
  /** Doc comments of functions, methods and classes that made no query, by reason. They stay in the copy. */
  skipped: Record<string, number>;
  /** A file whose doc comment stands in another file too, and that one. Absent if there is none. */
  repeat_example?: RepeatExample;
  warnings: Warning[];
}

/** Writes a search dataset of the opening sentences of doc comments, and a copy of the source without those comments. */
export function generateCodeQueries(options: GenerateCodeQueriesOptions): Promise<CodeQueriesSummary> {
  return protectingInputs(() => writeCodeQueries(options));
}

async function writeCodeQueries(options: GenerateCodeQueriesOptions): Promise<CodeQueriesSummary> {
  const settings = resolveCodeQuerySettings(options);
  const tree = new SourceTree(requireFolder("--source", checkPath("--source", options.source)), options);
  const listing = tree.listing();
  const dataset = checkPath("--out", options.out);
  refuseDatasetOverSource(dataset, listing);
  refuseOverlappingCopy(checkPath("--out-source", options.outSource), dataset, listing, SOURCE_COPY);

  const run = { jobs: settings.jobs, onProgress: options.onProgress };
  const sources = await readAll(tree, listSourceFiles(tree, options), run);
  const warnings = listing.warnings.concat(
    sources.flatMap(({ path, problem }) => (problem ? warningAbout(path, problem) : [])),
  );
  const { repeats, example } = await findRepeats(
    { root: tree.root, files: listCopiedFiles(listing, dataset) },
    sources,
    run,
  );
  const { planned, skipped } = planCodeQueries(sources, repeats, listDeclarations(tree), settings);

  const copy = new SourceCopy(tree);
  const [languages, tags] = [new Tally(), new Tally()];
  async function* writeCopy(writer: CopyWriter): AsyncGenerator<string> {
    const check = createSelfCheck<QueryRecord>(search.records, (record) => findQueryFault(record, copy));
    for await (const records of copy.write(writer, planned, { ...options, dataset, warnings })) {
      for (const record of records) {
        languages.add(record.language as string);
        for (const tag of record.tags ?? []) tags.add(tag);
        yield jsonLine(check(record));
      }
    }
  }

  const publication = await publishDataset(
    { ...options, dataset, copy: options.outSource, copyFlag: SOURCE_COPY.copy },
    (writer) => ({
      content: writeCopy(writer),
      manifest: () => ({
        task: search.name,
        options: {
          seed: settings.seed,
          kinds: [docstring.name],
          language: settings.language,
          max_per_file: settings.maxPerFile,
          exclude: [...(options.exclude ?? [])],
          follow_symlinks: !!options.followSymlinks,
        },
        files: fileEntries(copy.identities),
      }),
      warnings,
    }),
  );

  return {
    files_processed: sources.filter(({ problem }) => !problem).length,
    queries: planned.reduce((sum, { queries }) => sum + queries.length, 0),
    by_language: languages.toObject(),
    by_tag: tags.toObject(),
    skipped: skipped.toObject(),
    ...(example && { repeat_example: example }),
    ...publication,
    warnings,
  };
}

function listSourceFiles(tree: SourceTree, { source, language: chosen }: GenerateCodeQueriesOptions): SourceFile[] {
  const languages = chosen === undefined ? DOCUMENTED_LANGUAGES : [chosen];
  const files = tree.paths().map((path) => ({ path, language: tree.languageOf(path) as string }));
  const wanted = files.filter(({ language }) => languages.includes(language));
  if (wanted.length > 0) return wanted;
  throw new GigamindError(
    `Found no source file (${languages.join(", ")}) in ${source}.\n${describeExcluded(tree.listing())}`,
  );
}

/** Who asks what a declaration describes would be as glad of its implementation. A folder of nothing else has none. */
function listDeclarations(tree: SourceTree): Set<string> {
  const paths = tree.paths();
  const declarations = paths.filter((path) =>
    builtInLanguage(tree.languageOf(path) ?? "")?.declarationFiles?.test(path),
  );
  return new Set(declarations.length < paths.length ? declarations : []);
}

async function readAll(
  { root }: SourceTree,
  files: SourceFile[],
  { jobs, onProgress }: RunOptions & { jobs: number },
): Promise<SourceFacts[]> {
  const batches = runInParallel({
    run: readSources,
    module: packagePath("dist/generate/code-queries/read-sources.js"),
    items: files,
    settings: { root },
    batchSize: BATCH_SIZE,
    threads: Math.min(jobs, Math.ceil(files.length / FILES_PER_THREAD)),
  });
  const sources: SourceFacts[] = [];
  for await (const batch of batches) {
    sources.push(...batch);
    onProgress?.({ stage: "Parsing", done: sources.length, total: files.length });
  }
  return sources;
}
