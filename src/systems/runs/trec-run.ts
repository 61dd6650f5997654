import { memoize } from "../../io/collections.ts";
import { GigamindError } from "../../io/errors.ts";
import type { Lines } from "../../io/lines.ts";
import type { Problem } from "../../io/warnings.ts";
import { decodePercent } from "../../notes/names.ts";
import { countOf } from "../../text/counts.ts";
import { detach, excerpt } from "../../text/fold.ts";
import { createTrecOrder, ResultTable, type Row } from "./result-table.ts";
import type { Run } from "./run.ts";

const FIELD = String.raw`[^ \t]+`;
const GAP = String.raw`[ \t]+`;
/** Captures the query, the document, the rank, the score, the tag, and the start of a column after the tag. */
const ROW = new RegExp(
  String.raw`^[ \t]*(${FIELD})${GAP}${FIELD}${GAP}(${FIELD})${GAP}(${FIELD})${GAP}(${FIELD})${GAP}(${FIELD})[ \t]*([^ \t])?`,
);
const INFINITY = /^[+-]?inf(?:inity)?$/i;

type Ids = ReadonlySet<string>;

/** Whether a line is meant as a row for one of the dataset's queries, even though it starts like a comment or JSON. */
export function isRowFor(ids: Ids, line: string): boolean {
  const [, written] = ROW.exec(line) ?? [];
  return written !== undefined && ids.has(readQuery(ids, written));
}

/** Reads rows of `query Q0 document rank score tag`, and ranks them as trec_eval does. */
export function readTrecRun({ file, all }: Lines, ids: Ids): Run {
  const table = new ResultTable();
  const named = new Set<string>();
  // A query's rows mostly come together, so its id is worked out once for them all.
  let query = { written: "", id: "", isWanted: false };
  const mixing = new TagCheck();
  let lineNumber = 0;
  for (const line of all) {
    lineNumber++;
    const start = line.trimStart().charAt(0);
    if (start === "" || (start === "#" && !isRowFor(ids, line))) continue;
    const [, written, document = "", rankText, scoreText = "", tag = "", extra] = ROW.exec(line) ?? [];
    const [rank, score] = [Number(rankText), readScore(scoreText)];
    // A space in a path makes extra columns too, but it pushes the rest of the path into the rank's column.
    if (written === undefined || Number.isNaN(score) || (extra !== undefined && Number.isNaN(rank))) {
      throw badRow(`${file}:${lineNumber}`, line);
    }
    if (written !== query.written) {
      const id = detach(readQuery(ids, written));
      query = { written, id, isWanted: ids.has(id) };
      named.add(id);
    }
    if (!query.isWanted) continue;
    table.add(query.id, document, score, rank);
    if (rank === 1) mixing.add(query.id, tag);
  }

  const noteOf = memoize(decodePercent);
  const bestFirst = createTrecOrder();
  const order = new OrderCheck();
  return {
    ids: named,
    replyTo(id): unknown {
      const rows = table.rowsOf(id).sort(bestFirst);
      order.add(id, rows);
      return rows.map(({ document, score }) => ({ note: noteOf(document), score }));
    },
    findProblems: () => (mixing.problem ? [mixing.problem] : order.findProblems()),
  };
}

function badRow(place: string, line: string): GigamindError {
  const looksLikeRow = /^\s*[^\s[{]\S*\s.*\s[-+.]?\d/.test(line);
  const advice = looksLikeRow
    ? "Write a space in a path as %20, and the score as a number with a decimal point."
    : "A run holds only such rows, or only JSON, with no heading or other text above them.";
  return new GigamindError(`${place}: expected "query Q0 note rank score tag", got "${excerpt(line)}".\n${advice}`);
}

/** Our own runs percent-encode ids. Another tool's run has them as they are, even one such as `50%25`. */
function readQuery(ids: Ids, written: string): string {
  const decoded = decodePercent(written);
  return !ids.has(decoded) && ids.has(written) ? written : decoded;
}

function readScore(text: string): number {
  const score = Number(text);
  if (!Number.isNaN(score) || !INFINITY.test(text)) return score;
  return text.startsWith("-") ? -Infinity : Infinity;
}

/** A query that has two first ranks under different tags shows that two runs were joined. */
class TagCheck {
  problem: Problem | undefined;
  private readonly tags = new Map<string, string>();

  /** Takes the tag of a row of rank 1. */
  add(id: string, tag: string): void {
    const first = this.tags.get(id) ?? detach(tag);
    this.tags.set(id, first);
    if (first === tag) return;
    const message = `holds the runs "${excerpt(first)}" and "${excerpt(tag)}", which are scored as one; give each a file`;
    this.problem ??= { code: "several-runs", message };
  }
}

/** The rank column doesn't count, but it shows when the scores don't mean what they are taken to mean. */
class OrderCheck {
  /** Queries in which a better rank has a lower score. */
  private readonly contradicted: string[] = [];
  /** Queries in which ids, which break ties, overrule the ranks. */
  private readonly reordered: string[] = [];
  private doScoresDiffer = false;

  /** Takes a query's rows, highest score first. */
  add(id: string, rows: readonly Row[]): void {
    let [worstRank, worstRankOfHigherScores] = [-Infinity, -Infinity];
    let [isContradicted, isReordered] = [false, false];
    for (const [index, { score, rank }] of rows.entries()) {
      if (index > 0 && score !== rows[index - 1]?.score) {
        worstRankOfHigherScores = worstRank;
        this.doScoresDiffer = true;
      }
      isContradicted ||= rank < worstRankOfHigherScores;
      isReordered ||= rank < worstRank;
      if (rank > worstRank) worstRank = rank;
    }
    if (isContradicted) this.contradicted.push(id);
    if (isReordered) this.reordered.push(id);
  }

  findProblems(): Problem[] {
    // Most runs have a few ties. They only matter where there is nothing else.
    const [ids, cause] = this.doScoresDiffer
      ? [this.contradicted, "the highest score comes first, so negate distances"]
      : [this.reordered, "they are all equal, so give better results higher scores"];
    if (ids[0] === undefined) return [];
    const queries = `${countOf(ids.length, "query", "queries")}, such as "${excerpt(ids[0])}",`;
    return [{ code: "rank-order", message: `the scores order ${queries} against the rank column; ${cause}` }];
  }
}
