import { isObject } from "../io/json-values.ts";
import type { Result } from "../scoring/result.ts";

/** Text that YAML reads as text without quotes. */
const PLAIN_WORD = /^(?!(?:true|false|null)$)[a-z_][\w.-]*$/i;

/** What had to be worked out about a system, as lines for its entry in a config. */
export function describeFound({ mapping, found_settings }: Result, subject = "the system"): string[] {
  const settings = Object.entries({ ...found_settings, ...(mapping && { results: mapping }) });
  if (settings.length === 0) return [];
  return [
    `Found from the replies of ${subject}. To pin that, add to its entry in a config:`,
    ...settings.map(([key, value]) => `  ${key}: ${formatSetting(value)}`),
  ];
}

/** A value as it would stand in a config, on one line. */
function formatSetting(value: unknown): string {
  if (!isObject(value)) return typeof value === "string" && PLAIN_WORD.test(value) ? value : JSON.stringify(value);
  const entries = Object.entries(value).map(([key, item]) => `${formatSetting(key)}: ${formatSetting(item)}`);
  return `{ ${entries.join(", ")} }`;
}
