// Writes the JSON Schemas from the definitions in the code, into `schemas/` or the folder given.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { buildConfigSchema } from "../src/config/schema.ts";
import { manifestSchema } from "../src/datasets/read-manifest.ts";
import { resultSchema } from "../src/scoring/result.ts";
import { groundTruthSchema } from "../src/tasks/entities/ground-truth.ts";
import { linkRecordSchema } from "../src/tasks/links/records.ts";
import { queryRecordSchema } from "../src/tasks/search/records.ts";
import { localeFileSchema } from "../src/text/locale-file.ts";

const SCHEMAS = {
  query: queryRecordSchema,
  link: linkRecordSchema,
  "ground-truth": groundTruthSchema,
  manifest: manifestSchema,
  result: resultSchema,
  locale: localeFileSchema,
  config: buildConfigSchema(),
};

for (const [name, schema] of Object.entries(SCHEMAS)) {
  // As input, an object may have keys that a later release adds.
  const { $schema, ...rest } = z.toJSONSchema(schema, { io: "input" });
  const document = { $schema, title: `gigamind-eval ${name}`, ...rest };
  writeFileSync(join(process.argv[2] ?? "schemas", `${name}.schema.json`), `${JSON.stringify(document, null, 2)}\n`);
}
