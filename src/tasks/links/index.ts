import { textOf } from "../../corpus/corpus.ts";
import { markdownVault, type VaultCorpus } from "../../corpus/vault.ts";
import { GigamindError } from "../../io/errors.ts";
import type { RunOptions } from "../../io/options.ts";
import { fileNameOf } from "../../io/paths.ts";
import { stripNoteExtension } from "../../notes/names.ts";
import { readVault } from "../../notes/read-vault.ts";
import { LinkResolver } from "../../notes/resolver.ts";
import { buildBm25 } from "../../systems/baselines/bm25.ts";
import { buildMention, searchAnchor } from "../../systems/baselines/mention.ts";
import type { Connection, LinkRequest } from "../../systems/system.ts";
import { fold } from "../../text/fold.ts";
import { rankingDisplay } from "../ranking/display.ts";
import { checkRankingOptions, createRankingJudge } from "../ranking/judge.ts";
import { gradeDocuments, type Judgment } from "../ranking/judgment.ts";
import { type RankingFields, type RankingItem, rankingResults } from "../ranking/results.ts";
import type { Slice } from "../results.ts";
import type { Cases, Labels, Task } from "../task.ts";
import { anchorSpan, contextAround, type LinkRecord, linkRecords } from "./records.ts";

type LinkJudgment = Judgment<LinkRecord> & Required<Pick<Judgment, "origin">>;

/** Given some words in a note, rank the notes that they could link to. */
export const links: Task<"links", LinkRecord, VaultCorpus, LinkJudgment, RankingFields> = {
  name: "links",
  generator: "generate-links",
  corpora: [markdownVault],
  records: linkRecords,
  scoring: {
    baselines: {
      mention: {
        async connect(corpus, { warnings }): Promise<Connection> {
          const documents = [...corpus.searchDocuments(warnings)];
          return { pace: "serial", ask: buildMention(documents, corpus.vault.dialect, await buildBm25(documents)) };
        },
      },
      bm25: {
        async connect(corpus, { warnings }): Promise<Connection> {
          const engine = await buildBm25(corpus.searchDocuments(warnings));
          return { pace: "serial", ask: (request: LinkRequest) => searchAnchor(engine, request) };
        },
      },
    },
    requestAliases: { query: "anchor" },
    checkOptions: checkRankingOptions,
    toCases,
    createJudge: (judgments, corpus, options) =>
      createRankingJudge(judgments, corpus, options, (judgment, k) => toRequest(judgment, k, corpus)),
  },
  results: rankingResults({
    // The links in one note go together, and so do the links to one note.
    groupsOf: ({ group, expected_notes: [target = group] }) => [group, target],
    ownSlicesOf,
  }),
  display: rankingDisplay({
    title: "Link suggestion",
    item: "link",
    items: "links",
    question: "Anchor",
    originOf: ({ group }) => group,
  }),
  // Other tools know no anchors, so a link is asked for with the text around it.
  toTopic: ({ id, record, grades, ignored }) => ({ id, text: record.context ?? record.anchor, grades, ignored }),
};

/** Any suggester finds a link whose words are its target's name. The other links are those that tell them apart. */
function ownSlicesOf({ kind, tags, query, expected_notes }: RankingItem): Slice[] {
  // A hand-written record has no tag to say so.
  const isFileName = expected_notes.some((note) => fold(stripNoteExtension(fileNameOf(note))) === fold(query));
  const slices: Slice[] = kind === undefined ? [] : [{ dimension: "kind", value: kind }];
  if (!isFileName && !tags.includes("anchor-is-name")) slices.push({ dimension: "anchor", value: "not the name" });
  return slices;
}

async function toCases(
  labels: readonly Labels<LinkRecord, VaultCorpus>[],
  corpus: VaultCorpus,
  options: RunOptions,
): Promise<Cases<LinkJudgment>> {
  const { vault } = corpus;
  const records = labels.flatMap(({ entries }) => entries.map(({ record }) => record));
  // A hand-written record may name its target only as the link did.
  const resolver = records.some(({ expected_notes }) => expected_notes === undefined)
    ? new LinkResolver((await readVault(vault, {}, options)).notes, vault.files, vault.dialect, vault.layout)
    : undefined;
  const resolve = (written: string, source: string): string[] => {
    const resolution = resolver?.resolve({ syntax: "wiki", ...vault.dialect.splitWikilink(written) }, source);
    return resolution?.kind === "note" && resolution.path !== source ? [resolution.path] : [];
  };

  const all = records.map((record): LinkJudgment => {
    const source = corpus.find(record.source_note) as string;
    const expected =
      record.expected_notes?.map((written) => corpus.find(written) as string) ??
      record.expected_links.flatMap((written) => resolve(written, source));
    return {
      id: record.id,
      record,
      query: record.anchor,
      ...gradeDocuments(record, expected, corpus, source),
      spans: [],
      origin: { ...anchorSpan(record), note_path: source },
    };
  });
  const cases = all.filter(({ grades }) => grades.size > 0);
  if (cases.length === 0) throw new GigamindError(`${labels[0]?.file} has nothing to score: every link in it dangles.`);
  return { cases, dangling: all.length - cases.length };
}

function toRequest({ id, record, origin }: LinkJudgment, k: number, corpus: VaultCorpus): LinkRequest {
  const { note_path: source_note, start, end } = origin;
  const context = record.context ?? contextAround(textOf(corpus, source_note) ?? "", origin);
  return { id, source_note, anchor: record.anchor, anchor_range: { start, end }, context, k };
}
