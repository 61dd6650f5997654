import * as z from "zod";
import { FORMAT_VERSION } from "../datasets/manifest.ts";
import { groupBy } from "../io/collections.ts";
import type { EntityFields } from "../tasks/entities/result-schema.ts";
import type { RankingFields } from "../tasks/ranking/results.ts";
import { TASK_NAMES, TASKS } from "../tasks/registry.ts";
import { countSchema as count, leakSignsSchema, movementSchema } from "../tasks/results.ts";

const estimateSchema = z
  .object({ mean: z.number(), low: z.number(), high: z.number() })
  .describe("With its interval: 95% for a mean, and 1 - alpha for a change.");
const metricsSchema = z.record(z.string(), estimateSchema);
const warningSchema = z.object({ code: z.string(), file: z.string(), message: z.string() });

const changeSchema = z.object({
  count,
  baseline: z.number(),
  candidate: z.number(),
  change: estimateSchema,
  p: z
    .number()
    .describe(
      "Two-sided, from a paired randomization test. In a slice it is corrected for the others, as is the interval.",
    ),
  regressed: z.boolean(),
});

const VERDICTS = ["regressed", "inconclusive", "passed"] as const;
/** The verdicts that can fail a build. */
export const FAIL_ON = ["regressed", "inconclusive"] as const;

const baselineSchema = z.object({
  system: z.string(),
  system_version: z.string().optional(),
  path: z.string().optional().describe("As it was given."),
});

/** What a comparison has had in every release. */
const firstComparisonSchema = z.object({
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

/** What a comparison that the first release stored lacks. */
const laterComparisonSchema = z.object({
  verdict: z.enum(VERDICTS),
  fail_on: z.enum(FAIL_ON),
  baseline: baselineSchema,
  doubts: z.array(z.string()).describe("The drops that the data can't confirm."),
  notices: z.array(z.string()).describe("What is worth knowing, and decides nothing."),
  detectable_drop: z
    .number()
    .nullable()
    .describe("The smallest overall drop that the test would confirm; null if there are too few groups for any."),
  guards: z.record(z.string(), changeSchema).describe("The other metrics that were watched."),
  vanished: z.array(z.string()).describe("Notes, and folders with a / at the end, that no longer come back."),
  movements: z
    .array(movementSchema.extend({ id: z.string(), baseline: z.number(), candidate: z.number() }))
    .describe("Every loss, the worst first, and then every win."),
});

/** What a result of any task has. */
const sharedFields = {
  format_version: z.literal(FORMAT_VERSION),
  generator_version: z.string(),
  system: z.string(),
  system_version: z.string().optional(),
  mapping: z
    .record(z.string(), z.string())
    .optional()
    .describe("Where the results were found in the system's replies, if no config said so."),
  found_settings: z
    .record(z.string(), z.unknown())
    .optional()
    .describe("What else was worked out about the system, such as the tool of an MCP server."),
  dataset_sha256: z.string(),
  path_hashes: z
    .string()
    .optional()
    .describe("For a ranking, which documents there were: a 32-bit FNV-1a hash of each path, big-endian, in base64."),
  other_path_hashes: z
    .string()
    .optional()
    .describe("The same for the folder's other files, such as a repository's docs."),
  seed: count,
  sample: count.optional().describe("With --sample."),
  counts: z.object({
    scored: count,
    errors: count,
    stale: count.describe("Left out by --skip-stale."),
    dangling: count.describe("Links to no note, which are not scored."),
    unlabelled: count.optional().describe("Questions whose answer is not known yet, which are not scored."),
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
  copy_sha256: z.string().optional().describe("Identifies the masked copy that was searched, if it was one."),
  leak_signs: leakSignsSchema.optional().describe("Only if the system seems to have indexed the unmasked files."),
  comparison: firstComparisonSchema
    .extend(laterComparisonSchema.partial().shape)
    .optional()
    .describe("With --baseline."),
  comparison_skipped: z
    .object({ baseline: baselineSchema, reason: z.string() })
    .optional()
    .describe("With --baseline, in place of a comparison that couldn't be made."),
};

/** Tasks that share their fields share a branch. */
const branches = [...groupBy(TASKS, ({ results }) => results.fieldSchemas)].map(([fieldSchemas, tasks]) =>
  z.object({ ...sharedFields, task: z.literal(tasks.map(({ name }) => name)), ...fieldSchemas }),
);

export const resultSchema = z.discriminatedUnion("task", branches as [(typeof branches)[number]]);

type SharedFields = Omit<z.infer<z.ZodObject<typeof sharedFields>>, "comparison"> & { comparison?: Comparison };

export type Estimate = z.infer<typeof estimateSchema>;
export type Change = z.infer<typeof changeSchema>;
export type Comparison = z.infer<typeof firstComparisonSchema> & z.infer<typeof laterComparisonSchema>;
export type RankingResult = SharedFields & RankingFields & { task: "search" | "links" };
export type EntityResult = SharedFields & EntityFields & { task: "entities" };
export type Result = RankingResult | EntityResult;

/** The result with all that today's comparisons have, if its own was stored by an earlier release. */
export function withWholeComparison(result: Result): Result {
  if (!result.comparison) return result;
  const { regressed, worst_losses } = result.comparison;
  const unknown = { before: "", after: "", is_answer: false };
  const defaults: z.infer<typeof laterComparisonSchema> = {
    verdict: regressed ? "regressed" : "passed",
    fail_on: "regressed",
    baseline: { system: "not recorded" },
    doubts: [],
    notices: [],
    detectable_drop: null,
    guards: {},
    vanished: [],
    movements: worst_losses.map((loss) => ({ ...loss, ...unknown, direction: "worse" })),
  };
  return { ...result, comparison: { ...defaults, ...result.comparison } };
}
