// The page's long lists. Each is a form of filters, an empty table, and its rows as data for the page's script.
import { MAX_PAGE_LIST_LENGTH } from "../../io/limits.ts";
import { mapLazily } from "../../io/write.ts";
import { observeItem } from "../../scoring/grouping.ts";
import type { Comparison, Result } from "../../scoring/result.ts";
import type { Answer, ItemRow, Row } from "../../tasks/display.ts";
import { taskNamed } from "../../tasks/registry.ts";
import type { Item } from "../../tasks/results.ts";
import type { Task } from "../../tasks/task.ts";
import { countOf, formatCount } from "../../text/counts.ts";
import { nameOfSlice } from "../slices.ts";
import { displayOf } from "../tables.ts";
import { html, Markup } from "./markup.ts";
import { packRows } from "./packed-rows.ts";

/** A row as the script reads it. */
export interface ListRow extends Row {
  slices: string[];
  /** In a list of several systems, each one's answer, in place of `returned`. */
  answers?: Answer[];
}

export type ListedRow = Omit<ItemRow, "row"> & { row: Omit<ListRow, "slices"> };

interface List {
  /** Goes before the id of each of its controls, which is also that control's name in the address. */
  prefix: string;
  title: string;
  summary: string;
  /** As many as `count`, of which only those that fit on a page are asked for. */
  rows: Iterable<ListedRow>;
  count: number;
  /** What the search box calls the rows. Defaults to the title. */
  noun?: string;
  /** Whose `answers` the rows have. */
  systems?: readonly string[];
}

export function missesList(result: Result): Markup | false {
  const display = displayOf(result);
  const rows = display.listMisses(result);
  if (rows.length === 0) return result.errors.length === 0 && html`<p class="banner good">No misses.</p>`;
  const summary = `${formatCount(rows.length)} ${display.missMeaning}`;
  return drawList(taskNamed(result.task), { prefix: "", title: "Misses", summary, rows, count: rows.length });
}

export function errorsList(result: Result): Markup | false {
  const { nouns, toRow } = displayOf(result);
  const rows = result.items.flatMap((item: Item): ItemRow[] => {
    if (item.error === undefined) return [];
    return [{ item, row: { ...toRow(item), outcome: "error", badge: "error", tone: "bad", returned: [[item.error]] } }];
  });
  const summary = `${countOf(rows.length, nouns.item, nouns.items)} on which the system failed`;
  return drawList(taskNamed(result.task), { prefix: "errors-", title: "Errors", summary, rows, count: rows.length });
}

export function movementsList(result: Result, { movements, wins, losses }: Comparison): Markup | false {
  const { toRow } = displayOf(result);
  const items = new Map<string, Item>(result.items.map((item) => [item.id, item]));
  const rows = movements.flatMap((movement): ItemRow[] => {
    const { id, direction, before, after, part } = movement;
    const item = items.get(id);
    const look = {
      outcome: direction,
      badge: `${before} → ${after}`,
      tone: direction === "worse" ? "bad" : "good",
    } as const;
    return item ? [{ item, part, row: { ...toRow(item, movement), ...look } }] : [];
  });
  const summary = `${formatCount(losses)} worse, ${formatCount(wins)} better`;
  return drawList(taskNamed(result.task), { prefix: "changes-", title: "Changes", summary, rows, count: rows.length });
}

export function drawList(task: Task, list: List): Markup | false {
  const { prefix, title, summary, rows, count, noun = title.toLowerCase(), systems } = list;
  const { columns, subject } = task.display.rows;
  if (count === 0) return false;
  const listed = mapLazily(rows, ({ row, item, part }): ListRow => {
    const wholeSlices = observeItem(task, item).slices.filter((slice) => !slice.part);
    return { slices: [...wholeSlices, ...(part ? [part] : [])].map(nameOfSlice), ...row };
  });
  const { json, count: shown } = packRows(listed, MAX_PAGE_LIST_LENGTH);
  const leftOut = `Only the first ${formatCount(shown)} fit on a page. A system's result.json holds them all.`;
  const select = (name: string, label: string): Markup =>
    html`<select id="${prefix}${name}" aria-label="${label}" autocomplete="off"><option value="">Any ${label.toLowerCase()}</option></select>`;
  const searchLabel = `Search the ${noun}`;
  return html`<section class="card" data-list="${prefix}" data-systems="${JSON.stringify(systems ?? [])}"><h2>${title} <small>${summary}</small></h2>
${shown < count && html`<p class="banner warn">${leftOut}</p>`}
<div class="filters">
<input id="${prefix}search" type="search" placeholder="${searchLabel}" aria-label="${searchLabel}" autocomplete="off">
${select("outcome", "Outcome")}${select("note", subject)}${select("slice", "Slice")}
<span class="pager"><button id="${prefix}previous" type="button">Previous</button><span id="${prefix}status" role="status"></span><button id="${prefix}next" type="button">Next</button></span>
</div>
<noscript>This table needs JavaScript. A system's result.json holds the same items.</noscript>
<table class="rows ${systems && "side-by-side"}"><thead><tr>${columns.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead><tbody id="${prefix}rows"></tbody></table>
<script id="${prefix}data" type="application/json">${new Markup(json.replaceAll("<", "\\u003c"))}</script>
</section>`;
}
