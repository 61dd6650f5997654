import type { SystemRanking } from "../../scoring/rank/ranking.ts";
import { taskNamed } from "../../tasks/registry.ts";
import type { Item } from "../../tasks/results.ts";
import { countOf } from "../../text/counts.ts";
import { drawList, type ListedRow } from "../html/lists.ts";
import type { Markup } from "../html/markup.ts";

/** Every item with each system's answer. Those that count in the ranking come before the others. */
export function sideBySideList({ task: name, ranking, items, metric, basis }: SystemRanking): Markup | false {
  const task = taskNamed(name);
  const { toRow, toAnswer, nouns } = task.display;
  const systems = ranking.slice(0, items.length).map(({ system }) => system);
  const listed = (items[0] ?? []).map((item, index) => {
    const answered = items.map((own) => own[index] as Item);
    const answers = answered.map(toAnswer);
    // An unanswerable query has no value in the metric, and its answer is right or wrong.
    const scores = answered.map(({ metrics }, at) => metrics[metric] ?? Number(answers[at]?.tone === "good"));
    const outcome = describeOutcome(systems, scores);
    // Only a system that got it wrong has kept the quote.
    const rows = answered.map((own) => toRow(own));
    const row = { ...(rows.find(({ excerpt }) => excerpt) ?? toRow(item)), returned: [], omitted: undefined };
    const gap = Math.max(...scores) - Math.min(...scores);
    const tone = gap > 0 ? "warn" : scores[0] === 0 ? "bad" : "good";
    const entry: ListedRow = { item, row: { ...row, outcome, badge: outcome, tone, answers } };
    const topGap = Math.abs((scores[0] ?? 0) - (scores[1] ?? 0));
    return { entry, gap, topGap, decides: basis !== "natural" || task.results.sourceOf?.(item) !== "lookup" };
  });
  return drawList(task, {
    prefix: "",
    title: "Answers side by side",
    noun: nouns.items,
    summary: `${countOf(listed.length, nouns.item, nouns.items)}, first those on which the best two differ most`,
    rows: listed
      .sort((a, b) => Number(b.decides) - Number(a.decides) || b.topGap - a.topGap || b.gap - a.gap)
      .map(({ entry }) => entry),
    systems,
  });
}

function describeOutcome(systems: readonly string[], scores: readonly number[]): string {
  const top = Math.max(...scores);
  const winners = systems.filter((_, index) => scores[index] === top);
  if (winners.length === systems.length) return top === 0 ? "missed by all" : "the same for all";
  return winners.length === 1 ? `won by ${winners[0]}` : "won by several";
}
