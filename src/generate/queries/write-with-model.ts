// Has a model write queries: choose passages, ask about each, and filter the replies.
import { refuseWrongPlace } from "../../datasets/publish.ts";
import { groupBy, Tally } from "../../io/collections.ts";
import { GigamindError } from "../../io/errors.ts";
import { failsStrict } from "../../io/options.ts";
import type { Warning } from "../../io/warnings.ts";
import type { Writing, WrittenQuery } from "../../kinds/kind.ts";
import type { ChatReply } from "../../models/chat.ts";
import { excerpt } from "../../text/fold.ts";
import { topicKey } from "../../text/templates.ts";
import { type ChosenPassage, choosePassages, type MaskedNotes } from "./choose-passages.ts";
import type { RepeatedNotes } from "./find-repeats.ts";
import type { GenerateQueriesOptions, QuerySettings } from "./options.ts";

/** What became of the passages that a model was to be asked about. */
export interface ModelSummary {
  name: string;
  passages: number;
  /** Those whose reply was in the cache. */
  cached: number;
  /** Those that were sent in this run. A dry run sends none. */
  sent: number;
  /** Replies that made no query, by reason. */
  dropped: Record<string, number>;
}

export interface WrittenQueries {
  /** By the note's path. */
  byNote: ReadonlyMap<string, readonly WrittenQuery[]>;
  summary: ModelSummary;
  repeatedNotes: RepeatedNotes;
  warnings: Warning[];
}

type Answered = ChosenPassage & ChatReply;

const CUT_OFF = "cut-off";

/** `undefined` if none of the kinds needs a model. `warnings` and `sent` are those of the run so far. */
export async function writeWithModel(
  masked: MaskedNotes & { warnings: readonly Warning[] },
  settings: QuerySettings,
  options: GenerateQueriesOptions,
  sent: Set<string>,
): Promise<WrittenQueries | undefined> {
  const writing = settings.kinds.find((kind) => kind.writing)?.writing;
  if (!writing || !settings.model) return undefined;
  const { model, maxQuestions } = settings.model;
  const { out: dataset, onProgress } = options;
  // Requests may cost money, so none is sent for a dataset that won't be written. An update may write what it read.
  if (!options.update) refuseWrongPlace({ dataset, copy: options.outNotes });
  const isOffline = !!options.dryRun || failsStrict(options, masked.warnings);

  const { chosen, repeatedNotes } = await choosePassages(masked, { ...settings, onProgress }, maxQuestions);
  const prompts = chosen.map(({ passage, note }) => ({ messages: writing.promptFor(passage, note), path: note.path }));
  const { askModel } = await import("./ask-model.ts");
  const { replies, cached } = await askModel(prompts, settings.model, { dataset, isOffline, sent, onProgress });
  const answered = chosen
    .map((asked, index) => ({ ...asked, ...replies[index] }))
    .filter((asked): asked is Answered => asked.reply !== undefined);

  const { kept, dropped } = filterReplies(answered, writing);
  const summary = { name: model, passages: chosen.length, cached, sent: answered.length - cached, dropped };
  const shortfall = describeShortfall(summary, answered, kept);
  // An empty dataset would replace a good one.
  if (shortfall && kept.length === 0 && !isOffline && settings.kinds.length === 1)
    throw new GigamindError(`No query was made: ${shortfall}.`);
  const queries = kept.map(({ note, passage, query }) => ({ path: note.path, passage, query, model }));
  return {
    byNote: groupBy(queries, ({ path }) => path),
    summary,
    repeatedNotes,
    warnings: shortfall ? [{ code: "few-questions", file: dataset, message: shortfall }] : [],
  };
}

function filterReplies(
  answered: readonly Answered[],
  writing: Writing,
): { kept: (Answered & { query: string })[]; dropped: Record<string, number> } {
  const dropped = new Tally();
  const usable = answered.flatMap((asked) => {
    const read = writing.readReply(asked.reply, asked.passage);
    if ("query" in read) return [{ ...asked, query: read.query }];
    dropped.add(asked.is_cut ? CUT_OFF : read.fault);
    return [];
  });
  // A question that was written for two passages has two answers.
  const kept = [...groupBy(usable, ({ query }) => topicKey(query)).values()].flatMap((alike) => {
    if (alike.length === 1) return alike;
    for (const _ of alike) dropped.add("ambiguous");
    return [];
  });
  return { kept, dropped: dropped.toObject() };
}

/** Says why there are no questions, or why most replies made none. */
function describeShortfall(
  { name, passages, dropped }: ModelSummary,
  answered: readonly Answered[],
  kept: readonly Answered[],
): string | undefined {
  if (passages === 0) return "no note has a passage of prose to ask about that stands nowhere else";
  if (kept.length * 2 >= answered.length) return undefined;
  if ((dropped[CUT_OFF] ?? 0) * 2 > answered.length - kept.length)
    return `${dropped[CUT_OFF]} of the ${answered.length} replies of ${name} ran out of tokens before their question. Try a model that thinks less`;
  const used = new Set(kept.map(({ passage }) => passage));
  const example = answered.find(({ passage }) => !used.has(passage))?.reply ?? "";
  const reasons = Object.entries(dropped).map(([reason, count]) => `${reason} ${count}`);
  return `${answered.length - kept.length} of the ${answered.length} replies of ${name} were dropped (${reasons.join(", ")}), such as "${excerpt(example)}". Try another model`;
}
