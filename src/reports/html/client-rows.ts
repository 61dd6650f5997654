// The part of the page's script that draws a row of a list. It puts users' text in as text, never as markup.
/// <reference lib="dom" />
import type { Answer } from "../../tasks/display.ts";
import type { ListRow } from "./lists.ts";

type Child = Node | string | undefined;

const NO_RESULT = "nothing";

function element(tag: string, className: string, ...children: Child[]): HTMLElement {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter((child) => child !== undefined));
  return node;
}

/** What stands under an answer's results. */
function describeRest({ returned, omitted }: Answer): string | undefined {
  return returned.length === 0 ? NO_RESULT : omitted ? `and ${omitted} more` : undefined;
}

/** All that `renderRow` shows of the row itself. */
export function textOf(row: ListRow): string {
  const { title, badge, slices, id, origin, excerpt, expected, answers = [row] } = row;
  const answered = answers.flatMap((answer) => [
    answer.badge,
    ...answer.returned.flatMap(([text, , , passage]) => [text, passage]),
    describeRest(answer),
  ]);
  return [title, badge, ...slices, id, origin, excerpt?.join(""), ...expected, ...answered].join("\n");
}

function renderBadge({ badge, tone }: Answer): HTMLElement {
  return element("span", `chip ${tone}`, badge);
}

function renderResults(answer: Answer): HTMLElement[] {
  const results = answer.returned.map(([text, rank, isRight, passage]) =>
    element(
      "li",
      isRight ? "right" : "",
      rank === undefined ? undefined : element("small", "", String(rank)),
      element("span", "", text, passage && Object.assign(element("span", "passage", passage), { dir: "auto" })),
    ),
  );
  return [element("ol", "results", ...results), element("small", "", describeRest(answer))];
}

function renderSideBySide(answers: readonly Answer[], systems: readonly string[]): HTMLElement {
  const blocks = answers.map((answer, index) => {
    const head = [element("h3", "", systems[index]), element("p", "chips", renderBadge(answer))];
    return element("div", "", ...head, ...renderResults(answer));
  });
  return element("div", "answers", ...blocks);
}

export function renderRow(row: ListRow, columns: readonly string[], systems: readonly string[]): HTMLElement {
  const { title, id, slices, origin, expected, excerpt, language, answers } = row;
  const quoted = (node: HTMLElement): HTMLElement => Object.assign(node, { lang: language, dir: "auto" });
  const path = (text: string): HTMLElement => quoted(element("p", "path", text));
  const quote =
    excerpt &&
    quoted(element("pre", "", excerpt[0].trimStart(), element("mark", "", excerpt[1]), excerpt[2].trimEnd()));
  const question = [
    quoted(element("strong", "", title)),
    element("p", "chips", renderBadge(row), ...slices.map((slice) => element("span", "chip", slice))),
    ...(origin === undefined ? [] : [path(origin), quote]),
    element("small", "id", id),
  ];
  const answer = [...expected.map(path), origin === undefined ? quote : undefined];
  const contents = [question, answer, answers ? [renderSideBySide(answers, systems)] : renderResults(row)];
  const cells = contents.map((children) => element("td", "", ...children));
  for (const [column, cell] of cells.entries()) if (column > 0) cell.dataset.label = columns[column];
  return element("tr", "", ...cells);
}
