import { groupBy } from "../io/collections.ts";
import type { Publication } from "../io/options.ts";
import type { Warning } from "../io/warnings.ts";
import { formatWarning, printable, WARNINGS_PER_CAUSE } from "../reports/format.ts";
import { formatCount } from "../text/counts.ts";

export const EXIT = { done: 0, findings: 1, failed: 2, interrupted: 130 } as const;

export interface OutputFlags {
  json?: boolean;
  quiet?: boolean;
  strict?: boolean;
  dryRun?: boolean;
}

/** What a command has to say. */
export interface Outcome {
  json: object & Partial<Publication> & { warnings?: readonly Warning[] };
  /** The same for people. */
  text: () => string[];
  /** Findings are printed even under `--quiet`. */
  hasFindings?: boolean;
  /** Why the job couldn't be done, though there is something to show. */
  failure?: string;
}

function printLines(stream: NodeJS.WriteStream, lines: readonly string[]): void {
  if (lines.length > 0) stream.write(`${lines.map(printable).join("\n")}\n`);
}

export function printError(message: string): void {
  printLines(process.stderr, `error: ${message}`.split("\n"));
}

export function printOutcome({ json, text, hasFindings = false, failure }: Outcome, flags: OutputFlags): void {
  const { warnings = [] } = json;
  const failsStrict = !!flags.strict && warnings.length > 0;
  if (flags.json) process.stdout.write(`${JSON.stringify(json, null, 2)}\n`);
  else {
    if (!flags.quiet || hasFindings) printLines(process.stdout, [...text(), ...describeSaved(json)]);
    if (!flags.quiet || failsStrict) printLines(process.stderr, describeWarnings(warnings));
    if (failsStrict) printLines(process.stderr, ["Nothing was written: --strict makes a warning a failure."]);
  }
  if (failure !== undefined) printError(failure);
  process.exitCode = failure !== undefined ? EXIT.failed : hasFindings || failsStrict ? EXIT.findings : EXIT.done;
}

function describeSaved({ written, saved = [] }: Partial<Publication>): string[] {
  return saved.length > 0 ? [`${written ? "Saved" : "Would save"} what was there before as ${saved.join(", ")}`] : [];
}

function describeWarnings(warnings: readonly Warning[]): string[] {
  return [...groupBy(warnings, ({ code }) => code)].flatMap(([code, alike]) => {
    const shown = alike.slice(0, WARNINGS_PER_CAUSE).map((warning) => `warning: ${formatWarning(warning)}`);
    const rest = alike.length - shown.length;
    return rest > 0
      ? [...shown, `warning: and ${formatCount(rest)} more of this kind (${code}); --json lists them all`]
      : shown;
  });
}

/** `label: 3 a, 1 b` as an indented line, or nothing if there are no counts. */
export function describeCounts(label: string, counts: Record<string, number>): string[] {
  const parts = Object.entries(counts)
    .sort(([, a], [, b]) => b - a)
    .map(([name, count]) => `${formatCount(count)} ${name}`);
  return parts.length > 0 ? [`  ${label}: ${parts.join(", ")}`] : [];
}

export function describeWriting(written: boolean, flags: OutputFlags, outputs: string): string[] {
  return written ? [`Wrote ${outputs}`] : flags.dryRun ? [`Dry run: nothing was written to ${outputs}`] : [];
}
