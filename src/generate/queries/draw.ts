// The second half of planning: which of its proposals a note is asked. That needs no facts, and no other note.
import { groupBy } from "../../io/collections.ts";
import { compareText } from "../../io/paths.ts";
import type { PlanReport, QueryKind } from "../../kinds/kind.ts";
import type { QueryRecord } from "../../tasks/search/records.ts";
import type { QuerySettings } from "./options.ts";
import type { Proposal, Proposals } from "./propose.ts";

/** Gives the records of the note at an index. Notes are first asked for in order, and what is left out is reported then. */
export type Draw = (index: number) => QueryRecord[];

type KindOf = (proposal: Proposal) => QueryKind;

/**
 * Proposals that another note could answer too, or that the user skips, are dropped, and of the rest a note keeps as many
 * as it may. What was cut out of the copy is always asked: it has been through these checks, and is missing from its note.
 */
export function createDraw({ byNote, rivals }: Proposals, settings: QuerySettings, report: PlanReport): Draw {
  const kinds = new Map(settings.kinds.map((kind) => [kind.name, kind]));
  const kindOf: KindOf = ({ kind }) => kinds.get(kind) as QueryKind;
  const skipped: readonly string[] = settings.skip;
  const reportDropped = (proposal: Proposal, reason: string): void =>
    kindOf(proposal).reportDropped?.({ path: proposal.expected_notes[0], topic: proposal.topic, reason }, report);

  let reported = 0;
  return (index) => {
    const drop = index < reported ? () => undefined : reportDropped;
    reported = Math.max(reported, index + 1);
    const { first, proposals } = byNote[index] as Proposals["byNote"][number];
    const eligible: Proposal[] = [];
    let number = first;
    for (const proposal of proposals) {
      const reason = rivals.has(number++) ? "ambiguous" : proposal.tags.find((tag) => skipped.includes(tag));
      if (reason && !kindOf(proposal).cutting) drop(proposal, reason);
      else eligible.push(proposal);
    }
    const surplus = findSurplus(eligible, settings.maxPerNote, kindOf);
    for (const proposal of surplus) drop(proposal, "max-per-note");
    return eligible.filter((proposal) => !surplus.has(proposal)).sort((a, b) => placeOf(a) - placeOf(b));
  };
}

/** What was cut or written comes first, then the primary kind, and the others take turns. Within a kind, qualified topics come last. */
function findSurplus(proposals: readonly Proposal[], limit: number, kindOf: KindOf): Set<Proposal> {
  if (proposals.length <= limit) return new Set();
  const turns = [...groupBy(proposals, kindOf)].flatMap(([kind, ofKind]) =>
    ofKind.sort(drawOrder).map((proposal, turn) => ({ proposal, turn: fixedTurnOf(kind) ?? turn })),
  );
  turns.sort((a, b) => a.turn - b.turn || drawOrder(a.proposal, b.proposal));
  return new Set(turns.slice(limit).map(({ proposal }) => proposal));
}

function drawOrder(a: Proposal, b: Proposal): number {
  return Number(a.tags.includes("qualified")) - Number(b.tags.includes("qualified")) || compareText(a.id, b.id);
}

function fixedTurnOf({ cutting, writing, isPrimary }: QueryKind): number | undefined {
  if (cutting || writing) return -2;
  return isPrimary ? -1 : undefined;
}

/** A note's records are written in the order of their spans, after those that have none. */
function placeOf({ expected_spans }: Proposal): number {
  return expected_spans?.[0]?.start ?? -1;
}
