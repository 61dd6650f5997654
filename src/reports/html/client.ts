// The page's script. It is bundled by itself, and inlined.
// All that the reader chooses is kept in the address after the `#`, and the page is drawn from there alone. So Back,
// Forward, a reload and a shared link all show the controls and their content in step.
/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
import { renderRow, textOf } from "./client-rows.ts";
import type { ListRow } from "./lists.ts";
import { unpackRows } from "./packed-rows.ts";

const PAGE_SIZE = 25;
/** A browser takes seconds to lay out a longer list of choices, so that is filled only when it is wanted. */
const MAX_READY_CHOICES = 2000;

/** Draws a part of the page from the address. */
type View = (state: URLSearchParams) => void;

const views: View[] = [];

function readState(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

function draw(): void {
  for (const view of views) view(readState());
}

/** Each change is a step for Back, unless it only amends the last one. An empty value is left out. */
function changeState(changes: Record<string, string>, amends = false): void {
  const state = readState();
  for (const [name, value] of Object.entries(changes)) {
    if (value === "") state.delete(name);
    else state.set(name, value);
  }
  try {
    history[amends ? "replaceState" : "pushState"](null, "", `#${state}`);
  } catch {
    // A sandboxed page, as some CI servers show it, may not write its history, but may go to a fragment.
    location.hash = `#${state}`;
  }
  draw();
}

function byId<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Sets a list to the state's choice, or to its first if it has no such one. */
function choose(select: HTMLSelectElement, state: URLSearchParams): string {
  select.value = state.get(select.id) ?? "";
  if (select.selectedIndex < 0) select.selectedIndex = 0;
  return select.value;
}

/** The form in which texts that differ only in width or case are equal. Upper case has one letter for `σ` and `ς`. */
function fold(text: string): string {
  return text.normalize("NFKC").toLowerCase().toUpperCase().replaceAll("I\u0307", "I");
}

function offerChoices(select: HTMLSelectElement, values: ReadonlySet<string>): void {
  function fill(): void {
    if (select.length === 1) for (const value of [...values].sort()) select.add(new Option(value, value));
  }
  if (values.size <= MAX_READY_CHOICES) fill();
  for (const event of ["pointerdown", "focus"]) select.addEventListener(event, fill);
  // Before the list is drawn, which needs the choice that the address names.
  views.push((state) => state.has(select.id) && fill());
}

/** A quote's box shows only a few lines. Unlike `scrollIntoView`, this leaves the page where it is. */
function revealInBox(mark: HTMLElement): void {
  const box = mark.parentElement as HTMLElement;
  const offset = mark.getBoundingClientRect().top - box.getBoundingClientRect().top;
  if (offset > box.clientHeight / 2) box.scrollTop = offset - box.clientHeight / 3;
}

function setUpList(section: HTMLElement): View {
  const own = <T extends HTMLElement>(name: string): T => byId<T>(section.dataset.list + name);
  const pageName = `${section.dataset.list}page`;
  const rows = unpackRows<ListRow>(own("data").textContent);
  const columns = [...section.querySelectorAll("th")].map((head) => head.textContent ?? "");
  const systems: string[] = JSON.parse(section.dataset.systems ?? "[]");
  const search = own<HTMLInputElement>("search");
  const filters: [HTMLSelectElement, (row: ListRow) => string[]][] = [
    [own("outcome"), ({ outcome }) => [outcome]],
    [own("note"), ({ subjects }) => subjects],
    [own("slice"), ({ slices }) => slices],
  ];
  let texts: string[] | undefined;
  let page = 1;

  for (const [select, valuesOf] of filters) {
    offerChoices(select, new Set(rows.flatMap(valuesOf)));
    select.addEventListener("input", () => changeState({ [select.id]: select.value, [pageName]: "" }));
  }
  // A search is one step for Back, however many keys it took.
  search.addEventListener("input", () =>
    changeState({ [search.id]: search.value, [pageName]: "" }, readState().has(search.id)),
  );
  for (const [name, step] of Object.entries({ previous: -1, next: 1 })) {
    own(name).addEventListener("click", () => {
      if (own(name).ariaDisabled !== "true") changeState({ [pageName]: String(page + step) });
    });
  }

  return (state) => {
    const typed = state.get(search.id) ?? "";
    // Setting it while someone types would break off their input method.
    if (search.value !== typed) search.value = typed;
    const words = fold(typed).match(/\S+/g) ?? [];
    if (words.length > 0) texts ??= rows.map((row) => fold(textOf(row)));
    const chosen = filters.map(([select, valuesOf]) => ({ value: choose(select, state), valuesOf }));
    const shown = rows.filter(
      (row, index) =>
        chosen.every(({ value, valuesOf }) => value === "" || valuesOf(row).includes(value)) &&
        words.every((word) => texts?.[index]?.includes(word)),
    );

    const lastPage = Math.max(1, Math.ceil(shown.length / PAGE_SIZE));
    page = Math.min(lastPage, Math.max(1, Math.floor(Number(state.get(pageName))) || 1));
    const first = (page - 1) * PAGE_SIZE;
    const onPage = shown.slice(first, first + PAGE_SIZE);
    own("rows").replaceChildren(...onPage.map((row) => renderRow(row, columns, systems)));
    for (const mark of own("rows").querySelectorAll("mark")) revealInBox(mark);
    own("status").textContent =
      shown.length === 0 ? "Nothing matches." : `${first + 1}–${first + onPage.length} of ${shown.length}`;
    own("previous").ariaDisabled = String(page === 1);
    own("next").ariaDisabled = String(page === lastPage);
  };
}

function setUpCharts(select: HTMLSelectElement): View {
  select.addEventListener("input", () => changeState({ [select.id]: select.value }));
  return (state) => {
    const metric = choose(select, state);
    for (const chart of document.querySelectorAll<HTMLElement>("[data-metric]")) {
      chart.hidden = chart.dataset.metric !== metric;
    }
  };
}

for (const select of document.querySelectorAll<HTMLSelectElement>("#metric")) views.push(setUpCharts(select));
for (const section of document.querySelectorAll<HTMLElement>("[data-list]")) views.push(setUpList(section));
for (const event of ["hashchange", "pageshow"]) window.addEventListener(event, draw);
draw();
