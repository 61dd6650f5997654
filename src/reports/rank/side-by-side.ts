import { mapLazily } from "../../io/write.ts";
import type { SystemRanking } from "../../scoring/rank/ranking.ts";
import type { Row } from "../../tasks/display.ts";
import { taskNamed } from "../../tasks/registry.ts";
import type { Item } from "../../tasks/results.ts";
import { countOf } from "../../text/counts.ts";
import { drawList, type ListedRow } from "../html/lists.ts";
import type { Markup } from "../html/markup.ts";

/** One item, as each system answered it. */
interface Contest {
  answered: [Item, ...Item[]];
  scores: number[];
  /** Between the highest score and the lowest, and between those of the best two systems. */
  gap: number;
  topGap: number;
  /** Whether it counts in the ranking. */
  decides: boolean;
}

/** Every item with each system's answer. Those that count in the ranking come before the others. */
export function sideBySideList({ task: name, ranking, items, metric, basis }: SystemRanking): Markup | false {
  const task = taskNamed(name);
  const { toRow, toAnswer, nouns } = task.display;
  const systems = ranking.slice(0, items.length).map(({ system }) => system);
  const contests = (items[0] ?? []).map((item, index): Contest => {
    const answered = items.map((own) => own[index]) as Contest["answered"];
    // An unanswerable query has no value in the metric, and its answer is right or wrong.
    const scores = answered.map((own) => own.metrics[metric] ?? Number(toAnswer(own).tone === "good"));
    const gap = Math.max(...scores) - Math.min(...scores);
    const topGap = Math.abs((scores[0] ?? 0) - (scores[1] ?? 0));
    const decides = basis !== "natural" || task.results.sourceOf?.(item) !== "lookup";
    return { answered, scores, gap, topGap, decides };
  });
  contests.sort((a, b) => Number(b.decides) - Number(a.decides) || b.topGap - a.topGap || b.gap - a.gap);

  function toListedRow({ answered, scores, gap }: Contest): ListedRow {
    const outcome = describeOutcome(systems, scores);
    const tone = gap > 0 ? "warn" : scores[0] === 0 ? "bad" : "good";
    // Only a system that got it wrong has kept the quote.
    const rows = answered.map((own) => toRow(own));
    const row = rows.find(({ excerpt }) => excerpt) ?? (rows[0] as Row);
    const answers = answered.map(toAnswer);
    return {
      item: answered[0],
      row: { answers, ...row, returned: [], omitted: undefined, outcome, badge: outcome, tone },
    };
  }
  return drawList(task, {
    prefix: "",
    title: "Answers side by side",
    noun: nouns.items,
    summary: `${countOf(contests.length, nouns.item, nouns.items)}, first those on which the best two differ most`,
    rows: mapLazily(contests, toListedRow),
    count: contests.length,
    systems,
  });
}

function describeOutcome(systems: readonly string[], scores: readonly number[]): string {
  const top = Math.max(...scores);
  const winners = systems.filter((_, index) => scores[index] === top);
  if (winners.length === systems.length) return top === 0 ? "missed by all" : "the same for all";
  return winners.length === 1 ? `won by ${winners[0]}` : "won by several";
}
