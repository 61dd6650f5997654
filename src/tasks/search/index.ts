import type { Corpus, SearchDocument } from "../../corpus/corpus.ts";
import { sourceTree } from "../../corpus/source-tree.ts";
import { markdownVault } from "../../corpus/vault.ts";
import { mapLazily } from "../../io/write.ts";
import type { QueryKind } from "../../kinds/kind.ts";
import { kindNamed } from "../../kinds/registry.ts";
import { indexDocuments } from "../../systems/baselines/bm25.ts";
import { connectIndex } from "../../systems/baselines/rank-ahead.ts";
import type { Baseline } from "../../systems/choose-system.ts";
import type { Connection } from "../../systems/system.ts";
import { formatCount } from "../../text/counts.ts";
import { rankingDisplay } from "../ranking/display.ts";
import { checkRankingOptions, createRankingJudge } from "../ranking/judge.ts";
import { gradeDocuments, type Judgment } from "../ranking/judgment.ts";
import { type RankingFields, type RankingItem, rankingResults } from "../ranking/results.ts";
import type { ItemSource } from "../results.ts";
import type { Cases, Task } from "../task.ts";
import { findLeakSigns } from "./leak-signs.ts";
import { isUnlabelled, NO_KIND, type QueryRecord, queryRecords, spansOf } from "./records.ts";
import { adviseOnWording } from "./wording-advice.ts";

const PURPOSE_DIMENSION = "purpose";
const TRUST: Record<QueryKind["purpose"], string> = {
  lookup:
    "Lookup queries reuse a note's own words: trust them to find faults and regressions, not to say which engine is better for people.",
  natural:
    "Natural queries read like people's questions: trust them to say which engine is better, not to find every fault.",
};

/** The built-in engine, over as much of each document as `keep` leaves. */
function keywordEngine(keep: (document: SearchDocument) => SearchDocument): Baseline<Corpus> {
  return {
    async connect(corpus, { requests, pacing, warnings }): Promise<Connection> {
      const documents = mapLazily(corpus.searchDocuments(warnings), keep);
      return connectIndex(await indexDocuments(documents, corpus.type.splitTerms), requests, pacing.jobs);
    },
  };
}

/** Given a query, rank the documents that answer it. */
export const search: Task<"search", QueryRecord, Corpus, Judgment<QueryRecord>, RankingFields> = {
  name: "search",
  generator: "generate-queries",
  otherGenerators: { source: "generate-code-queries" },
  corpora: [markdownVault, sourceTree],
  records: queryRecords,
  scoring: {
    baselines: {
      bm25: keywordEngine((document) => document),
      titles: keywordEngine((document) => ({ ...document, body: "" })),
    },
    checkOptions: checkRankingOptions,
    async toCases(labels, corpus): Promise<Cases<Judgment<QueryRecord>>> {
      const records = labels.flatMap(({ entries, firstPathOf }) =>
        entries.map(({ record }) => ({ record, firstPathOf })),
      );
      const cases = records
        .filter(({ record }) => !isUnlabelled(record))
        .map(({ record, firstPathOf }) => ({ firstPathOf, ...toJudgment(record, corpus) }));
      return { cases, dangling: 0, unlabelled: records.length - cases.length };
    },
    stratumOf: ({ record }) => record.kind,
    createJudge: (judgments, corpus, options) =>
      createRankingJudge(judgments, corpus, options, ({ id, query }, k) => ({ id, query, k })),
    findLeakSigns,
  },
  results: rankingResults({
    groupsOf: ({ group }) => [group],
    ownSlicesOf: ({ kind = NO_KIND }) => [
      { dimension: PURPOSE_DIMENSION, value: purposeOf(kind) },
      { dimension: "kind", value: kind },
    ],
    sourceOf,
    findBias,
    findHandicap,
  }),
  display: {
    ...rankingDisplay({ title: "Search", item: "query", items: "queries", question: "Query" }),
    describeFaults: adviseOnWording,
    split: { dimension: PURPOSE_DIMENSION, trust: TRUST },
  },
  toTopic: ({ id, query, grades, ignored, record: { kind, tags } }) => ({
    id,
    text: query,
    grades,
    ignored,
    kind,
    tags,
  }),
};

/** A record of no known kind is somebody's own question. */
export function purposeOf(kind: string): keyof typeof TRUST {
  return kindNamed(kind)?.purpose ?? "natural";
}

function sourceOf({ kind }: RankingItem): ItemSource {
  const purpose = kindNamed(kind)?.purpose;
  return purpose === "natural" ? "generated" : (purpose ?? "people");
}

/** Held-out queries show that the run searched a masked copy. What was cut from it may be what a person asked about. */
function findBias(items: readonly RankingItem[]): string | undefined {
  const heldOut = items.map(({ kind }) => kindNamed(kind)?.heldOut).find(Boolean);
  if (!heldOut || !items.some((item) => sourceOf(item) === "people")) return undefined;
  return `People's questions were asked of the masked copy, which lacks ${heldOut} that may answer them. To be sure of their order, score them on the original files, and rank both sets of results together.`;
}

/** Many search boxes show only the notes that have every word. That suits a few words, and no sentence that is cut out. */
function findHandicap(items: readonly RankingItem[]): string | undefined {
  const generated = items.filter((item) => sourceOf(item) === "generated");
  const empty = generated.filter(({ results }) => results.length === 0).length;
  if (empty * 2 <= generated.length) return undefined;
  return `returned nothing for ${formatCount(empty)} of ${formatCount(generated.length)} generated queries. If its index is whole, it may need every word of a query, and do far better on short ones. Then let it match any word, or judge it by your users' own queries.`;
}

function toJudgment(record: QueryRecord, corpus: Corpus): Judgment<QueryRecord> {
  const find = (written: string): string => corpus.find(written) as string;
  return {
    id: record.id,
    record,
    query: record.query,
    ...gradeDocuments(record, record.expected_notes.map(find), corpus),
    spans: spansOf(record).map((span) => ({ ...span, note_path: find(span.note_path) })),
  };
}
