import * as z from "zod";
import { FORMAT_VERSION, TASKS } from "../datasets/manifest.ts";

const count = z.int().min(0);
const estimateSchema = z
  .object({ mean: z.number(), low: z.number(), high: z.number() })
  .describe("With its 95% bootstrap interval.");
const metricsSchema = z.record(z.string(), estimateSchema);
const warningSchema = z.object({ code: z.string(), file: z.string(), message: z.string() });

const itemFields = {
  id: z.string(),
  fingerprint: z.string().describe("A hash of the question and its answer. Only equal ones are compared."),
  group: z.string().describe("The note or file by which items are resampled."),
  language: z.string().optional(),
  metrics: z.record(z.string(), z.number()).describe("Empty where the system failed."),
  latency_ms: z.number().optional(),
  error: z.string().optional(),
};

const rankingItemSchema = z.object({
  ...itemFields,
  kind: z.string().optional(),
  tags: z.array(z.string()),
  query: z.string().describe("The query, or a link's anchor."),
  expected_notes: z.array(z.string()),
  results: z.array(z.string()).describe("The ranking as it was scored."),
  rank: z.int().nullable().describe("Of the first right result."),
  excerpt: z
    .object({ note: z.string(), before: z.string(), text: z.string(), after: z.string() })
    .optional()
    .describe("The expected span or the anchor in its text, where the first result was wrong."),
});

const mismatchSchema = z.object({
  kind: z.enum(["missing", "different", "extra"]),
  index: count.optional().describe("The expected entity's place in its document."),
  name: z.string(),
  entity_type: z.string(),
  line: z.int().optional(),
  differences: z.array(z.object({ field: z.string(), expected: z.unknown(), actual: z.unknown() })),
  source: z.array(z.string()).optional().describe("The source from that line on."),
});

const entityCountsSchema = z.object({
  expected: count,
  found: count,
  paired: count,
  exact: count.describe("Paired, and equal in every field compared."),
  fields: z.record(z.string(), z.tuple([count, count])).describe("How often each field was right, and compared."),
});

const entityItemSchema = z.object({
  ...itemFields,
  by_type: z.record(z.string(), entityCountsSchema),
  mismatches: z.array(mismatchSchema),
});

const changeSchema = z.object({
  count,
  baseline: z.number(),
  candidate: z.number(),
  change: estimateSchema,
  p: z.number().describe("Two-sided, from a paired randomization test. Holm-corrected in a slice."),
  regressed: z.boolean(),
});

const comparisonSchema = z.object({
  task: z.enum(TASKS),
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

const resultFields = {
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

const rankingResultSchema = z.object({
  ...resultFields,
  task: z.enum(["search", "links"]),
  k: z.int().min(1),
  items: z.array(rankingItemSchema),
});

const entityResultSchema = z.object({
  ...resultFields,
  task: z.literal("entities"),
  k: z.null(),
  exact: z.boolean().describe("Whether an extra entity is a failure."),
  unsupported_fields: z.array(z.string()),
  mismatches: z.object({ missing: count, different: count, extra: count }),
  first_mismatches: z
    .array(mismatchSchema.extend({ file: z.string() }))
    .describe("Up to 100, extra entities last. The items hold all."),
  items: z.array(entityItemSchema),
});

export const resultSchema = z.discriminatedUnion("task", [rankingResultSchema, entityResultSchema]);

export type Estimate = z.infer<typeof estimateSchema>;
export type RankingItem = z.infer<typeof rankingItemSchema>;
export type Mismatch = z.infer<typeof mismatchSchema>;
export type EntityCounts = z.infer<typeof entityCountsSchema>;
export type EntityItem = z.infer<typeof entityItemSchema>;
export type Item = RankingItem | EntityItem;
export type Change = z.infer<typeof changeSchema>;
export type Comparison = z.infer<typeof comparisonSchema>;
export type RankingResult = z.infer<typeof rankingResultSchema>;
export type EntityResult = z.infer<typeof entityResultSchema>;
export type Result = RankingResult | EntityResult;
