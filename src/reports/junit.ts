import type { Comparison, Result } from "../scoring/result.ts";
import type { Item } from "../tasks/results.ts";
import { escapeMarkup } from "./format.ts";
import { describeVerdict, displayOf } from "./tables.ts";

interface TestCase {
  name: string;
  seconds?: number;
  error?: string;
  failure?: string[];
  output?: string;
}

/** A case fails only where the command does, so a miss is no failure and a CI page agrees with the exit status. */
export function* resultAsJunit(result: Result): Generator<string> {
  const suites: [string, TestCase[]][] = [[result.task, result.items.map((item) => itemCase(item, result))]];
  if (result.comparison) suites.unshift(["regression gate", [gateCase(result.comparison)]]);
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="gigamind eval" ${totals(suites.flatMap(([, cases]) => cases))}>\n`;
  for (const [suite, cases] of suites) {
    yield `  <testsuite name="${suite}" ${totals(cases)}>\n`;
    for (const testCase of cases) {
      yield `    <testcase classname="${suite}" name="${escapeMarkup(testCase.name)}" time="${(testCase.seconds ?? 0).toFixed(3)}">${bodyOf(testCase)}</testcase>\n`;
    }
    yield "  </testsuite>\n";
  }
  yield "</testsuites>\n";
}

function itemCase(item: Item, result: Result): TestCase {
  const { name, output, failures = [] } = displayOf(result).toTestCase(item, result);
  const testCase = { name, output, seconds: (item.latency_ms ?? 0) / 1000, error: item.error };
  if (failures.length === 0) return testCase;
  // With a baseline, only the gate's own case can fail.
  return result.comparison ? { ...testCase, output: failures.join("\n") } : { ...testCase, failure: failures };
}

function gateCase(comparison: Comparison): TestCase {
  const lines = [
    describeVerdict(comparison),
    ...comparison.worst_losses.map(({ name, detail }) => `${name}: ${detail}`),
  ];
  return {
    name: `${comparison.metric} against the baseline`,
    ...(comparison.regressed ? { failure: lines } : { output: lines[0] }),
  };
}

function totals(cases: readonly TestCase[]): string {
  const count = (key: keyof TestCase): number => cases.filter((testCase) => testCase[key] !== undefined).length;
  return `tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}"`;
}

function bodyOf({ error, failure, output }: TestCase): string {
  if (error !== undefined) return `<error message="${escapeMarkup(error)}"/>`;
  if (failure)
    return `<failure message="${escapeMarkup(failure[0] ?? "")}">${escapeMarkup(failure.join("\n"))}</failure>`;
  return output === undefined ? "" : `<system-out>${escapeMarkup(output)}</system-out>`;
}
