// Takes a folder of notes to a first score. Whatever is there already is kept, so running it again finishes an
// interrupted run and changes nothing else.
import path from "node:path";
import { CONFIG_FILE, findConfigFile } from "../config/config.ts";
import { refuseOutputInCorpus } from "../corpus/registry.ts";
import { VaultCorpus } from "../corpus/vault.ts";
import type { RepeatedNotes } from "../generate/queries/find-repeats.ts";
import { generateQueries } from "../generate/queries/generate-queries.ts";
import type { NoteReading } from "../generate/reading-summary.ts";
import { firstOfEach } from "../io/collections.ts";
import { GigamindError } from "../io/errors.ts";
import type { Finding } from "../io/findings.ts";
import { checkPath, countOption, readOption } from "../io/option-schemas.ts";
import { failsStrict, type RunOptions, type WriteOptions } from "../io/options.ts";
import { moveAll, Stage, writing } from "../io/staging.ts";
import type { Warning } from "../io/warnings.ts";
import { writeContent } from "../io/write.ts";
import type { DialectName } from "../notes/dialects/registry.ts";
import { openVault, type VaultOptions } from "../notes/vault.ts";
import { HTML_FILE, writeReports } from "../reports/write-reports.ts";
import type { Estimate } from "../scoring/result.ts";
import { scoreSearch } from "../scoring/score.ts";
import { formatConfig } from "./config-text.ts";
import {
  findMissingCopy,
  findOtherNotesInConfig,
  isTaken,
  type PlannedDataset,
  planDatasets,
  refuseCopyInTheWay,
  refuseOtherNotes,
} from "./places.ts";

export interface InitOptions extends VaultOptions, RunOptions, Omit<WriteOptions, "force"> {
  /** The folder for the datasets, the copy and the reports. Defaults to `eval`. */
  out?: string;
  /** The config to write. Defaults to `gigamind.yaml`. */
  config?: string;
  /** Defaults to 42. */
  seed?: number;
  /** Scores the built-in engine on only so many queries of each dataset. The datasets stay whole. */
  sample?: number;
}

export interface StartedDataset extends Omit<PlannedDataset, "report"> {
  /** `null` for a dataset that was kept. */
  queries: number | null;
  /** Only for the sentences, unless they were kept. */
  repeated_notes?: RepeatedNotes;
  /** How the built-in engine did. `null` for a dataset that was kept, has no query, or wasn't written. */
  baseline: { metrics: Record<string, Estimate>; report: string } | null;
}

export interface InitSummary {
  dialect: DialectName;
  notes_found: number;
  /** How the notes were read, as a generator's summary says it. Absent if both datasets were kept. */
  reading?: NoteReading;
  config: string;
  datasets: StartedDataset[];
  /** What was there already, and was left as it is. */
  kept: string[];
  /** What of that no longer fits. */
  notices: Finding[];
  /** False after a dry run, a warning under `strict`, or when all was there already. */
  written: boolean;
  warnings: Warning[];
}

/** Writes a commented config and the recommended datasets, and scores the built-in engine. It overwrites nothing. */
export async function initProject(options: InitOptions): Promise<InitSummary> {
  if (options.strict && !options.dryRun) {
    const trial = await setUp({ ...options, dryRun: true });
    if (failsStrict(options, trial.warnings)) return trial;
  }
  return setUp({ ...options, strict: false });
}

async function setUp({
  out = "eval",
  config = findConfigFile() ?? CONFIG_FILE,
  ...options
}: InitOptions): Promise<InitSummary> {
  const vault = openVault(options);
  checkPath("--config", config);
  readOption("--sample", countOption.optional(), options.sample);
  refuseOutputInCorpus(checkPath("--out", out), new VaultCorpus(vault));
  const [sentences, lookup] = planDatasets(options.notes, out);
  refuseCopyInTheWay(sentences);
  for (const planned of [sentences, lookup]) refuseOtherNotes(planned, options.notes, vault.notes);
  const outputs = [config, sentences.dataset, lookup.dataset];
  const kept = [...outputs, sentences.report, lookup.report].filter(isTaken);
  const notices = [...findMissingCopy(sentences), ...findOtherNotesInConfig(config, lookup)];

  const warnings: Warning[] = [];
  const datasets: StartedDataset[] = [];
  let reading: NoteReading | undefined;
  for (const planned of [sentences, lookup]) {
    const { report, ...named } = planned;
    const made = kept.includes(planned.dataset) ? undefined : await generate(planned, options);
    const isScored = made?.written && made.queries > 0 && !kept.includes(report);
    warnings.push(...(made?.warnings ?? []));
    if (made) {
      const { titles, title_sources, left_out, outside_site, unread_folders } = made;
      reading = { titles, title_sources, left_out, outside_site, unread_folders };
    }
    datasets.push({
      ...named,
      queries: made?.queries ?? null,
      ...(made?.repeated_notes && { repeated_notes: made.repeated_notes }),
      baseline: isScored ? await score(planned, options) : null,
    });
  }
  if (!options.dryRun && !kept.includes(config)) {
    const canRank = datasets[0]?.queries !== 0;
    const plan = { file: config, out, sentences: canRank ? sentences : undefined, lookup };
    await createFile(config, formatConfig({ ...plan, exclude: options.exclude ?? [] }));
  }
  return {
    dialect: vault.dialect.name,
    notes_found: vault.notes.length,
    ...(reading && { reading }),
    config,
    datasets,
    kept,
    notices,
    written: !options.dryRun && outputs.some((output) => !kept.includes(output)),
    // Both datasets read the same notes, and meet the same faults in them.
    warnings: firstOfEach(warnings, (warning) => JSON.stringify(warning)),
  };
}

function generate({ name, dataset, notes }: PlannedDataset, options: InitOptions): ReturnType<typeof generateQueries> {
  const kinds = name === "sentences" ? { kinds: ["sentence" as const], outNotes: notes } : { kinds: "all" as const };
  return generateQueries({ ...options, ...kinds, out: dataset, force: false });
}

async function score(
  { dataset, notes, report }: PlannedDataset,
  options: InitOptions,
): Promise<StartedDataset["baseline"]> {
  const { exclude, followSymlinks, sample, jobs, onProgress } = options;
  const result = await scoreSearch({ dataset, notes, exclude, followSymlinks, sample, jobs, onProgress });
  await writeReports(result, { out: report });
  return { metrics: result.metrics, report: path.join(report, HTML_FILE) };
}

function createFile(file: string, text: string): Promise<void> {
  return writing(file, async () => {
    const stage = await Stage.claim(path.resolve(file));
    try {
      await writeContent(stage.pathOf("new"), text);
      if (isTaken(file)) throw new GigamindError(`${file} appeared during the run, and was left as it is.`);
      moveAll([[stage.pathOf("new"), file]]);
    } finally {
      stage.discard();
    }
  });
}
