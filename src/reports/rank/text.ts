import type { SystemRanking } from "../../scoring/rank/ranking.ts";
import { formatMapping } from "../../systems/replies/mapping.ts";
import { escapeMarkdown, markdownList, markdownTable } from "../markdown.ts";
import { drawTable, paragraphs } from "../terminal-table.ts";
import {
  describeBasis,
  describeFailures,
  describeOrders,
  describeOutcome,
  describeRanking,
  ordersTable,
  standingsTable,
} from "./words.ts";

export function rankingAsText(ranking: SystemRanking): string[] {
  const mappings = ranking.results.flatMap(({ system, mapping }) =>
    mapping ? [`The results of ${system} were found in its replies. To pin that: ${formatMapping(mapping)}`] : [],
  );
  return paragraphs(
    [`${describeRanking(ranking)}:`],
    drawTable(standingsTable(ranking)),
    [...describeOutcome(ranking), ...ranking.notices],
    describeBasis(ranking),
    drawTable(ordersTable(ranking)),
    describeOrders(ranking),
    mappings,
  );
}

export function rankingAsMarkdown(ranking: SystemRanking): string {
  const paragraph = (lines: readonly string[]): string => escapeMarkdown(lines.join(" "));
  const sections = [
    `## ${escapeMarkdown(describeRanking(ranking))}`,
    markdownTable(standingsTable(ranking)),
    markdownList(describeFailures(ranking)),
    paragraph([...describeOutcome(ranking), ...ranking.notices]),
    paragraph(describeBasis(ranking)),
    markdownTable(ordersTable(ranking)),
    paragraph(describeOrders(ranking)),
  ];
  return `${sections.filter((section) => section !== "").join("\n\n")}\n`;
}
