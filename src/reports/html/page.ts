import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { packagePath } from "../../io/package.ts";
import type { Comparison, Result } from "../../scoring/result.ts";
import {
  changesTable,
  describeBaseline,
  describePairing,
  describeSkipped,
  describeVerdict,
  pickChanges,
} from "../comparison.ts";
import { cutList } from "../format.ts";
import { describeErrors, describeRun, displayOf } from "../tables.ts";
import { headlines, histogram, meansChart, otherSlices, plainTable, slicesChart } from "./charts.ts";
import { errorsList, missesList, movementsList } from "./lists.ts";
import { html, Markup } from "./markup.ts";

const SHOWN_PROBLEMS = 5;
const TONES = { regressed: "bad", inconclusive: "warn", passed: "good" } as const;

/** One file that needs no network. Its content security policy allows its own script and nothing else. */
export function resultAsHtml(result: Result): string {
  const [script, style] = ["client.js", "style.css"].map((name) =>
    readFileSync(packagePath(`dist/reports/html/${name}`), "utf8").replaceAll("\r\n", "\n"),
  ) as [string, string];
  const policy = `default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`;
  const display = displayOf(result);
  const { comparison } = result;
  const title = `${display.title}: ${result.system}`;
  const warnings = result.warnings.map(({ file, message }) => `${file}: ${message}`);
  const hasFigures = Object.keys(result.metrics).length > 0;
  const distribution = histogram(display.distribution(result));
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${new Markup(style)}</style>
</head>
<body>
<header><h1>${title}</h1><p>${describeRun(result).join(" · ")}</p></header>
<main>
${banner("bad", "The system failed, so these figures are incomplete.", describeErrors(result))}
${banner("warn", "Warnings", warnings)}
${describeSkipped(result).map((line) => html`<p class="banner warn"><strong>${line}</strong></p>`)}
${comparison && html`<p class="banner ${TONES[comparison.verdict]}"><strong>${describeVerdict(comparison)}</strong></p>`}
${hasFigures && headlines(result)}
${comparison && [comparisonSection(comparison), movementsList(result, comparison)]}
${hasFigures && html`<div class="columns">${meansChart(result)}${slicesChart(result)}</div>${distribution}`}
${errorsList(result)}
${missesList(result)}
</main>
<footer>gigamind-eval ${result.generator_version} · dataset ${result.dataset_sha256.slice(0, 12)} · intervals by ${display.nouns.group} · seed ${result.seed}</footer>
<script type="module">${new Markup(script)}</script>
</body>
</html>
`.source;
}

function banner(tone: string, heading: string, lines: readonly string[]): Markup | false {
  const items = cutList(lines, SHOWN_PROBLEMS).map((line) => html`<li>${line}</li>`);
  return lines.length > 0 && html`<div class="banner ${tone}"><strong>${heading}</strong><ul>${items}</ul></div>`;
}

function comparisonSection(comparison: Comparison): Markup {
  const { vanished } = comparison;
  const others = otherSlices(pickChanges(comparison).others, (slices) => plainTable(changesTable(comparison, slices)));
  const vanishedList = html`<details><summary>All that vanished</summary><ul>${vanished.map((path) => html`<li>${path}</li>`)}</ul></details>`;
  return html`<section class="card stack"><h2>Against the baseline <small>${describeBaseline(comparison.baseline)}</small></h2>
<div>${describePairing(comparison).map((line) => html`<p>${line}</p>`)}</div>
${plainTable(changesTable(comparison))}${others}${vanished.length > 0 && vanishedList}</section>`;
}
