// The page's script. It is inlined, so it imports only types, and it puts users' text in as text, never as markup.
/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
import type { Miss } from "../../tasks/display.ts";

const PAGE_SIZE = 25;

function byId<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

function element(tag: string, className: string, ...children: (Node | string | undefined)[]): HTMLElement {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter((child) => child !== undefined));
  return node;
}

function fold(text: string): string {
  return text.normalize("NFC").toLowerCase();
}

function renderRow({ title, id, outcome, badge, slices, expected, excerpt, returned }: Miss): HTMLElement {
  const labels = slices.map((slice) => element("span", "chip", slice.slice(slice.indexOf(": ") + 2)));
  const status = element("span", `chip ${outcome === "ranked low" || outcome === "extra" ? "warn" : "bad"}`, badge);
  const quote =
    excerpt && element("pre", "", excerpt[0].trimStart(), element("mark", "", excerpt[1]), excerpt[2].trimEnd());
  const results = returned.map(([text, rank, isRight]) =>
    element(
      "li",
      isRight ? "right" : "",
      rank === undefined ? undefined : element("small", "", String(rank)),
      element("span", "", text),
    ),
  );
  const cells = [
    element(
      "td",
      "",
      element("strong", "", title),
      element("p", "chips", status, ...labels),
      element("small", "id", id),
    ),
    element("td", "", ...expected.map((note) => element("p", "path", note)), quote),
    element("td", "", results.length > 0 ? element("ol", "results", ...results) : element("small", "", "nothing")),
  ];
  const headers = document.querySelectorAll("#misses th");
  for (const [column, cell] of cells.entries()) if (column > 0) cell.dataset.label = headers[column]?.textContent ?? "";
  return element("tr", "", ...cells);
}

function showMisses(misses: readonly Miss[]): void {
  const search = byId<HTMLInputElement>("search");
  const [outcome, slice] = [byId<HTMLSelectElement>("outcome"), byId<HTMLSelectElement>("slice")];
  const [previous, next] = [byId<HTMLButtonElement>("previous"), byId<HTMLButtonElement>("next")];
  const texts = misses.map((miss) =>
    fold([miss.title, miss.id, ...miss.expected, ...miss.returned.map(([text]) => text)].join("\n")),
  );
  let shown = misses;
  let first = 0;

  function render(): void {
    const page = shown.slice(first, first + PAGE_SIZE);
    byId("rows").replaceChildren(...page.map(renderRow));
    byId("status").textContent =
      shown.length === 0 ? "No miss matches." : `${first + 1}–${first + page.length} of ${shown.length}`;
    previous.ariaDisabled = String(first === 0);
    next.ariaDisabled = String(first + PAGE_SIZE >= shown.length);
  }

  function filter(): void {
    const words = fold(search.value).split(/\s+/);
    shown = misses.filter(
      (miss, index) =>
        (outcome.value === "" || miss.outcome === outcome.value) &&
        (slice.value === "" || miss.slices.includes(slice.value)) &&
        words.every((word) => texts[index]?.includes(word)),
    );
    first = 0;
    render();
  }

  function turn(button: HTMLButtonElement, step: number): void {
    if (button.ariaDisabled === "true") return;
    first += step;
    render();
  }

  for (const name of new Set(misses.map((miss) => miss.outcome))) outcome.add(new Option(name, name));
  for (const name of [...new Set(misses.flatMap((miss) => miss.slices))].sort()) slice.add(new Option(name, name));
  for (const control of [search, outcome, slice]) control.addEventListener("input", filter);
  previous.addEventListener("click", () => turn(previous, -PAGE_SIZE));
  next.addEventListener("click", () => turn(next, PAGE_SIZE));
  filter();
}

document.getElementById("metric")?.addEventListener("input", ({ target }) => {
  for (const chart of document.querySelectorAll<HTMLElement>("[data-metric]")) {
    chart.hidden = chart.dataset.metric !== (target as HTMLSelectElement).value;
  }
});

const data: Miss[] = JSON.parse(byId("data").textContent ?? "[]");
if (data.length > 0) showMisses(data);
