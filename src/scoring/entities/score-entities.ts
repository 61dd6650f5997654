import path from "node:path";
import { type Finding, refuseFaults } from "../../datasets/findings.ts";
import { isFolder, listGroundTruthFiles, readSource, sourceRootOf } from "../../datasets/ground-truth.ts";
import { ENTITY_FIELDS, type GroundTruth } from "../../datasets/ground-truth-schema.ts";
import { loadDataset } from "../../datasets/read-dataset.ts";
import { GigamindError } from "../../io/errors.ts";
import { sha256 } from "../../io/hash.ts";
import { pathInside, resolveRealPath } from "../../io/paths.ts";
import { changedDuringRun } from "../../io/read.ts";
import type { Warning } from "../../io/warnings.ts";
import { connectHandlers } from "../../systems/baselines/handlers.ts";
import { connect, nameOfSystem } from "../../systems/connect.ts";
import { connectCtags } from "../../systems/ctags.ts";
import type { EntityRequest, EntitySystem } from "../../systems/system.ts";
import { fingerprintOf, finishResult } from "../finish-result.ts";
import { accuracyMetric, observe } from "../observations.ts";
import { resolveScoreSettings, type ScoreOptions, takeSample } from "../options.ts";
import type { EntityItem, EntityResult } from "../result.ts";
import { runSystem } from "../run-system.ts";
import { diffEntities, readExtraction } from "./diff-entities.ts";

const HEADLINE_METRICS = ["precision", "recall", "f1", "exact_match"];
const LISTED_MISMATCHES = 100;

export interface ScoreEntitiesOptions extends ScoreOptions {
  /** The folder that the dataset's paths start from. Defaults to each document's own folder. */
  source?: string;
  /** A function, or anything that `--system` takes. Defaults to `handlers`, the registered ones. */
  system?: EntitySystem | string;
  /** Makes an extra entity a failure too. */
  exact?: boolean;
}

interface Document {
  /** The source's path from the root. */
  id: string;
  truth: GroundTruth;
  /** Reads the source again, so that only the files in flight are in memory. */
  readText: () => string;
}

/** Scores an extractor against ground truth. A system that fails gives a result with `errors`; bad input throws. */
export async function scoreEntities(options: ScoreEntitiesOptions): Promise<EntityResult> {
  const { system = "handlers", exact = false } = options;
  const settings = resolveScoreSettings(options, { task: "entities", k: null });
  const { root, hash, warnings, staleCount, ...loaded } = loadDocuments(options);
  const documents = takeSample(loaded.documents, settings);
  const context = {
    root,
    ids: new Set(loaded.documents.map(({ id }) => id)),
    headers: options.headers ?? [],
    warnings,
  };
  const connection = await connect<EntityRequest>(system, { handlers: connectHandlers, ctags: connectCtags }, context);

  const items = documents.map(toItem);
  const unsupported = new Set<string>();
  const outcomes = await runSystem(
    connection,
    {
      count: documents.length,
      requestAt(index): EntityRequest {
        const { id, truth, readText } = documents[index] as Document;
        return { id, file: id, language: truth.language, module_path: truth.module_path ?? "", source: readText() };
      },
      accept(index, reply): void {
        const { truth, readText } = documents[index] as Document;
        const extraction = readExtraction(reply);
        for (const field of extraction.unsupported) unsupported.add(field);
        addMetrics(Object.assign(items[index] as EntityItem, diffEntities(truth.entities, extraction, readText)));
      },
    },
    settings,
  );

  for (const [index, item] of items.entries()) Object.assign(item, outcomes[index]);
  const unsupported_fields = ENTITY_FIELDS.filter((field) => unsupported.has(field));
  return finishResult<EntityResult>(
    {
      task: "entities",
      system: nameOfSystem(system),
      k: null,
      dataset_sha256: hash,
      exact,
      unsupported_fields,
      ...listMismatches(items),
      warnings,
      items,
    },
    {
      metrics: [...HEADLINE_METRICS, ...ENTITY_FIELDS.map(accuracyMetric)],
      counts: { stale: staleCount },
      settings,
      options,
    },
  );
}

function loadDocuments(options: ScoreEntitiesOptions): {
  root: string;
  hash: string;
  documents: Document[];
  staleCount: number;
  warnings: Warning[];
} {
  const datasets = listGroundTruthFiles(options.dataset).map((file) => loadDataset(file, ["entities"]));
  const isFixtures = isFolder(options.dataset) && options.source === undefined;
  const root = isFixtures ? resolveRealPath(options.dataset) : sourceRootOf(options.dataset, options.source);
  const documents = new Map<string, Document>();
  const stale: Finding[] = [];
  for (const dataset of datasets) {
    const folder = isFixtures ? path.join(root, path.relative(options.dataset, path.dirname(dataset.file))) : root;
    for (const entry of dataset.entries) {
      const read = readSource(dataset, entry, folder);
      if ("problem" in read || read.isChanged) {
        const problem =
          "problem" in read
            ? read.problem
            : { code: "changed-file", message: `${entry.id}: the source changed since it was labelled` };
        stale.push({ ...problem, file: dataset.file, line: entry.line });
        continue;
      }
      const id = pathInside(root, read.path) ?? entry.id;
      if (documents.has(id))
        throw new GigamindError(`${dataset.file}:${entry.line}: ${id} has ground truth twice. Keep one.`);
      const readText = (): string => {
        const again = readSource(dataset, entry, folder);
        if ("problem" in again || again.isChanged) throw changedDuringRun(id);
        return again.text;
      };
      documents.set(id, { id, truth: entry.record, readText });
    }
  }
  if (!options.skipStale || documents.size === 0) {
    refuseFaults(
      stale,
      `Check --source, or run generate-entities again${documents.size > 0 ? ", or pass --skip-stale" : ""}.`,
    );
  }
  const hashes = datasets.map((dataset) => dataset.sha256);
  const hash = hashes.length === 1 ? (hashes[0] as string) : sha256(hashes.join());
  return {
    root,
    hash,
    documents: [...documents.values()],
    staleCount: stale.length,
    warnings: datasets.flatMap(({ warnings }) => warnings),
  };
}

function toItem({ id, truth }: Document): EntityItem {
  const content = truth.entities.map((entity) => ENTITY_FIELDS.map((field) => entity[field]));
  return {
    id,
    fingerprint: fingerprintOf(content),
    group: id,
    language: truth.language,
    metrics: {},
    by_type: {},
    mismatches: [],
  };
}

function addMetrics(item: EntityItem): void {
  const { measure } = observe(item);
  for (const metric of HEADLINE_METRICS) {
    const [sum, weight] = measure(metric) ?? [0, 0];
    if (weight > 0) item.metrics[metric] = sum / weight;
  }
}

function listMismatches(items: readonly EntityItem[]): Pick<EntityResult, "mismatches" | "first_mismatches"> {
  const all = items.flatMap(({ id, mismatches }) => mismatches.map((mismatch) => ({ file: id, ...mismatch })));
  const mismatches = { missing: 0, different: 0, extra: 0 };
  for (const { kind } of all) mismatches[kind]++;
  all.sort((a, b) => Number(a.kind === "extra") - Number(b.kind === "extra"));
  return { mismatches, first_mismatches: all.slice(0, LISTED_MISMATCHES) };
}
