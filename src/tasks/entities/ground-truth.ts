import * as z from "zod";
import { ENTITY_TYPES } from "../../code/entity.ts";

export const GROUND_TRUTH_FILE = "expected_entities.json";

const names = z.array(z.string()).optional();

export const expectedEntitySchema = z.looseObject({
  name: z.string(),
  entity_type: z.enum(ENTITY_TYPES),
  qualified_name: z.string().optional(),
  line_start: z.int().optional(),
  line_end: z.int().optional(),
  signature: z.string().optional(),
  docstring: z.string().nullable().optional(),
  parent_class: z.string().nullable().optional(),
  decorators: names,
  base_classes: names,
  parameters: names,
  is_async: z.boolean().optional(),
  is_static: z.boolean().optional(),
  enum_members: names,
});

export const groundTruthSchema = z.looseObject({
  file: z.string().min(1).describe("The source file, from this document's folder or from --source."),
  language: z.string().min(1).describe("A key of LANGUAGE_HANDLERS."),
  module_path: z.string().optional().describe("Passed to parse(). Defaults to the empty string."),
  entities: z.array(expectedEntitySchema).describe("Only the fields that an entity states are compared."),
});

export type ExpectedEntity = z.infer<typeof expectedEntitySchema>;
export type GroundTruth = z.infer<typeof groundTruthSchema>;
export type EntityField = keyof typeof expectedEntitySchema.shape;

export const ENTITY_FIELDS = Object.keys(expectedEntitySchema.shape) as EntityField[];
