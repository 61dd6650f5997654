import { markdownVault } from "../../corpus/vault.ts";
import { type DatasetsOptions, loadCases } from "../../datasets/load-cases.ts";
import type { Manifest } from "../../datasets/manifest.ts";
import { groupBy } from "../../io/collections.ts";
import { GigamindError } from "../../io/errors.ts";
import type { Warning } from "../../io/warnings.ts";
import type { Kind, QueryKind } from "../../kinds/kind.ts";
import { KIND_NAMES, KINDS } from "../../kinds/registry.ts";
import { tokenizerFor } from "../../systems/baselines/term-bags.ts";
import type { Pair } from "../../tasks/results.ts";
import { purposeOf, search } from "../../tasks/search/index.ts";
import { NO_KIND } from "../../tasks/search/records.ts";
import { type CompareOptions, checkCompareOptions } from "../compare.ts";
import type { Comparison } from "../result.ts";
import { sumOf } from "../statistics/mean.ts";
import { runEngines } from "./engines.ts";
import { PLANTED_FAULTS, type PlantedFault } from "./faults.ts";
import { type Answered, compareTrials, METRIC, Trials } from "./trials.ts";

/** Above this, a kind can show that an engine got worse but not that it got better. */
const SATURATED = 0.98;

export interface AuditOptions extends DatasetsOptions, Omit<CompareOptions, "metric" | "failOn"> {}

export interface AuditedFault {
  name: string;
  applies: boolean;
  /** What `compare` says of the broken engine on the whole dataset. Only `regressed` is a catch. */
  verdict: Comparison["verdict"] | null;
  /** If it is caught, the kinds that would catch it alone; or, where it takes them together, all that fell. */
  caught_by: string[];
  /** The change in the metric, by kind. */
  changes: Record<string, number>;
  /** For a blind spot, the options of `generate-queries` that would close it; `null` if none is left to add. */
  remedy: string | null;
}

export interface Audit {
  metric: string;
  /** How the sound engine does on each kind. */
  kinds: Record<string, { count: number; score: number; saturated: boolean; purpose: Kind["purpose"] }>;
  faults: AuditedFault[];
  /** The faults that apply and that `compare` would not fail. */
  blind_spots: string[];
  /** If there are only lookup queries, the natural kind to add so that the dataset can rank engines too. */
  natural_kind_to_add: string | null;
  /** The share of notes that are some query's answer. */
  coverage: number;
  warnings: Warning[];
}

/** Plants faults in the built-in engine, to see which of them a search dataset would catch. */
export async function auditDataset(options: AuditOptions): Promise<Audit> {
  const { seed, maxDrop, alpha } = checkCompareOptions(options);
  const { corpus, cases, datasetOf, madeWith, warnings } = await loadCases([search], options);
  const answerable = [...cases.keys()].filter((index) => cases[index]?.grades.size);
  if (answerable.length === 0) throw new GigamindError(`${options.dataset} has no answerable query to audit.`);
  const documents = [...corpus.searchDocuments(warnings)];

  const trials = new Trials({ cases, datasetOf }, corpus);
  const order: readonly string[] = KIND_NAMES;
  const indicesByKind = [...groupBy(answerable, (index) => trials.unanswered[index]?.kind ?? NO_KIND)].sort(
    ([a], [b]) => order.indexOf(a) - order.indexOf(b),
  );
  const present = [...indicesByKind.map(([kind]) => kind), ...madeWith.flatMap(kindsAskedFor)];
  // The kinds are made from notes, and can't be asked of source code.
  const addable = corpus.type === markdownVault ? KINDS.filter(({ name }) => !present.includes(name)) : [];

  function auditFault(fault: PlantedFault, runs: Pair<readonly Answered[]>): AuditedFault {
    const gate = { metric: METRIC, maxDrop, alpha };
    const verdict = compareTrials(runs, [...cases.keys()], gate).verdict();
    const regressed = verdict === "regressed";
    const byKind = indicesByKind.map(([kind, indices]) => ({ kind, ...compareTrials(runs, indices, gate) }));
    const alone = regressed ? byKind.filter((outcome) => outcome.verdict() === "regressed") : [];
    const catchers = alone.length > 0 ? alone : byKind.filter((outcome) => outcome.hasLosses());
    return {
      name: fault.name,
      applies: true,
      verdict,
      caught_by: regressed ? catchers.map(({ kind }) => kind) : [],
      changes: Object.fromEntries(byKind.map(({ kind, change }) => [kind, change])),
      remedy: regressed ? null : remedyFor(fault, present, addable),
    };
  }

  const queries = cases.map(({ query }) => query);
  const applying = PLANTED_FAULTS.filter(({ appliesTo }) => appliesTo?.(documents, queries) !== false);
  const tokenize = tokenizerFor(corpus.type.splitTerms);
  const setup = { ...options, documents, tokenize, seed, requests: trials.requests };
  let sound: Answered[] = [];
  const audited = new Map<PlantedFault, AuditedFault>();
  for await (const { fault, rankings } of runEngines(applying, setup)) {
    const answers = trials.judge(rankings, sound);
    if (fault) audited.set(fault, auditFault(fault, { baseline: sound, candidate: answers }));
    else sound = answers;
  }

  const faults = PLANTED_FAULTS.map((fault) => audited.get(fault) ?? notApplying(fault));
  const scores = indicesByKind.map(([kind, indices]) => {
    const score = sumOf(indices, (index) => sound[index]?.item.metrics[METRIC] as number) / indices.length;
    return [kind, { count: indices.length, score, saturated: score >= SATURATED, purpose: purposeOf(kind) }] as const;
  });
  const hasNatural = scores.some(([, { purpose }]) => purpose === "natural");
  const naturalKind = addable.find(({ purpose, heldOut }) => purpose === "natural" && heldOut);
  return {
    metric: METRIC,
    kinds: Object.fromEntries(scores),
    faults,
    blind_spots: faults.filter(({ applies, verdict }) => applies && verdict !== "regressed").map(({ name }) => name),
    natural_kind_to_add: hasNatural ? null : (naturalKind?.name ?? null),
    coverage: new Set(cases.flatMap(({ grades }) => [...grades.keys()])).size / documents.length,
    warnings,
  };
}

function notApplying({ name }: PlantedFault): AuditedFault {
  return { name, applies: false, verdict: null, caught_by: [], changes: {}, remedy: null };
}

/** A vault without aliases gives no alias queries, and asking for them again won't change that. */
function kindsAskedFor(options: Manifest["options"]): string[] {
  return Array.isArray(options.kinds) ? options.kinds : [];
}

function remedyFor(fault: PlantedFault, present: readonly string[], addable: readonly QueryKind[]): string | null {
  const added = addable.filter(({ catches }) => catches.includes(fault.name));
  if (added.length === 0) return null;
  const wanted = KINDS.filter((kind) => present.includes(kind.name) || added.includes(kind));
  const needsCopy = wanted.some(({ heldOut }) => heldOut);
  return `--kinds ${wanted.map(({ name }) => name).join(",")}${needsCopy ? " --out-notes <dir>" : ""}`;
}
