import * as z from "zod";
import { type Corpus, textOf } from "../../corpus/corpus.ts";
import type { Span } from "../../corpus/spans.ts";
import { countOption, numberOption, readOptions } from "../../io/option-schemas.ts";
import { compareText } from "../../io/paths.ts";
import { type JudgedRanking, judgeAnswers } from "../../metrics/ranking/judged-ranking.ts";
import { rankingMetrics } from "../../metrics/ranking/registry.ts";
import type { AnyRequest } from "../../systems/system.ts";
import { sliceWhole, toNfc } from "../../text/fold.ts";
import { fingerprintOf } from "../results.ts";
import type { Judge, Judged } from "../task.ts";
import { CONTEXT_LENGTH, type Judgment } from "./judgment.ts";
import { Ranker, type Ranking } from "./ranker.ts";
import type { RankingFields, RankingItem } from "./results.ts";

const MAX_EXCERPT_LENGTH = 400;

export interface RankingOptions {
  /** How many results count. Defaults to 10. */
  k?: number;
  /** A reply with no result above this score is an abstention. */
  minScore?: number;
  /** Asks for this many times `k` results, so that a system that returns chunks still gives `k` notes. Defaults to 1. */
  overfetch?: number;
}

const optionsSchema = z.object({
  k: countOption.default(10),
  minScore: numberOption().default(-Infinity),
  overfetch: countOption.default(1),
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
  const { k, minScore, overfetch } = readOptions(optionsSchema, options);
  const ranker = new Ranker(corpus, overfetch);
  const rankings: (Ranking | undefined)[] = [];
  return {
    count: judgments.length,
    requestAt(index): AnyRequest {
      const judgment = judgments[index] as Case;
      // Ignored documents will be dropped from the ranking, and must not use up its places.
      return toRequest(judgment, (k + judgment.ignored.size) * overfetch);
    },
    accept(index, { results }): void {
      rankings[index] = ranker.rank(results, (judgments[index] as Case).ignored, k);
    },
    finish(outcomes): Judged<RankingFields> {
      const metrics = rankingMetrics(k);
      const hasRanges = rankings.some((ranking) => ranking?.ranges.length);
      const hasUnanswerable = judgments.some(({ grades }) => grades.size === 0);

      function addScores(item: RankingItem, { grades, spans }: Judgment, { notes, ranges, confidence }: Ranking): void {
        const answers = grades.size > 0 ? judgeAnswers(notes, grades) : undefined;
        const judged: JudgedRanking = {
          answers,
          spans: answers && hasRanges && spans.length > 0 ? { expected: spans, returned: ranges } : undefined,
          hasAbstained: hasUnanswerable ? confidence <= minScore : undefined,
        };
        item.results = notes;
        item.rank = answers?.hits[0] ?? null;
        for (const metric of metrics) {
          const value = metric.valueFor(judged);
          if (value !== undefined) item.metrics[metric.name] = value;
        }
      }

      const items = judgments.map((judgment, index) => {
        const item = Object.assign(toItem(judgment, corpus), outcomes[index]);
        const ranking = rankings[index];
        if (ranking) addScores(item, judgment, ranking);
        if (item.rank !== 1) item.excerpt = toExcerpt(judgment, corpus);
        return item;
      });
      const answered = items.filter(({ error }) => error === undefined);
      const unanswerable = answered.filter(({ expected_notes }) => expected_notes.length === 0).length;
      return {
        fields: { k, items },
        unanswerable,
        warnings:
          answered.length === items.length
            ? [...ranker.checkPaths(), ...ranker.checkChunks(k), ...ranker.checkSilence(items.length - unanswerable)]
            : [],
      };
    },
  };
}

/** What a result says of a record, before any system has answered. */
function toItem({ id, record, query, grades, spans, origin }: Judgment, corpus: Corpus): RankingItem {
  const expected = [...grades.keys()];
  const answer = [...grades].sort(([a], [b]) => compareText(a, b)).map(([path, grade]) => [toNfc(path), grade]);
  const label = (value: unknown): string | undefined => (typeof value === "string" ? toNfc(value.trim()) : undefined);
  return {
    id,
    fingerprint: fingerprintOf([query, origin && toNfc(origin.note_path), answer]),
    span_fingerprint: spans.length > 0 ? fingerprintSpans(spans, corpus) : undefined,
    group: origin?.note_path ?? expected[0] ?? id,
    kind: label(record.kind),
    language: label(record.language),
    tags: record.tags?.map((tag) => label(tag) as string) ?? [],
    query,
    expected_notes: expected,
    results: [],
    rank: null,
    metrics: {},
  };
}

/** By their text and not their offsets, so that an edit further up in the note leaves them the same. */
function fingerprintSpans(spans: readonly Span[], corpus: Corpus): string {
  const contents = spans.map(({ note_path, start, end, text }) =>
    [toNfc(note_path), text ?? textOf(corpus, note_path)?.slice(start, end)].join("\n"),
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
    before: sliceWhole(text, start - CONTEXT_LENGTH, start),
    text: isCut ? `${sliceWhole(text, start, start + MAX_EXCERPT_LENGTH)}…` : text.slice(start, end),
    after: isCut ? "" : sliceWhole(text, end, end + CONTEXT_LENGTH),
  };
}
