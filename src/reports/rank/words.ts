// A ranking of systems in words and tables, which each kind of report draws in its own way.
import type { Agreement, Order, Standing, SystemRanking } from "../../scoring/rank/ranking.ts";
import type { Estimate } from "../../scoring/result.ts";
import { taskNamed } from "../../tasks/registry.ts";
import { ITEM_SOURCES, type ItemSource } from "../../tasks/results.ts";
import { countOf, formatCount } from "../../text/counts.ts";
import { cutList, formatInterval, formatLatency, formatScore, type Table } from "../format.ts";

/** A need for more items than this says only that the systems are alike. */
const MOST_TO_ASK_FOR = 100_000;
/** People would notice a gap of this size, if it is real. */
const LARGE_GAP = 0.1;
const NAMED_PAIRS = 3;

const SOURCE_NAMES: Record<ItemSource, string> = {
  people: "people's questions",
  generated: "generated natural queries",
  lookup: "lookup queries",
};

export type Scored = Standing & Estimate;

export function isScored(standing: Standing): standing is Scored {
  return !standing.failed;
}

export function describeRanking({ task, ranking, metric, basis, count }: SystemRanking): string {
  const { units, item } = taskNamed(task).display.nouns;
  const systems = countOf(ranking.length, "system");
  const items = `${formatCount(count)} ${basis ? `${basis} ` : ""}${count === 1 && basis ? item : units}`;
  return count === 0 ? `${systems}, and all of them failed` : `${systems} by ${metric}, on ${items}`;
}

/** Systems with one mean share a place. */
export function placeOf({ ranking }: Order, { mean }: Standing): string {
  return mean === null ? "" : String(1 + ranking.findIndex((other) => other.mean === mean));
}

export function describeStanding({ ranking }: Order, standing: Standing): string {
  if (standing.failed) return "failed";
  return standing === ranking[0] ? "best" : standing.tied_with_best ? "tied with the best" : "worse";
}

export function standingsTable(ranking: SystemRanking): Table {
  const rows = ranking.ranking.map((standing) => [
    placeOf(ranking, standing),
    standing.system,
    ...(isScored(standing) ? [formatScore(standing.mean), formatInterval(standing)] : ["", ""]),
    ...(["p50", "p95"] as const).map((key) => (standing.latency_ms ? formatLatency(standing.latency_ms[key]) : "")),
    describeStanding(ranking, standing),
  ]);
  const header = ["", "system", ranking.metric, "95% interval", "latency p50", "p95", ""];
  return { header, rows, figures: [0, 2, 3, 4, 5] };
}

export function describeFailures({ ranking }: SystemRanking): string[] {
  return ranking.flatMap(({ system, error }) => (error === undefined ? [] : [`${system} failed: ${error}`]));
}

/** It comes before the outcome, which it may void. */
export function describeLeaks({ suspected_leaks: systems }: SystemRanking): string[] {
  if (systems.length === 0) return [];
  return [
    `Before you trust this order, check that ${systems.join(" and ")} ${systems.length > 1 ? "search" : "searches"} the masked copy and nothing else.`,
    "Each query still stands in the original files. To return their paths, or get most of the queries right that bm25 gets wrong, is a sign of having indexed them.",
  ];
}

/** Which system to choose, or what it would take to say. */
export function describeOutcome(ranking: SystemRanking): string[] {
  const [best, second] = ranking.ranking.filter(isScored);
  if (!best) return [];
  if (!second) return [`Only ${best.system} has a score, so there is nothing to compare it with.`];
  const { units } = taskNamed(ranking.task).display.nouns;
  const tied = ranking.ranking.filter((other) => other !== best && other.tied_with_best).map(({ system }) => system);
  const others = ranking.ranking.every(isScored) ? "every other system" : "every other system that has a score";
  // Generated queries often outnumber people's questions, and must not drown them out.
  const preferred = ranking.agreement?.reversed.flatMap(([better, worse]) => (worse === best.system ? [better] : []));
  const rejected = tied.filter((system) => isClearlyBehind(system, best.system, ranking.orders.people));
  return [
    tied.length === 0
      ? `${best.system} is better than ${others}, beyond chance.`
      : `No clear winner: these ${units} can't tell ${best.system} from ${listNames(tied)}.`,
    ...(rejected.includes(second.system) ? [] : describeNeed(ranking, units)),
    ...describeLooseTies(ranking, best, units),
    ...describePreference(preferred ?? [], [best.system]),
    ...describePreference([best.system], rejected),
  ];
}

/** An order tests each system against its own best alone. */
function isClearlyBehind(system: string, leader: string, order: Order | undefined): boolean {
  const standing = order?.ranking.find((other) => other.system === system);
  return order?.ranking[0]?.system === leader && standing?.tied_with_best === false;
}

function describePreference(better: readonly string[], worse: readonly string[]): string[] {
  if (better.length === 0 || worse.length === 0) return [];
  return [`People's questions alone clearly prefer ${listNames(better)} to ${listNames(worse)}.`];
}

/** With few items everything is tied, and a tie reads as "take the cheapest". */
function describeLooseTies({ ranking }: Order, best: Scored, units: string): string[] {
  const behind = ranking
    .filter(isScored)
    .filter(({ tied_with_best, mean }) => tied_with_best && best.mean - mean >= LARGE_GAP);
  const gaps = behind.map(({ system, mean }) => `${system} (${formatScore(best.mean - mean)} behind)`);
  return gaps.length === 0
    ? []
    : [`The ${units} are too few to confirm even a large gap, so don't take ${listNames(gaps)} to be as good.`];
}

function describeNeed({ to_separate: need }: Order, units: string): string[] {
  if (!need) return [];
  const pair = need.systems.join(" and ");
  if (need.more === null) return [`${pair} have the same mean, so there is no gap that more ${units} would confirm.`];
  return need.more > MOST_TO_ASK_FOR
    ? [
        `${pair} are so close that even ${formatCount(MOST_TO_ASK_FOR)} more ${units} would not separate them, if their gap holds.`,
      ]
    : [`About ${formatCount(need.more)} more ${units} would separate ${pair}, if their gap holds.`];
}

/** A line if the order can't be trusted to hold for people, and else none. */
export function describeBasis({ basis }: SystemRanking): string[] {
  if (basis !== "lookup") return [];
  return [
    "The dataset has only lookup queries, which reuse a note's own words and are a poor guide to which system is best for people.",
    "Generate natural ones (--kinds sentence, with --out-notes), or import people's questions.",
  ];
}

/** Each system's place and mean by each sort of query. Empty unless there are several sorts. */
export function ordersTable({ ranking, orders }: SystemRanking): Table {
  const columns = ITEM_SOURCES.flatMap((source) => {
    const order = orders[source];
    return order ? [{ name: `${SOURCE_NAMES[source]} (${formatCount(order.count)})`, order }] : [];
  });
  const cellOf = (order: Order, system: string): string => {
    const standing = order.ranking.find((other) => other.system === system) as Scored;
    return `#${placeOf(order, standing)} ${formatScore(standing.mean)}${standing.tied_with_best ? " *" : ""}`;
  };
  const rows = (columns.length > 1 ? ranking.filter(isScored) : []).map(({ system }) => [
    system,
    ...columns.map(({ order }) => cellOf(order, system)),
  ]);
  const note = "A * marks the best, and those tied with it.";
  return { header: ["system", ...columns.map(({ name }) => name)], rows, figures: [], note };
}

/** What the orders by the several sorts of query say together. */
export function describeOrders({ orders, agreement, basis }: SystemRanking): string[] {
  return [
    ...(agreement && orders.people
      ? [...describeAgreement(agreement), ...describeNeed(orders.people, "questions from people")]
      : []),
    ...(basis === "natural" && orders.lookup
      ? ["Lookup queries find faults, but are a poor guide to the best system, so they don't count in the ranking."]
      : []),
  ];
}

function describeAgreement(agreement: Agreement): string[] {
  const { pairs, agreeing, clear_pairs, clear_agreeing, reversed, same_best } = agreement;
  const preferences = reversed.map((systems) => systems.join(" to "));
  return [
    `People's questions and the generated ones agree on ${agreeing} of ${countOf(pairs, "pair")} of systems, and put ${same_best ? "the same system" : "different systems"} first.`,
    clear_pairs === 0
      ? "People's questions tell no pair apart beyond chance, so that is weak evidence."
      : `Of the ${countOf(clear_pairs, "pair")} that people's questions tell apart beyond chance, they agree on ${clear_agreeing}.`,
    ...(reversed.length > 0
      ? [`Go by people's questions where they differ. Those prefer ${cutList(preferences, NAMED_PAIRS).join(", ")}.`]
      : []),
  ];
}

function listNames(names: readonly string[]): string {
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} or ${names.at(-1)}` : names.join("");
}
