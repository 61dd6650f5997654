import { lazy, Tally } from "../../io/collections.ts";
import type { PlanReport, VaultContext } from "../../kinds/kind.ts";
import { Topics } from "../../kinds/vault/topics.ts";
import type { NoteFacts } from "../../notes/facts.ts";
import type { VaultFacts } from "../../notes/read-vault.ts";
import type { Vault } from "../../notes/vault.ts";
import { type Locale, localesWith } from "../../text/locales.ts";
import { createIdMaker, type Origins } from "../ids.ts";
import type { VaultCuts } from "./choose-cuts.ts";
import { createDraw, type Draw } from "./draw.ts";
import type { QuerySettings } from "./options.ts";
import { isProposed, propose } from "./propose.ts";
import type { WrittenQueries } from "./write-with-model.ts";

/** The warnings are those of all the stages so far. The report is whole once every note has been drawn for. */
export interface QueryPlan extends PlanReport {
  draw: Draw;
  /** Whether the note at an index could be asked this, whether or not it is drawn. */
  couldAsk(index: number, query: string): boolean;
}

/** Decides which queries a vault gets, from its facts alone. The plan doesn't hold on to those. */
export function planQueries(
  vault: Vault,
  read: VaultFacts,
  settings: QuerySettings,
  cuts: VaultCuts = new Map(),
  written?: WrittenQueries,
  origins: Origins = new Map(),
): QueryPlan {
  const context = createContext(vault, read, settings, cuts, written, origins);
  const proposals = propose(settings.kinds, context);
  return {
    ...context.report,
    draw: createDraw(proposals, settings, context.report),
    couldAsk: (index, query) => isProposed(proposals, index, query),
  };
}

function createContext(
  vault: Vault,
  { notes, terms, warnings }: VaultFacts,
  settings: QuerySettings,
  cuts: VaultCuts,
  written: WrittenQueries | undefined,
  origins: Origins,
): VaultContext {
  const makeId = createIdMaker("q", vault.notes, settings.seed);
  const locales = localesWith(settings.addedLocale);
  const localeOf = (note: NoteFacts): Locale => locales.get(note.language) as Locale;
  return {
    vault,
    notes,
    settings,
    topics: lazy(() => new Topics(notes, vault.dialect, localeOf)),
    terms,
    report: { skipped: new Tally(), warnings: warnings.concat(written?.warnings ?? []) },
    cutsOf: (note) => [...(cuts.get(note.path) ?? [])],
    writtenFor: (note) => written?.byNote.get(note.path) ?? [],
    localeOf,
    // A note gets one query per topic, so no earlier one has the same.
    idOf(note, topic): string {
      const origin = origins.get(note.path);
      if (!origin) return makeId(note.path, topic, 0);
      const { path, title = note.title } = origin;
      // The title keeps the id of the old title, so a heading that reads like that one needs another.
      return topic === note.title ? makeId(path, title, 0) : makeId(path, topic, Number(topic === title));
    },
  };
}
