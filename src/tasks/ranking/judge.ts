import * as z from "zod";
import { type Corpus, textOf } from "../../corpus/corpus.ts";
import type { Span } from "../../corpus/spans.ts";
import { choiceOption, countOption, numberOption, readOptions } from "../../io/option-schemas.ts";
import { type JudgedRanking, judgeAnswers, type Passage } from "../../metrics/ranking/judged-ranking.ts";
import { overlapsAny } from "../../metrics/ranking/passages.ts";
import { rankingMetrics } from "../../metrics/ranking/registry.ts";
import type { AnyRequest } from "../../systems/system.ts";
import { detach, excerpt, sliceWhole, toNfc } from "../../text/fold.ts";
import { OFFSET_NAMES, type Offsets } from "../../text/offsets.ts";
import { fingerprintOf } from "../results.ts";
import type { Judge, Judged } from "../task.ts";
import { fingerprintQuestion } from "./cutoffs.ts";
import { CONTEXT_LENGTH, type Judgment } from "./judgment.ts";
import { findLeftOutAnswers } from "./left-out-answers.ts";
import { namesPart, PassageLocator } from "./passages.ts";
import { Ranker, type Ranking } from "./ranker.ts";
import { isRightAtOnce, type RankingFields, type RankingItem, SHOWN_RESULTS } from "./results.ts";
import { ScoreCheck } from "./score-check.ts";

const MAX_EXCERPT_LENGTH = 400;
const OPENING_LENGTH = 160;

export interface RankingOptions {
  /** How many results count. Defaults to 10. */
  k?: number;
  /** A reply with no result above this score is an abstention. */
  minScore?: number;
  /** Asks for this many times `k` results, so that a system that returns chunks still gives `k` notes. Defaults to 1. */
  overfetch?: number;
  /** What a result's `start` and `end` count. Defaults to `utf16`. Lines count from 1, and include the last. */
  offsets?: Offsets;
  /** Is measured too, if it is at a cut-off that results don't usually have. */
  metric?: string;
}

/** A reply, with as much of its passages as is worth keeping until all have come. */
interface Answer extends Ranking {
  /** Missing if no result named a part of a note. */
  located?: Passage[];
}

const optionsSchema = z.object({
  k: countOption.default(10),
  minScore: numberOption().default(-Infinity),
  overfetch: countOption.default(1),
  offsets: choiceOption(OFFSET_NAMES).default("utf16"),
});

export function checkRankingOptions(options: RankingOptions): number {
  return readOptions(optionsSchema, options).k;
}

/** `toRequest` is told how many results to ask for. A request never holds the answer. */
export function createRankingJudge<Case extends Judgment>(
  judgments: readonly Case[],
  corpus: Corpus,
  options: RankingOptions,
  toRequest: (judgment: Case, k: number) => AnyRequest,
): Judge<RankingFields> {
  const { k, minScore, overfetch, offsets } = readOptions(optionsSchema, options);
  const ranker = new Ranker(corpus, overfetch);
  const locator = new PassageLocator(corpus, offsets);
  const scores = new ScoreCheck(minScore);
  const rankings: (Answer | undefined)[] = [];
  const locate = ({ passages }: Ranking, expected: readonly Span[]): Passage[] =>
    passages.map((passage) => locator.locate(passage, expected.length > 0));
  return {
    count: judgments.length,
    requestAt(index): AnyRequest {
      const judgment = judgments[index] as Case;
      // Ignored documents will be dropped from the ranking, and must not use up its places.
      return toRequest(judgment, (k + judgment.ignored.size) * overfetch);
    },
    accept(index, { results }): void {
      const { ignored, spans } = judgments[index] as Case;
      const ranking = ranker.rank(results, ignored, k);
      scores.add(results);
      // The passages' text is let go at once, since a reply may hold whole notes.
      rankings[index] = ranking.passages.some(namesPart)
        ? { located: locate(ranking, spans), ...ranking, passages: [] }
        : ranking;
    },
    finish(outcomes): Judged<RankingFields> {
      const metrics = rankingMetrics(k, options.metric === undefined ? [] : [options.metric]);
      const hasPassages = rankings.some((ranking) => ranking?.located);
      const hasUnanswerable = judgments.some(({ grades }) => grades.size === 0);

      function addScores(item: RankingItem, { grades, spans }: Judgment, answer: Answer): void {
        const { notes, located, confidence } = answer;
        const returned = hasPassages ? (located ?? locate(answer, spans)) : undefined;
        const answers = grades.size > 0 ? judgeAnswers(notes, grades) : undefined;
        const judged: JudgedRanking = {
          answers,
          passages: answers && returned && spans.length > 0 ? { expected: spans, returned } : undefined,
          hasAbstained: hasUnanswerable ? confidence <= minScore : undefined,
        };
        item.results = notes;
        item.rank = answers?.hits[0] ?? null;
        if (returned) item.passages = describePassages(returned, judged.passages?.expected, corpus);
        for (const metric of metrics) {
          const value = metric.valueFor(judged);
          if (value !== undefined) item.metrics[metric.name] = value;
        }
      }

      const items = judgments.map((judgment, index) => {
        const item = Object.assign(toItem(judgment, corpus), outcomes[index]);
        const ranking = rankings[index];
        if (ranking) addScores(item, judgment, ranking);
        rankings[index] = undefined;
        if (!isRightAtOnce(item)) item.excerpt = toExcerpt(judgment, corpus);
        return item;
      });
      const answered = items.filter(({ error }) => error === undefined);
      const unanswerable = answered.filter(({ expected_notes }) => expected_notes.length === 0).length;
      return {
        fields: { k, items },
        unanswerable,
        outsideFiles: ranker.outsideFiles,
        warnings:
          answered.length === items.length
            ? [
                ...ranker.checkPaths(),
                ...ranker.checkChunks(k),
                ...ranker.checkSilence(items.length - unanswerable),
                ...ranker.checkSameness(items),
                ...findLeftOutAnswers(items, corpus),
                ...scores.listWarnings(),
                ...locator.listWarnings(),
              ]
            : [],
      };
    },
  };
}

/** What a result says of a record, before any system has answered. */
export function toItem(judgment: Judgment, corpus: Corpus): RankingItem {
  const { id, record, query, grades, spans, origin, firstPathOf = (path) => path } = judgment;
  const expected = [...grades.keys()];
  const firstGrades = expected.some((path) => firstPathOf(path) !== path)
    ? new Map([...grades].map(([path, grade]) => [firstPathOf(path), grade]))
    : undefined;
  const label = (value: unknown): string | undefined => (typeof value === "string" ? toNfc(value.trim()) : undefined);
  return {
    id,
    fingerprint: fingerprintQuestion(query, origin?.note_path, grades),
    first_fingerprint: firstGrades && fingerprintQuestion(query, origin?.note_path, firstGrades),
    span_fingerprint: spans.length > 0 ? fingerprintSpans(spans, corpus, firstPathOf) : undefined,
    group: origin?.note_path ?? expected[0] ?? id,
    kind: label(record.kind),
    language: label(record.language),
    tags: record.tags?.map((tag) => label(tag) as string) ?? [],
    query,
    expected_notes: expected,
    grades: [...grades.values()].some((grade) => grade !== 1) ? [...grades.values()] : undefined,
    results: [],
    rank: null,
    metrics: {},
  };
}

/** Only those that a report shows are quoted, which keeps a result with a large `k` small. */
function describePassages(
  passages: readonly Passage[],
  expected: readonly Span[] | undefined,
  corpus: Corpus,
): RankingItem["passages"] {
  const verdicts = passages.map((passage) => expected && overlapsAny(passage, expected));
  const firstRight = verdicts.indexOf(true);
  return passages.map(({ note, range }, index) => {
    const text = range && (index < SHOWN_RESULTS || index === firstRight) && textOf(corpus, note);
    const opening = text ? text.slice(range.start, range.end) : undefined;
    return {
      note,
      ...range,
      is_expected: verdicts[index],
      opening: opening && detach(excerpt(opening, OPENING_LENGTH)),
    };
  });
}

/** By their text and not their offsets, so that an edit further up in the note leaves them the same. */
function fingerprintSpans(spans: readonly Span[], corpus: Corpus, firstPathOf: (path: string) => string): string {
  const contents = spans.map(({ note_path, start, end, text }) =>
    [toNfc(firstPathOf(note_path)), text ?? textOf(corpus, note_path)?.slice(start, end)].join("\n"),
  );
  return fingerprintOf(contents.sort());
}

function toExcerpt({ spans, origin }: Judgment, corpus: Corpus): RankingItem["excerpt"] {
  const span = origin ?? spans[0];
  const text = span && textOf(corpus, span.note_path);
  if (!span || text === undefined) return undefined;
  const { start, end } = span;
  const isCut = end - start > MAX_EXCERPT_LENGTH;
  return {
    note: span.note_path,
    before: detach(sliceWhole(text, start - CONTEXT_LENGTH, start)),
    text: detach(isCut ? `${sliceWhole(text, start, start + MAX_EXCERPT_LENGTH)}…` : text.slice(start, end)),
    after: isCut ? "" : detach(sliceWhole(text, end, end + CONTEXT_LENGTH)),
  };
}
