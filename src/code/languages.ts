import { go } from "./go/index.ts";
import { java } from "./java/index.ts";
import { javascript } from "./javascript/index.ts";
import type { Language } from "./language.ts";
import { python } from "./python/index.ts";
import { typescript } from "./typescript/index.ts";

/** The one list of built-in languages, by the names that users give. If two claim an extension, the first has it. */
export const LANGUAGES = { python, java, go, typescript, javascript } satisfies Record<string, Language>;
