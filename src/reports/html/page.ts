import type { Comparison, Result } from "../../scoring/result.ts";
import {
  changesTable,
  describeBaseline,
  describePairing,
  describeSkipped,
  describeVerdict,
  pickChanges,
} from "../comparison.ts";
import { describeErrors, describeLeakSigns, describeRun, displayOf } from "../tables.ts";
import { headlines, histogram, meansChart, otherSlices, plainTable, slicesChart } from "./charts.ts";
import { banner, drawDocument, warningsBanner } from "./document.ts";
import { errorsList, missesList, movementsList } from "./lists.ts";
import { html, type Markup } from "./markup.ts";

const TONES = { regressed: "bad", inconclusive: "warn", passed: "good" } as const;

export function resultAsHtml(result: Result): string {
  const display = displayOf(result);
  const { comparison } = result;
  const hasFigures = Object.keys(result.metrics).length > 0;
  const distribution = histogram(display.distribution(result));
  return drawDocument({
    title: `${display.title}: ${result.system}`,
    subtitle: describeRun(result).join(" · "),
    main: html`${banner("bad", "The system failed, so these figures are incomplete.", describeErrors(result))}
${warningsBanner(result.warnings)}
${[...describeSkipped(result), ...describeLeakSigns(result)].map((line) => html`<p class="banner warn"><strong>${line}</strong></p>`)}
${comparison && verdictBanner(comparison)}
${hasFigures && headlines(result)}
${comparison && [comparisonSection(comparison), movementsList(result, comparison)]}
${hasFigures && html`<div class="columns">${meansChart(result)}${slicesChart(result)}</div>${distribution}`}
${errorsList(result)}
${missesList(result)}`,
    footer: `gigamind-eval ${result.generator_version} · dataset ${result.dataset_sha256.slice(0, 12)} · intervals by ${display.nouns.group} · seed ${result.seed}`,
  });
}

function verdictBanner(comparison: Comparison): Markup {
  const [verdict, ...grounds] = describeVerdict(comparison);
  const list = grounds.length > 0 && html`<ul>${grounds.map((ground) => html`<li>${ground}</li>`)}</ul>`;
  return html`<div class="banner ${TONES[comparison.verdict]}"><strong>${verdict}</strong>${list}</div>`;
}

function comparisonSection(comparison: Comparison): Markup {
  const { vanished } = comparison;
  const others = otherSlices(pickChanges(comparison).others, (slices) => plainTable(changesTable(comparison, slices)));
  const vanishedList = html`<details><summary>All that vanished</summary><ul>${vanished.map((path) => html`<li>${path}</li>`)}</ul></details>`;
  return html`<section class="card stack changes"><h2>Against the baseline <small>${describeBaseline(comparison.baseline)}</small></h2>
<div>${describePairing(comparison).map((line) => html`<p>${line}</p>`)}</div>
${plainTable(changesTable(comparison))}${others}${vanished.length > 0 && vanishedList}</section>`;
}
