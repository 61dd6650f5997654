import type { Estimate, Result } from "../../scoring/result.ts";
import type { Distribution } from "../../tasks/display.ts";
import { taskNamed } from "../../tasks/registry.ts";
import { countOf, formatCount } from "../../text/counts.ts";
import { formatInterval, formatScore, type Table } from "../format.ts";
import { listParts, ordinarySlices } from "../parts.ts";
import { type ListedSlice, listSlices, pickSlices } from "../slices.ts";
import { headlineMetrics } from "../tables.ts";
import { html, type Markup } from "./markup.ts";

/** A vault may have a top folder for every note, and the page has a chart for every metric. */
const MAX_OTHER_SLICES = 300;

export function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

/** A bar up to the mean, on a track from 0 to 1, with the interval over it. */
export function drawEstimate({ mean, low, high }: Estimate): Markup {
  return html`<div class="track" aria-hidden="true"><i style="width:${percent(mean)}"></i><b style="left:${percent(low)};width:${percent(high - low)}"></b></div>`;
}

function estimateRow(name: string | Markup, note: string, estimate: Estimate): Markup {
  return html`<tr><th scope="row">${name} <small>${note}</small></th>
<td class="plot">${drawEstimate(estimate)}</td>
<td class="figure">${formatScore(estimate.mean)}</td><td class="figure interval">${formatInterval(estimate)}</td></tr>`;
}

/** The leading figures: those of each part, if the task has parts. */
export function headlines(result: Result): Markup | Markup[] {
  const parts = listParts(result);
  if (parts.length === 0) return headlineCards(result, result.metrics);
  return parts.map(
    ({ name, trust, figures: { count, metrics } }) =>
      html`<section class="part"><h2>${name} <small>${formatCount(count)}</small></h2><p>${trust}</p>${headlineCards(result, metrics)}</section>`,
  );
}

function headlineCards(result: Result, metrics: Result["metrics"]): Markup {
  const cards = headlineMetrics(result).map((metric) => {
    const estimate = metrics[metric];
    return (
      estimate &&
      html`<div class="card"><dt>${metric}</dt><dd>${formatScore(estimate.mean)}<small>${formatInterval(estimate)}</small></dd></div>`
    );
  });
  return html`<dl class="cards">${cards}</dl>`;
}

export function meansChart({ task, k, metrics }: Result): Markup {
  const rows = taskNamed(task)
    .results.metrics(k, Object.keys(metrics))
    .map(
      ({ name, meaning }) =>
        metrics[name] && estimateRow(html`<abbr title="${meaning}">${name}</abbr>`, "", metrics[name]),
    );
  return html`<section class="card"><h2>Means <small>with 95% intervals</small></h2><table class="bars">${rows}</table></section>`;
}

/** One chart for each metric, of which the page shows the chosen one. */
export function slicesChart(result: Result): Markup | false {
  const metrics = [...new Set([...headlineMetrics(result), ...Object.keys(result.metrics)])];
  const charts = metrics.map((metric, index) => {
    const slices = listSlices(ordinarySlices(result), (slice) => slice.metrics[metric]?.mean);
    const { picked, others } = pickSlices(slices.filter(({ figures }) => metric in figures.metrics));
    const draw = (some: typeof slices): Markup => {
      const rows = some.map(({ name, figures }) =>
        estimateRow(name, formatCount(figures.count), figures.metrics[metric] as Estimate),
      );
      return html`<table class="bars">${rows}</table>`;
    };
    return html`<div data-metric="${metric}" ${index > 0 && "hidden"}>${draw(picked)}${otherSlices(others, draw)}</div>`;
  });
  const choice = html`<select id="metric" aria-label="Metric" autocomplete="off">${metrics.map((metric) => html`<option>${metric}</option>`)}</select>`;
  const hasSlices = Object.keys(result.slices).length > 0;
  return hasSlices && html`<section class="card"><h2>By slice, the worst first ${choice}</h2>${charts}</section>`;
}

/** The slices that a summary leaves out, folded away. */
export function otherSlices<T>(
  others: ListedSlice<T>[],
  draw: (slices: ListedSlice<T>[]) => Markup | false,
  fileWithAll = "result.json",
): Markup | false {
  const rest = others.length - MAX_OTHER_SLICES;
  const note = rest > 0 && html`<small>and ${formatCount(rest)} more, in ${fileWithAll}</small>`;
  return (
    others.length > 0 &&
    html`<details><summary>${countOf(others.length, "more slice")}</summary>${draw(others.slice(0, MAX_OTHER_SLICES))}${note}</details>`
  );
}

export function histogram({ title, bins }: Distribution): Markup {
  const highest = Math.max(1, ...bins.map(([, count]) => count));
  const bars = bins.map(
    ([label, count]) =>
      html`<li><span>${formatCount(count)}</span><i style="height:calc(4.5rem * ${(count / highest).toFixed(4)})"></i><small>${label}</small></li>`,
  );
  return html`<section class="card"><h2>${title}</h2><ol class="histogram">${bars}</ol></section>`;
}

/** On a narrow screen each row becomes a block, whose cells carry their column's name. */
export function plainTable({ header, rows, figures }: Table): Markup | false {
  const align = (column: number): string => (figures.includes(column) ? "figure" : "");
  const head = header.map((cell, column) => html`<th scope="col" class="${align(column)}">${cell}</th>`);
  const body = rows.map(([name, ...cells]) => {
    const rest = cells.map(
      (cell, index) => html`<td class="${align(index + 1)}" data-label="${header[index + 1]}">${cell}</td>`,
    );
    return html`<tr><th scope="row">${name}</th>${rest}</tr>`;
  });
  return rows.length > 0 && html`<table class="plain"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table>`;
}
