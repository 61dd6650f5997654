// `--update` is an ordinary run with two more steps. Once the notes are read, it learns which are the dataset's old ones,
// so that their queries keep their ids. Once the queries are planned, it puts a person's work back among them.
import type { DocumentRead, Documents } from "../../../corpus/corpus.ts";
import { VaultCorpus } from "../../../corpus/vault.ts";
import { idOfMark } from "../../../datasets/marks.ts";
import { addTo, lazy, memoizeFew } from "../../../io/collections.ts";
import { GigamindError } from "../../../io/errors.ts";
import { type Warning, warningAbout } from "../../../io/warnings.ts";
import { kindNamed } from "../../../kinds/registry.ts";
import type { NoteFacts } from "../../../notes/facts.ts";
import { NoteOutline } from "../../../notes/outline.ts";
import { applyCuts } from "../../../notes/sentences/cuts.ts";
import type { TermIndex } from "../../../notes/term-index.ts";
import type { Vault } from "../../../notes/vault.ts";
import { type QueryRecord, spansOf } from "../../../tasks/search/records.ts";
import { countOf, formatCount } from "../../../text/counts.ts";
import { createIdMaker, type Origin } from "../../ids.ts";
import { stretchesOf, type VaultCuts } from "../choose-cuts.ts";
import { LeakedQueries } from "../leaks.ts";
import { type GenerateQueriesOptions, type QuerySettings, resolveQuerySettings } from "../options.ts";
import type { QueryPlan } from "../plan.ts";
import type { Revision } from "../publish-queries.ts";
import type { Past } from "../read-notes.ts";
import { guessAuthorship } from "./guess-authorship.ts";
import { describeHistory } from "./history.ts";
import { type Lineage, QUERY_REPAIR, type Ties, traceLineage } from "./lineage.ts";
import { listLines, mergeRecords, sortQueries, type UpdateSummary } from "./merge.ts";
import { type Previous, readPrevious } from "./previous.ts";
import { recallOptions, reopenVault } from "./recorded-options.ts";
import { findRivalled } from "./rivalled.ts";

const CACHED_NOTES = 16;
/** In a handful of notes, most can go in an ordinary day. */
const MIN_LOST_TO_DOUBT = 4;

interface Updated extends Revision {
  summary: UpdateSummary;
  warnings: Warning[];
}

/** `undefined` if there is no dataset yet, and an update is an ordinary run. */
export async function startUpdate(
  options: GenerateQueriesOptions,
  leaked: ReadonlySet<string>,
): Promise<Update | undefined> {
  const previous = await readPrevious(options);
  return previous && new Update(previous, options, leaked);
}

class Update {
  readonly options: GenerateQueriesOptions;
  readonly settings: QuerySettings;
  readonly vault: Vault;
  private readonly previous: Previous;
  /** The records that a person has, or may have, worked on. */
  private readonly work: QueryRecord[];
  /** The generated records that `keepQueries` may keep. */
  private readonly earlier: QueryRecord[];
  private readonly leaked: ReadonlySet<string>;
  private lineage: Lineage | undefined;

  constructor(previous: Previous, given: GenerateQueriesOptions, leaked: ReadonlySet<string>) {
    this.previous = previous;
    this.leaked = leaked;
    this.options = recallOptions(given, previous);
    this.settings = resolveQuerySettings(this.options);
    this.vault = reopenVault(this.options, previous);
    const records = previous.entries.map(({ record }) => record);
    const isGenerated = (record: QueryRecord): boolean => previous.authorship?.of(record) === "generator";
    this.work = records.filter((record) => !isGenerated(record));
    this.earlier = records.filter(isGenerated);
  }

  /** The first step. */
  recall(notes: readonly NoteFacts[]): Past {
    const { authorship } = this.previous;
    const lineage = traceLineage(this.previous, this.vault, notes, this.findTies());
    this.lineage = lineage;
    const past = {
      origins: lineage.origins,
      heldOut: new Map<string, string[]>(),
      marked: new Map<string, string[]>(),
      accepted: new Set<string>(),
      kept: new Set<string>(),
    };
    const sources = lazy(() => findSources(lineage));
    for (const record of this.work) {
      const { kind, query, topic, expected_notes } = record;
      // It is about to lose its labels, and the next update must draw as this one does.
      if (this.leaked.has(query)) continue;
      const isHeldOut = topic !== undefined && kindNamed(kind)?.heldOut !== undefined && !this.leaked.has(topic);
      const answers = [...expected_notes.map((path) => lineage.follow(path)), ...lineage.returnedTo(record)];
      // A sentence that a person has given another answer stays out of its own note, for as long as that answer is there.
      if (isHeldOut && answers.some(Boolean)) answers.push(sources().get(record.id));
      if (isHeldOut) for (const path of new Set(answers)) addTo(past.heldOut, path ?? "", topic);
      const isAccepted = authorship?.of(record) === "accepted";
      if (isHeldOut && isAccepted) past.accepted.add(topic);
      if (authorship ? isAccepted : kindNamed(kind)) continue;
      for (const { note_path, text } of spansOf(record))
        if (text) addTo(past.marked, lineage.follow(note_path) ?? "", text);
    }
    for (const { kind, topic, expected_notes } of this.earlier) {
      if (topic === undefined || !kindNamed(kind)?.heldOut) continue;
      addTo(past.heldOut, lineage.follow(expected_notes[0] ?? "") ?? "", topic);
      past.kept.add(topic);
    }
    return past;
  }

  /** The second step. */
  async merge({ draw, couldAsk }: QueryPlan, cuts: VaultCuts, terms: TermIndex): Promise<Updated> {
    const { previous, vault } = this;
    const lineage = this.lineage as Lineage;
    const { notes } = vault;
    function* listQueries(): Generator<QueryRecord> {
      for (const index of notes.keys()) yield* draw(index);
    }
    const { fresh, renewals } = sortQueries(listQueries(), previous);
    const authorship = previous.authorship ?? guessAuthorship(previous, lineage, fresh, this.settings);
    const indexes = lazy(() => new Map(notes.map((path, index) => [path, index])));
    const keepsPlace = ({ kind }: QueryRecord): boolean =>
      !!this.options.keepQueries && this.settings.kinds.some(({ name, isSampled }) => name === kind && isSampled);
    const staying = previous.entries
      .map(({ record }) => record)
      .filter(
        (record) =>
          authorship.of(record) === "accepted" || (authorship.of(record) === "generator" && keepsPlace(record)),
      );
    const today = { vault, kinds: this.settings.kinds, terms, follow: lineage.follow };
    const rivalled = await findRivalled(staying, today, this.options);
    const isRuledOut = ({ id, kind, query, expected_notes: [answer = ""] }: QueryRecord): boolean => {
      const isListed = this.settings.kinds.some(({ name, isSampled }) => name === kind && !isSampled);
      const index = indexes().get(answer);
      return index === undefined || (isListed ? !couldAsk(index, query) : rivalled.has(id));
    };
    const merge = mergeRecords({
      previous,
      authorship,
      lineage,
      fresh,
      renewals,
      keepsPlace,
      isRuledOut,
      notes: maskedNotes(vault, cuts),
    });
    const { losses, leaked, summary } = merge;
    if (leaked.some((query) => !this.leaked.has(query))) throw new LeakedQueries(leaked);
    if (losses.length > 0 && !this.options.force) refuseOtherVault(previous, lineage);

    const warnings = [...previous.warnings, ...losses.map((loss) => warningAbout(previous.file, loss))];
    if (!previous.manifest) {
      const message =
        "has no manifest, so deleted queries may have come back, and of its options only the kinds were kept";
      warnings.push({ code: "no-manifest", file: previous.file, message });
    }
    const { historyOf, lost } = describeHistory(previous, lineage, fresh, merge);
    const lifted = (previous.manifest?.options.exclude ?? []).filter((old) => !this.options.exclude?.includes(old));
    // A deletion has to be remembered even while its query isn't drawn.
    const hasWork = Object.values(summary.kept).some((count) => count > 0) || this.hasDeletions();
    // Without marks, a record that was replaced could have been somebody's after all.
    const mayHaveReplacedWork = !previous.authorship && summary.refreshed + summary.dropped > 0;
    return {
      previous,
      lines: listLines(listQueries(), fresh, merge),
      historyOf,
      lost,
      hasWork: hasWork || lost.length > 0,
      savesOld: losses.length > 0 || summary.no_longer_accepted !== undefined || mayHaveReplacedWork,
      summary: lifted.length > 0 ? { ...summary, no_longer_excluded: lifted } : summary,
      warnings,
    };
  }

  private hasDeletions(): boolean {
    const { manifest, entries, untouched } = this.previous;
    const marks = Object.values(manifest?.files ?? {}).reduce((sum, { queries = [] }) => sum + queries.length, 0);
    return marks > entries.length + untouched.size;
  }

  private findTies(): Ties {
    const { previous, work } = this;
    const makeId = createIdMaker("q", [], this.settings.seed);
    const workedOn = new Set(work.map(({ id }) => id));
    const named = new Set(work.flatMap((record) => QUERY_REPAIR.listMentions(record).map(({ path }) => path)));
    const isTouched = (id: string): boolean =>
      workedOn.has(id) || (previous.authorship?.wasGenerated({ id } as QueryRecord) ?? true);
    return {
      holdsTitle: ({ path, title }: Origin) => isTouched(makeId(path, title as string, 0)),
      holdsNote: (path, { queries = [], awaited_by = [] }) =>
        named.has(path) || awaited_by.some((id) => workedOn.has(id)) || queries.map(idOfMark).some(isTouched),
    };
  }
}

/** By id, today's path of the note that each query was generated from. */
function findSources({ notes }: Lineage): Map<string, string> {
  const sources = new Map<string, string>();
  for (const [path, { entry }] of notes) for (const mark of entry?.queries ?? []) sources.set(idOfMark(mark), path);
  return sources;
}

function refuseOtherVault({ file, manifest }: Previous, { notes }: Lineage): void {
  const former = Object.values(manifest?.files ?? {}).filter(({ title }) => title !== undefined).length;
  const gone = former - [...notes.values()].filter(({ entry }) => entry).length;
  if (gone < MIN_LOST_TO_DOUBT || gone * 2 <= former) return;
  throw new GigamindError(
    `${formatCount(gone)} of the ${countOf(former, "note")} that ${file} was made from are gone, so nothing was changed.\nIs --notes the right folder? If so, pass --force. Your questions will be kept, without those answers.`,
  );
}

/** The notes as the copy will have them. */
function maskedNotes(vault: Vault, cuts: VaultCuts): Documents {
  const corpus = new VaultCorpus(vault);
  const read = memoizeFew(CACHED_NOTES, (path: string): DocumentRead => {
    const [original, own] = [corpus.read(path), stretchesOf(cuts, path)];
    if (!own || "problem" in original) return original;
    const text = applyCuts(original.text, own);
    return { ...original, text, outline: new NoteOutline(path, text, vault.dialect) };
  });
  return { find: corpus.find, explainMissing: corpus.explainMissing, read };
}
