// What a config may hold. A system's keys come from the list of adapters, so a new adapter needs no line here.
import * as z from "zod";
import { choiceOption, countOption, shareOption, timeOption } from "../io/option-schemas.ts";
import { DIALECT_NAMES } from "../notes/dialects/registry.ts";
import { TITLE_SOURCES } from "../notes/vault.ts";
import type { Adapter } from "../systems/adapter.ts";
import { ADAPTERS } from "../systems/registry.ts";
import { mappingSchema } from "../systems/replies/mapping.ts";
import { TASK_NAMES, type TaskName } from "../tasks/registry.ts";
import { OFFSET_NAMES } from "../text/offsets.ts";

/** The key of a system that ships with this package, where another has its adapter's type. */
export const BUILTIN = "builtin";

const pathSetting = z.string().regex(/^[^\0]+$/, { error: "needs a path" });

const lenientSetting = z.boolean().optional().describe("For entities: accept differences of convention.");

const gateSchema = z.strictObject({
  baseline: pathSetting.optional().describe("An earlier result to compare each run with."),
  metric: z.string().optional(),
  max_drop: shareOption.optional(),
  alpha: shareOption.optional(),
  fail_on: choiceOption(["regressed", "inconclusive"]).optional(),
});

/** Each key is the flag of that name, with `_` for `-`. */
export const defaultsSchema = z.strictObject({
  dataset: z.union([pathSetting, z.array(pathSetting).min(1)], { error: "takes a path, or a list of them" }).optional(),
  notes: pathSetting.optional(),
  source: pathSetting.optional(),
  dialect: choiceOption(DIALECT_NAMES).optional(),
  titles: choiceOption(TITLE_SOURCES).optional(),
  exclude: z.array(z.string()).optional(),
  system: z.string().optional().describe("The system to score when --system is left out."),
  k: countOption.optional(),
  lenient: lenientSetting,
  gate: gateSchema.nullish(),
});

/** The flags that belong with a system, whatever its adapter. */
export const systemOptionsShape = {
  concurrency: countOption.optional(),
  timeout_ms: timeOption.optional(),
  startup_timeout_ms: timeOption.optional(),
  min_score: z.number().optional(),
  overfetch: countOption.optional().describe("Ask for this many times k results, for a system that returns chunks."),
  offsets: choiceOption(OFFSET_NAMES).optional().describe("What the start and end of its results count."),
  lenient: lenientSetting,
};

const targetSchema = z.union([z.string().min(1), z.array(z.union([z.string(), z.number()])).min(1)], {
  error: "takes text, or a command as a list of its words",
});

/** The entry of a system of one type. Without an adapter, that of a built-in system. */
export function entrySchemaOf(adapter: Adapter | undefined): z.ZodObject {
  const shared = { results: mappingSchema.optional(), ...systemOptionsShape };
  if (!adapter) return z.strictObject({ [BUILTIN]: z.string(), ...shared });
  const { type, settings } = adapter;
  const own = (settings instanceof z.ZodPipe ? settings.in : settings) as z.ZodObject;
  return z.strictObject({ [type]: targetSchema, ...own.shape, ...shared });
}

type Sections = Record<TaskName, z.ZodOptional<z.ZodNullable<typeof defaultsSchema>>>;
const sections = Object.fromEntries(TASK_NAMES.map((task) => [task, defaultsSchema.nullish()])) as Sections;

/** All but the systems' entries, which are checked one by one, each against its own adapter. */
export const outlineSchema = defaultsSchema.extend({
  $schema: z.string().optional(),
  ...sections,
  rank: defaultsSchema
    .pick({ dataset: true, notes: true, source: true, k: true })
    .nullish()
    .describe("What rank scores when it is given no dataset."),
  systems: z.record(z.string(), z.unknown()).optional(),
});

/** The whole, for editors. */
export function buildConfigSchema(): z.ZodObject {
  const entry = z.union([z.string().describe("As --system takes it."), ...[...ADAPTERS, undefined].map(entrySchemaOf)]);
  return outlineSchema.extend({ systems: z.record(z.string(), entry).nullish() });
}

/** A config as an object: what `gigamind.yaml` holds. */
export type ConfigObject = z.input<typeof outlineSchema>;
