import type { Comparison, Result } from "../scoring/result.ts";
import type { Item } from "../tasks/results.ts";
import { describeBaseline, describeSkipped, describeVerdict, failsBuild } from "./comparison.ts";
import { cutList, escapeMarkup, formatScore } from "./format.ts";
import { listParts } from "./parts.ts";
import { displayOf, headlineMetrics } from "./tables.ts";

const SHOWN_LOSSES = 20;

interface TestCase {
  name: string;
  seconds?: number;
  error?: string;
  failure?: string[];
  skipped?: string;
  output?: string;
}

/** A case fails only where the command does, so a miss is no failure and a CI page agrees with the exit status. */
export function* resultAsJunit(result: Result): Generator<string> {
  const suites: [string, TestCase[]][] = [[result.task, result.items.map((item) => itemCase(item, result))]];
  if (result.comparison) suites.unshift(["regression gate", [gateCase(result.comparison)]]);
  for (const skipped of describeSkipped(result)) {
    suites.unshift(["regression gate", [{ name: "against the baseline", skipped }]]);
  }
  const parts = describeParts(result).join("\n");
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="gigamind eval" ${totals(suites.flatMap(([, cases]) => cases))}>\n`;
  for (const [suite, cases] of suites) {
    yield `  <testsuite name="${suite}" ${totals(cases)}>\n`;
    for (const testCase of cases) {
      yield `    <testcase classname="${suite}" name="${escapeMarkup(testCase.name)}" time="${(testCase.seconds ?? 0).toFixed(3)}">${bodyOf(testCase)}</testcase>\n`;
    }
    if (suite === result.task && parts !== "") yield `    <system-out>${escapeMarkup(parts)}</system-out>\n`;
    yield "  </testsuite>\n";
  }
  yield "</testsuites>\n";
}

function describeParts(result: Result): string[] {
  return listParts(result).flatMap(({ name, trust, figures: { count, metrics } }) => {
    const means = headlineMetrics(result).flatMap((metric) =>
      metrics[metric] ? [`${metric} ${formatScore(metrics[metric].mean)}`] : [],
    );
    return [`${name} (${count}): ${means.join(", ")}`, trust];
  });
}

function itemCase(item: Item, result: Result): TestCase {
  const { name, output, failures = [] } = displayOf(result).toTestCase(item, result);
  const testCase = { name, output, seconds: (item.latency_ms ?? 0) / 1000, error: item.error };
  if (failures.length === 0) return testCase;
  // With a baseline, only the gate's own case can fail.
  const hasBaseline = result.comparison ?? result.comparison_skipped;
  return hasBaseline ? { ...testCase, output: failures.join("\n") } : { ...testCase, failure: failures };
}

function gateCase(comparison: Comparison): TestCase {
  const losses = comparison.movements.filter(({ direction }) => direction === "worse");
  const lines = [
    ...describeVerdict(comparison),
    `Baseline: ${describeBaseline(comparison.baseline)}`,
    ...cutList(
      losses.map(({ name, detail }) => `${name}: ${detail}`),
      SHOWN_LOSSES,
    ),
  ];
  return {
    name: `${comparison.metric} against the baseline`,
    ...(failsBuild(comparison) ? { failure: lines } : { output: lines.join("\n") }),
  };
}

function totals(cases: readonly TestCase[]): string {
  const count = (key: keyof TestCase): number => cases.filter((testCase) => testCase[key] !== undefined).length;
  return `tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}" skipped="${count("skipped")}"`;
}

function bodyOf({ error, failure, skipped, output }: TestCase): string {
  if (error !== undefined) return withMessage("error", [error]);
  if (failure) return withMessage("failure", failure);
  if (skipped !== undefined) return withMessage("skipped", [skipped]);
  return output === undefined ? "" : `<system-out>${escapeMarkup(output)}</system-out>`;
}

/** Some CI pages show the attribute, and others, such as GitLab's, only the body. */
function withMessage(tag: string, lines: readonly string[]): string {
  return `<${tag} message="${escapeMarkup(lines[0] ?? "")}">${escapeMarkup(lines.join("\n"))}</${tag}>`;
}
