// Writes the JSON Schemas from the definitions in the code, into `schemas/` or the folder given.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { groundTruthSchema } from "../src/datasets/ground-truth-schema.ts";
import { manifestSchema } from "../src/datasets/manifest.ts";
import { linkRecordSchema, queryRecordSchema } from "../src/datasets/records.ts";
import { resultSchema } from "../src/scoring/result.ts";
import { localeFileSchema } from "../src/text/locale-file.ts";

const SCHEMAS = {
  query: queryRecordSchema,
  link: linkRecordSchema,
  "ground-truth": groundTruthSchema,
  manifest: manifestSchema,
  result: resultSchema,
  locale: localeFileSchema,
};

for (const [name, schema] of Object.entries(SCHEMAS)) {
  // As input, an object may have keys that a later release adds.
  const { $schema, ...rest } = z.toJSONSchema(schema, { io: "input" });
  const document = { $schema, title: `gigamind-eval ${name}`, ...rest };
  writeFileSync(join(process.argv[2] ?? "schemas", `${name}.schema.json`), `${JSON.stringify(document, null, 2)}\n`);
}
