import * as z from "zod";
import { FORMAT_VERSION } from "../datasets/manifest.ts";
import { groupBy } from "../io/collections.ts";
import type { EntityFields } from "../tasks/entities/result-schema.ts";
import type { RankingFields } from "../tasks/ranking/results.ts";
import { TASK_NAMES, TASKS } from "../tasks/registry.ts";
import { countSchema as count } from "../tasks/results.ts";

const estimateSchema = z
  .object({ mean: z.number(), low: z.number(), high: z.number() })
  .describe("With its 95% bootstrap interval.");
const metricsSchema = z.record(z.string(), estimateSchema);
const warningSchema = z.object({ code: z.string(), file: z.string(), message: z.string() });

const changeSchema = z.object({
  count,
  baseline: z.number(),
  candidate: z.number(),
  change: estimateSchema,
  p: z.number().describe("Two-sided, from a paired randomization test. Holm-corrected in a slice."),
  regressed: z.boolean(),
});

const comparisonSchema = z.object({
  task: z.enum(TASK_NAMES),
  metric: z.string(),
  max_drop: z.number(),
  alpha: z.number(),
  regressed: z.boolean(),
  reasons: z.array(z.string()).describe("Why it regressed."),
  pairs: count,
  unpaired: z.object({ baseline: count, candidate: count }),
  overall: changeSchema,
  slices: z.record(z.string(), z.record(z.string(), changeSchema)),
  wins: count,
  losses: count,
  worst_losses: z.array(
    z.object({ id: z.string(), name: z.string(), baseline: z.number(), candidate: z.number(), detail: z.string() }),
  ),
});

/** What a result of any task has. */
const sharedFields = {
  format_version: z.literal(FORMAT_VERSION),
  generator_version: z.string(),
  system: z.string(),
  dataset_sha256: z.string(),
  seed: count,
  counts: z.object({
    scored: count,
    errors: count,
    stale: count.describe("Left out by --skip-stale."),
    dangling: count.describe("Links to no note, which are not scored."),
    unanswerable: count.describe("Among the scored. They count towards the abstention metrics only."),
  }),
  metrics: metricsSchema,
  slices: z
    .record(z.string(), z.record(z.string(), z.object({ count, metrics: metricsSchema })))
    .describe("By dimension, then value."),
  latency_ms: z.object({ p50: z.number(), p95: z.number() }).nullable(),
  errors: z
    .array(z.object({ id: z.string(), count, message: z.string() }))
    .describe("Each cause, with the first item that met it."),
  warnings: z.array(warningSchema),
  comparison: comparisonSchema.optional().describe("With --baseline."),
};

/** Tasks that share their fields share a branch. */
const branches = [...groupBy(TASKS, ({ results }) => results)].map(([{ fieldSchemas }, tasks]) =>
  z.object({ ...sharedFields, task: z.literal(tasks.map(({ name }) => name)), ...fieldSchemas }),
);

export const resultSchema = z.discriminatedUnion("task", branches as [(typeof branches)[number]]);

type SharedFields = z.infer<z.ZodObject<typeof sharedFields>>;

export type Estimate = z.infer<typeof estimateSchema>;
export type Change = z.infer<typeof changeSchema>;
export type Comparison = z.infer<typeof comparisonSchema>;
export type RankingResult = SharedFields & RankingFields & { task: "search" | "links" };
export type EntityResult = SharedFields & EntityFields & { task: "entities" };
export type Result = RankingResult | EntityResult;
