import type { SystemRanking } from "../../scoring/rank/ranking.ts";
import { describeFound } from "../found-settings.ts";
import { escapeMarkdown, markdownList, markdownTable, markdownWarnings } from "../markdown.ts";
import { drawTable, paragraphs } from "../terminal-table.ts";
import {
  describeBasis,
  describeFailures,
  describeLeaks,
  describeOrders,
  describeOutcome,
  describeRanking,
  ordersTable,
  standingsTable,
} from "./words.ts";

export function rankingAsText(ranking: SystemRanking): string[] {
  return paragraphs(
    [`${describeRanking(ranking)}:`],
    drawTable(standingsTable(ranking)),
    describeLeaks(ranking),
    [...describeOutcome(ranking), ...ranking.notices],
    describeBasis(ranking),
    drawTable(ordersTable(ranking)),
    describeOrders(ranking),
    ranking.results.flatMap((result) => describeFound(result, result.system)),
  );
}

export function rankingAsMarkdown(ranking: SystemRanking): string {
  const paragraph = (lines: readonly string[]): string => escapeMarkdown(lines.join(" "));
  const sections = [
    `## ${escapeMarkdown(describeRanking(ranking))}`,
    markdownTable(standingsTable(ranking)),
    markdownList(describeFailures(ranking)),
    paragraph(describeLeaks(ranking)),
    paragraph([...describeOutcome(ranking), ...ranking.notices]),
    paragraph(describeBasis(ranking)),
    markdownTable(ordersTable(ranking)),
    paragraph(describeOrders(ranking)),
    markdownWarnings(ranking.warnings),
  ];
  return `${sections.filter((section) => section !== "").join("\n\n")}\n`;
}
