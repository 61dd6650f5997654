import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { packagePath } from "../../io/package.ts";
import type { Comparison, Result } from "../../scoring/result.ts";
import { formatCount } from "../../text/counts.ts";
import {
  changesTable,
  describeErrors,
  describeMovements,
  describeRun,
  describeVerdict,
  displayOf,
  lossesTable,
} from "../tables.ts";
import { headlineCards, histogram, meansChart, plainTable, slicesChart } from "./charts.ts";
import { html, Markup } from "./markup.ts";

const SHOWN_PROBLEMS = 5;

/** One file that needs no network. Its content security policy allows its own script and nothing else. */
export function resultAsHtml(result: Result): string {
  const [script, style] = ["client.js", "style.css"].map((name) =>
    readFileSync(packagePath(`dist/reports/html/${name}`), "utf8").replaceAll("\r\n", "\n"),
  ) as [string, string];
  const policy = `default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`;
  const display = displayOf(result);
  const misses = display.listMisses(result);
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
${result.comparison && html`<p class="banner ${result.comparison.regressed ? "bad" : "good"}"><strong>${describeVerdict(result.comparison)}</strong></p>`}
${hasFigures && headlineCards(result)}
${result.comparison && comparisonSection(result.comparison)}
${hasFigures && html`<div class="columns">${meansChart(result)}${slicesChart(result)}</div>${distribution}`}
${missesSection(result, misses.length)}
</main>
<footer>gigamind-eval ${result.generator_version} · dataset ${result.dataset_sha256.slice(0, 12)} · intervals by bootstrap over ${display.nouns.groups}, seed ${result.seed}</footer>
<script id="data" type="application/json">${new Markup(JSON.stringify(misses).replaceAll("<", "\\u003c"))}</script>
<script type="module">${new Markup(script)}</script>
</body>
</html>
`.source;
}

function banner(tone: string, heading: string, lines: readonly string[]): Markup | false {
  const rest =
    lines.length > SHOWN_PROBLEMS ? [`and ${formatCount(lines.length - SHOWN_PROBLEMS)} more, in result.json`] : [];
  const items = [...lines.slice(0, SHOWN_PROBLEMS), ...rest].map((line) => html`<li>${line}</li>`);
  return lines.length > 0 && html`<div class="banner ${tone}"><strong>${heading}</strong><ul>${items}</ul></div>`;
}

function comparisonSection(comparison: Comparison): Markup {
  return html`<section class="card stack"><h2>Against the baseline <small>${describeMovements(comparison)}</small></h2>
${plainTable(changesTable(comparison))}${plainTable(lossesTable(comparison))}</section>`;
}

function missesSection(result: Result, count: number): Markup {
  if (count === 0) return html`<p class="banner good">No misses.</p>`;
  const { meaning, columns } = displayOf(result).misses;
  return html`<section class="card"><h2>Misses <small>${formatCount(count)} ${meaning}</small></h2>
<div class="filters">
<input id="search" type="search" placeholder="Search the misses" aria-label="Search the misses">
<select id="outcome" aria-label="Outcome"><option value="">Any outcome</option></select>
<select id="slice" aria-label="Slice"><option value="">Any slice</option></select>
<button id="previous" type="button">Previous</button><span id="status" role="status"></span><button id="next" type="button">Next</button>
</div>
<noscript>This table needs JavaScript. result.json holds the same items.</noscript>
<table id="misses"><thead><tr>${columns.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead><tbody id="rows"></tbody></table>
</section>`;
}
