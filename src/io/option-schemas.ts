// Schemas for the options of library functions. An option is its flag in camel case, so an error can name the flag.
// Each schema's message goes on from there: `--k` "takes a whole number of at least 1, not 0".
import { availableParallelism } from "node:os";
import * as z from "zod";
import { GigamindError } from "./errors.ts";

const DEFAULT_SEED = 42;
const MAX_TIMER_MS = 2 ** 31 - 1;

interface NumberRange {
  min?: number;
  max?: number;
  whole?: boolean;
}

export function numberOption({ min, max, whole }: NumberRange = {}): z.ZodNumber {
  const range = min === undefined ? "" : max === undefined ? ` of at least ${min}` : ` from ${min} to ${max}`;
  const error = ({ input }: { input: unknown }): string =>
    `takes a ${whole ? "whole " : ""}number${range}, not ${describeInput(input)}`;
  const number = whole ? z.int({ error }) : z.number({ error });
  return number.min(min ?? -Infinity, { error }).max(max ?? Infinity, { error });
}

/** "Takes a number, not 5" would hide that the 5 is in quotes. */
function describeInput(input: unknown): string {
  return typeof input === "string" && /^[\d.]+$/.test(input) && Number(input) >= 0
    ? `the text "${input}"`
    : String(input);
}

export function choiceOption<const T extends string>(choices: readonly T[]): z.ZodType<T> {
  return z.literal(choices, { error: ({ input }) => `takes one of ${choices.join(", ")}, not "${input}"` });
}

/** Gives the chosen values once each and in the order of `choices`, so that their spelling can't shape the output. */
export function choicesOption<const T extends string>(choices: readonly T[]): z.ZodType<T[]> {
  return z
    .array(choiceOption(choices), { error: `takes a list of ${choices.join(", ")}` })
    .transform((chosen) => choices.filter((choice) => chosen.includes(choice)));
}

export const countOption = numberOption({ min: 1, whole: true });
export const shareOption = numberOption({ min: 0, max: 1 });
export const timeOption = numberOption({ min: 1, max: MAX_TIMER_MS, whole: true });
export const seedOption = numberOption({ min: 0, whole: true }).default(DEFAULT_SEED);
export const jobsOption = countOption.default(availableParallelism);
export const switchOption = z.coerce.boolean().default(false);
const pathOption = z.string({ error: "needs a path" }).regex(/^[^\0]+$/, { error: "needs a path" });

/** Checks the options that `schema` names, fills in their defaults, and leaves out the rest. */
export function readOptions<Schema extends z.ZodObject>(schema: Schema, options: object): z.output<Schema> {
  // A caller without types may write `null` for an option that it leaves out.
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== null));
  const { data, error } = schema.safeParse(given);
  const issue = error?.issues[0];
  if (issue) throw new GigamindError(`${flagOf(String(issue.path[0]))} ${issue.message}.`);
  return data as z.output<Schema>;
}

/** The same for one value, which an error calls `name`. */
export function readOption<T>(name: string, schema: z.ZodType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value);
  if (error) throw new GigamindError(`${name} ${error.issues[0]?.message}.`);
  return data;
}

export function checkPath(name: string, value: string | undefined): string {
  return readOption(name, pathOption, value);
}

function flagOf(option: string): string {
  return `--${option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}
