import * as z from "zod";
import { countSchema as count, itemFields, type Slice } from "../results.ts";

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

export const fieldSchemas = {
  k: z.null(),
  exact: z.boolean().describe("Whether an extra entity is a failure."),
  lenient: z
    .boolean()
    .optional()
    .describe("Whether differences of convention were accepted. By default they were not."),
  unsupported_fields: z.array(z.string()),
  mismatches: z.object({ missing: count, different: count, extra: count }),
  first_mismatches: z
    .array(mismatchSchema.extend({ file: z.string() }))
    .describe("Up to 100, extra entities last. The items hold all."),
  items: z.array(entityItemSchema),
};

export type Mismatch = z.infer<typeof mismatchSchema>;
export type EntityCounts = z.infer<typeof entityCountsSchema>;
export type EntityItem = z.infer<typeof entityItemSchema>;
export type EntityFields = z.infer<z.ZodObject<typeof fieldSchemas>>;

export function typeSlice(entityType: string): Slice {
  return { dimension: "entity_type", value: entityType };
}
