import { type DatasetOptions, loadCases } from "../../datasets/load-cases.ts";
import { groupBy } from "../../io/collections.ts";
import { GigamindError } from "../../io/errors.ts";
import type { Warning } from "../../io/warnings.ts";
import { KIND_NAMES, KINDS } from "../../kinds/registry.ts";
import { buildBm25 } from "../../systems/baselines/bm25.ts";
import type { SearchRequest } from "../../systems/system.ts";
import type { RankingItem } from "../../tasks/ranking/results.ts";
import { search } from "../../tasks/search/index.ts";
import { type CompareOptions, checkCompareOptions, comparePairs } from "../compare.ts";
import { resolveScoreSettings } from "../options.ts";
import type { Gate } from "../paired-changes.ts";
import { runSystem } from "../run-system.ts";
import { PLANTED_FAULTS, type PlantedFault } from "./faults.ts";

const METRIC = "ndcg@10";
/** Above this, a kind can show that an engine got worse but not that it got better. */
const SATURATED = 0.98;
/** For hand-written records. */
const NO_KIND = "other";

export interface AuditOptions extends DatasetOptions, Omit<CompareOptions, "metric"> {}

export interface AuditedFault {
  name: string;
  applies: boolean;
  /** The kinds of query on which `compare` would fail the broken engine. */
  caught_by: string[];
  /** The change in the metric, by kind. */
  changes: Record<string, number>;
  /** For a blind spot, the options of `generate-queries` that would close it; `null` if none is left to add. */
  remedy: string | null;
}

export interface Audit {
  metric: string;
  /** How the sound engine does on each kind. */
  kinds: Record<string, { count: number; score: number; saturated: boolean }>;
  faults: AuditedFault[];
  /** The faults that apply and that no kind catches. */
  blind_spots: string[];
  /** The share of notes that are some query's answer. */
  coverage: number;
  warnings: Warning[];
}

/** Plants faults in the built-in engine, to see which of them a search dataset would catch. */
export async function auditDataset(options: AuditOptions): Promise<Audit> {
  const gate: Gate = { ...checkCompareOptions(options), metric: METRIC };
  const { corpus, cases, warnings } = await loadCases([search], options);
  const judgments = cases.filter(({ grades }) => grades.size > 0);
  if (judgments.length === 0) throw new GigamindError(`${options.dataset} has no answerable query to audit.`);
  const documents = [...corpus.searchDocuments(warnings)];

  async function scoreWith({ name, damage, tokenize }: PlantedFault): Promise<RankingItem[]> {
    const engine = await buildBm25(damage?.(documents, gate.seed) ?? documents, tokenize);
    const onProgress: AuditOptions["onProgress"] = (progress) =>
      options.onProgress?.({ ...progress, stage: `Scoring ${name}` });
    const pacing = resolveScoreSettings({ dataset: options.dataset, onProgress }, { task: search.name, k: null });
    const connection = { pace: "serial", ask: ({ query, k }: SearchRequest) => engine(query, k) } as const;
    const judge = search.scoring.createJudge(judgments, corpus, {});
    const { items } = judge.finish(await runSystem(connection, judge, pacing)).fields;
    // Each kind is judged as a dataset of its own, without slices.
    return items.map((item) => ({ ...item, kind: undefined, language: undefined, tags: [] }));
  }

  const sound = await scoreWith({ name: "the sound engine" });
  const indicesByKind = [...groupBy(judgments.keys(), (index) => String(judgments[index]?.record.kind ?? NO_KIND))];
  const order: readonly string[] = KIND_NAMES;
  indicesByKind.sort(([a], [b]) => order.indexOf(a) - order.indexOf(b));
  const kinds = indicesByKind.map(([kind]) => kind);
  const faults: AuditedFault[] = [];
  for (const fault of PLANTED_FAULTS) {
    const applies = fault.appliesTo?.(documents) ?? true;
    const broken = applies ? await scoreWith(fault) : undefined;
    const verdicts = (broken ? indicesByKind : []).map(([kind, indices]) => {
      const pairs = indices.map((index) => ({
        baseline: sound[index] as RankingItem,
        candidate: broken?.[index] as RankingItem,
      }));
      return { kind, comparison: comparePairs(search, pairs, gate) };
    });
    const caught_by = verdicts.filter(({ comparison }) => comparison.regressed).map(({ kind }) => kind);
    const changes = Object.fromEntries(verdicts.map(({ kind, comparison }) => [kind, comparison.overall.change.mean]));
    faults.push({
      name: fault.name,
      applies,
      caught_by,
      changes,
      remedy: applies && caught_by.length === 0 ? remedyFor(fault, kinds) : null,
    });
  }

  const scores = indicesByKind.map(([kind, indices]) => {
    const score = indices.reduce((sum, index) => sum + (sound[index]?.metrics[METRIC] as number), 0) / indices.length;
    return [kind, { count: indices.length, score, saturated: score >= SATURATED }] as const;
  });
  return {
    metric: METRIC,
    kinds: Object.fromEntries(scores),
    faults,
    blind_spots: faults.filter(({ applies, caught_by }) => applies && caught_by.length === 0).map(({ name }) => name),
    coverage: new Set(judgments.flatMap(({ grades }) => [...grades.keys()])).size / documents.length,
    warnings,
  };
}

function remedyFor({ name: fault }: PlantedFault, present: readonly string[]): string | null {
  const wanted = KINDS.filter(({ name, catches }) => present.includes(name) || catches.includes(fault)).map(
    ({ name }) => name,
  );
  return wanted.every((name) => present.includes(name)) ? null : `--kinds ${wanted.join(",")}`;
}
