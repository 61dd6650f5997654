import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { getHandler } from "gigamind-eval";

export const LANGUAGES = ["python", "java", "go", "typescript", "javascript"];

function casesIn(folder) {
  const root = fileURLToPath(new URL(`../fixtures/${folder}`, import.meta.url));
  return readdirSync(root, { recursive: true })
    .filter((name) => name.endsWith(".json"))
    .sort()
    .map((name) => {
      const { file, language, module_path, entities } = JSON.parse(readFileSync(join(root, name), "utf8"));
      const text = readFileSync(join(root, dirname(name), file), "utf8");
      return { language, file, text, modulePath: module_path, entities };
    });
}

/** One source for each language, with every kind of entity. The answers are the compilers'. */
export const SAMPLES = casesIn("code_intel");
/** Sources with rare or ambiguous syntax. The answers are the compilers'. */
export const HARD_CASES = casesIn("entity-cases");

export async function parse(language, text, options = {}) {
  const warnings = [];
  const handler = await getHandler(language);
  const entities = handler.parse(text, { ...options, onWarning: (warning) => warnings.push(warning) });
  return { entities, warnings, names: entities.map((entity) => entity.qualified_name) };
}
