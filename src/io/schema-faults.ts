import { compile, validate, type ZodType } from "zod";
import { memoize } from "./collections.ts";

const compiled = memoize((schema: ZodType) => compile(schema));

/** Says in one line what is first wrong with `value`; `undefined` if it fits the schema. */
export function findSchemaFault(schema: ZodType, value: unknown): string | undefined {
  if (validate(compiled(schema), value)) return undefined;
  const issue = schema.safeParse(value).error?.issues[0];
  if (!issue) return undefined;
  const field = issue.path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  const found = issue.path.reduce<unknown>((parent, key) => (parent as Record<PropertyKey, unknown>)?.[key], value);
  const name = field === "" ? "the value" : `"${field.replace(/^\./, "")}"`;
  if (found === undefined) return `${name} is missing`;
  const expectation = issue.message.replace(/^Invalid \w+: /, "").replace(/, received \w+$/, "");
  return `${name} is ${JSON.stringify(found).slice(0, 60)}: ${expectation}`;
}
