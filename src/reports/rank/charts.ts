import type { SystemRanking } from "../../scoring/rank/ranking.ts";
import { taskNamed } from "../../tasks/registry.ts";
import { formatCount } from "../../text/counts.ts";
import { formatInterval, formatLatency, formatScore } from "../format.ts";
import { drawEstimate, otherSlices, percent } from "../html/charts.ts";
import { html, type Markup } from "../html/markup.ts";
import { ordinarySlices } from "../parts.ts";
import { type ListedSlice, listSlices, pickSlices } from "../slices.ts";
import { HTML_FILE } from "../write-reports.ts";
import { folderOfSystem } from "./folders.ts";
import { describeStanding, isScored, placeOf, type Scored } from "./words.ts";

/** A scale of powers of ten has no place for 0. */
const SHORTEST_MS = 0.1;

type SliceMeans = SystemRanking["slices"][string][string];

export function standingsChart(ranking: SystemRanking): Markup {
  const rows = ranking.ranking.map((standing) => {
    const { system, latency_ms: latency } = standing;
    const hasReport = ranking.results.some((result) => result.system === system);
    const name = hasReport ? html`<a href="${folderOfSystem(system)}/${HTML_FILE}">${system}</a>` : system;
    const tone = standing.failed ? "bad" : standing.tied_with_best ? "good" : "";
    const figures = isScored(standing)
      ? html`<td class="plot">${drawEstimate(standing)}</td><td class="figure mean">${formatScore(standing.mean)}</td><td class="figure interval">${formatInterval(standing)}</td>`
      : html`<td colspan="3"></td>`;
    const times = latency && html`${formatLatency(latency.p50)} <small>p95 ${formatLatency(latency.p95)}</small>`;
    return html`<tr><th scope="row"><span class="place">${placeOf(ranking, standing)}</span> ${name}</th>${figures}
<td class="figure">${times ?? ""}</td><td class="figure standing"><span class="chip ${tone}">${describeStanding(ranking, standing)}</span></td></tr>`;
  });
  return html`<section class="card"><h2>The order <small>the best first, on a scale from 0 to 1</small></h2><table class="bars standings">
<thead><tr><th scope="col">System</th><td></td>${[ranking.metric, "95% interval", "Median latency", "Standing"].map((name) => html`<th scope="col" class="figure">${name}</th>`)}</tr></thead>
<tbody>${rows}</tbody></table></section>`;
}

/** Drawn with boxes and not as a picture, so that its text keeps its size on a narrow screen. */
export function latencyChart(ranking: SystemRanking): Markup | false {
  const timed = ranking.ranking.filter(isScored).filter(({ latency_ms }) => latency_ms);
  const title = html`<h2>Quality against latency <small>up and to the left is better</small></h2>`;
  if (timed.length === 0)
    return ranking.count > 0 && html`<section class="card">${title}<p>No latency was measured.</p></section>`;

  const powerOf = ({ latency_ms }: Scored): number => Math.log10(Math.max(SHORTEST_MS, latency_ms?.p50 ?? 0));
  const across = scaleOf(timed.map(powerOf), 1);
  const up = scaleOf(
    timed.flatMap(({ low, high }) => [low, high]),
    0.1,
  );
  const ticks = [
    ...across.ticks.map(
      (power) =>
        html`<span class="across" style="left:${across.at(power)}"><small>${nameOfPower(power)}</small></span>`,
    ),
    ...up.ticks.map(
      (mean) => html`<span class="up" style="bottom:${up.at(mean)}"><small>${mean.toFixed(1)}</small></span>`,
    ),
  ];
  const badge = (standing: Scored): Markup =>
    html`<span class="place ${standing.tied_with_best && "leading"}">${placeOf(ranking, standing)}</span>`;
  const marks = timed.toReversed().map((standing) => {
    const left = across.at(powerOf(standing));
    return html`<i style="left:${left};bottom:${up.at(standing.low)};top:calc(100% - ${up.at(standing.high)})"></i><b style="left:${left};bottom:${up.at(standing.mean)}" title="${standing.system}">${badge(standing)}</b>`;
  });
  const legend = timed.map(
    (standing) =>
      html`<li>${badge(standing)} ${standing.system} <small>${formatScore(standing.mean)} in ${formatLatency(standing.latency_ms?.p50 ?? 0)}</small></li>`,
  );
  return html`<section class="card">${title}<div class="scatter" aria-hidden="true">${ticks}${marks}</div><ul class="legend">${legend}</ul></section>`;
}

/** An axis from one multiple of `step` to another that holds all the values. */
function scaleOf(values: readonly number[], step: number): { ticks: number[]; at(value: number): string } {
  const first = Math.floor(Math.min(...values) / step);
  const steps = Math.max(1, Math.ceil(Math.max(...values) / step) - first);
  return {
    ticks: Array.from({ length: steps + 1 }, (_, index) => (first + index) * step),
    at: (value) => percent((value / step - first) / steps),
  };
}

function nameOfPower(power: number): string {
  return power >= 3 ? `${10 ** (power - 3)} s` : `${Number(`1e${power}`)} ms`;
}

/** A row for each slice and a column for each system. */
export function slicesGrid(ranking: SystemRanking): Markup | false {
  const systems = ranking.ranking.filter(isScored).map(({ system }) => system);
  const gapIn = ({ means }: SliceMeans): number =>
    Math.max(...Object.values(means)) - Math.min(...Object.values(means));
  const slices = listSlices(ordinarySlices(ranking), (figures) => -gapIn(figures));
  // Among hundreds of folders or tags, the widest gaps are those of the smallest.
  const { picked, others } = pickSlices(slices.toSorted((a, b) => b.figures.count - a.figures.count));
  const drawRow = ({ name, figures: { count, means } }: ListedSlice<SliceMeans>): Markup => {
    const cells = systems.map((system) => {
      if (!Object.hasOwn(means, system)) return html`<td></td>`;
      const mean = means[system] as number;
      const score = formatScore(mean);
      const isTop = mean === Math.max(...Object.values(means));
      return html`<td class="figure" data-label="${system}" style="--share:${percent(mean)}">${isTop ? html`<strong>${score}</strong>` : score}</td>`;
    });
    return html`<tr><th scope="row">${name} <small>${formatCount(count)}</small></th>${cells}</tr>`;
  };
  const head = systems.map((system) => html`<th scope="col" class="figure">${system}</th>`);
  const draw = (some: readonly ListedSlice<SliceMeans>[]): Markup =>
    html`<table class="plain grid"><thead><tr><th scope="col">Slice</th>${head}</tr></thead><tbody>${some.map(drawRow)}</tbody></table>`;
  const { units } = taskNamed(ranking.task).display.nouns;
  return (
    slices.length > 0 &&
    html`<section class="card"><h2>By slice, the widest gap first <small>${ranking.metric} over all ${units}, the highest in bold</small></h2>
${draw(slices.filter((slice) => picked.includes(slice)))}${otherSlices(others, draw, "ranking.json")}</section>`
  );
}
