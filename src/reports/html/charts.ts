import type { Estimate, Result } from "../../scoring/result.ts";
import type { Distribution } from "../../tasks/display.ts";
import { taskNamed } from "../../tasks/registry.ts";
import { formatCount } from "../../text/counts.ts";
import { formatInterval, formatScore, type Table } from "../format.ts";
import { headlineMetrics, listSlices } from "../tables.ts";
import { html, type Markup } from "./markup.ts";

function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

function estimateRow(name: string | Markup, note: string, estimate: Estimate): Markup {
  const { mean, low, high } = estimate;
  return html`<tr><th scope="row">${name} <small>${note}</small></th>
<td class="plot"><div class="track" aria-hidden="true"><i style="width:${percent(mean)}"></i><b style="left:${percent(low)};width:${percent(high - low)}"></b></div></td>
<td class="figure">${formatScore(mean)}</td><td class="figure interval">${formatInterval(estimate)}</td></tr>`;
}

export function headlineCards(result: Result): Markup {
  const cards = headlineMetrics(result).map((metric) => {
    const estimate = result.metrics[metric] as Estimate;
    return html`<div class="card"><dt>${metric}</dt><dd>${formatScore(estimate.mean)}<small>${formatInterval(estimate)}</small></dd></div>`;
  });
  return html`<dl class="cards">${cards}</dl>`;
}

export function meansChart({ task, k, metrics }: Result): Markup {
  const rows = taskNamed(task)
    .results.metrics(k)
    .map(
      ({ name, meaning }) =>
        metrics[name] && estimateRow(html`<abbr title="${meaning}">${name}</abbr>`, "", metrics[name]),
    );
  return html`<section class="card"><h2>Means <small>with 95% intervals</small></h2><table class="bars">${rows}</table></section>`;
}

/** One chart for each metric, of which the page shows the chosen one. */
export function slicesChart(result: Result): Markup | false {
  const slices = listSlices(result.slices);
  const metrics = [...new Set([...headlineMetrics(result), ...Object.keys(result.metrics)])];
  const charts = metrics.map((metric, index) => {
    const rows = slices.map(
      ([name, slice]) => slice.metrics[metric] && estimateRow(name, formatCount(slice.count), slice.metrics[metric]),
    );
    return html`<table class="bars" data-metric="${metric}" ${index > 0 && "hidden"}>${rows}</table>`;
  });
  const choice = html`<select id="metric" aria-label="Metric">${metrics.map((metric) => html`<option>${metric}</option>`)}</select>`;
  return slices.length > 0 && html`<section class="card"><h2>By slice ${choice}</h2>${charts}</section>`;
}

export function histogram({ title, bins }: Distribution): Markup {
  const highest = Math.max(1, ...bins.map(([, count]) => count));
  const bars = bins.map(
    ([label, count]) =>
      html`<li><span>${formatCount(count)}</span><i style="height:calc(4.5rem * ${(count / highest).toFixed(4)})"></i><small>${label}</small></li>`,
  );
  return html`<section class="card"><h2>${title}</h2><ol class="histogram">${bars}</ol></section>`;
}

export function plainTable({ header, rows, figures }: Table): Markup | false {
  const align = (column: number): string => (figures.includes(column) ? "figure" : "");
  const head = header.map((cell, column) => html`<th scope="col" class="${align(column)}">${cell}</th>`);
  const body = rows.map(
    (row) => html`<tr>${row.map((cell, column) => html`<td class="${align(column)}">${cell}</td>`)}</tr>`,
  );
  return (
    rows.length > 0 &&
    html`<div class="scroll" tabindex="0"><table class="plain"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`
  );
}
