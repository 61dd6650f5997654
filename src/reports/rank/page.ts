import type { SystemRanking } from "../../scoring/rank/ranking.ts";
import { taskNamed } from "../../tasks/registry.ts";
import { plainTable } from "../html/charts.ts";
import { banner, drawDocument, warningsBanner } from "../html/document.ts";
import { html, type Markup } from "../html/markup.ts";
import { latencyChart, slicesGrid, standingsChart } from "./charts.ts";
import { sideBySideList } from "./side-by-side.ts";
import {
  describeBasis,
  describeFailures,
  describeLeaks,
  describeOrders,
  describeOutcome,
  describeRanking,
  ordersTable,
} from "./words.ts";

export function rankingAsHtml(ranking: SystemRanking): string {
  const { title, nouns } = taskNamed(ranking.task).display;
  const [verdict, ...details] = describeOutcome(ranking);
  const isDecided =
    details.length === 0 && ranking.suspected_leaks.length === 0 && ranking.ranking[1]?.failed === false;
  const cautions = [describeLeaks(ranking), describeBasis(ranking)].filter((lines) => lines.length > 0);
  return drawDocument({
    title: `${title}: which system is best?`,
    subtitle: describeRanking(ranking),
    main: html`${banner("bad", "A system that failed has no score.", describeFailures(ranking), Infinity)}
${warningsBanner(ranking.warnings)}
${cautions.map((lines) => html`<p class="banner warn">${lines.join(" ")}</p>`)}
${verdict !== undefined && html`<p class="banner ${isDecided ? "good" : "card"}"><strong>${verdict}</strong> ${[...details, ...ranking.notices].join(" ")}</p>`}
${standingsChart(ranking)}
<div class="columns">${latencyChart(ranking)}${ordersSection(ranking)}</div>
${slicesGrid(ranking)}
${sideBySideList(ranking)}`,
    footer: `gigamind-eval ${ranking.generator_version} · intervals and tests by ${nouns.group} · ties at alpha ${ranking.alpha}, corrected for all pairs of systems`,
  });
}

function ordersSection(ranking: SystemRanking): Markup | false {
  const table = ordersTable(ranking);
  const lines = describeOrders(ranking).map((line) => html`<p>${line}</p>`);
  return (
    table.rows.length > 0 &&
    html`<section class="card stack orders"><h2>By each sort of query <small>${table.note}</small></h2>${plainTable(table)}<div>${lines}</div></section>`
  );
}
