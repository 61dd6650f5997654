import { memoize } from "../../io/collections.ts";
import { detach } from "../../text/fold.ts";

const PAGE_BITS = 16;
const PAGE_ROWS = 1 << PAGE_BITS;
const NO_ROW = -1;

/** One result of one query. A score or rank that the run doesn't give is `NaN`. */
export interface Row {
  document: string;
  score: number;
  rank: number;
}

type Scored = Pick<Row, "document" | "score">;

/** As trec_eval ranks: by score, then by id in descending UTF-8 bytes. Two infinite scores differ by NaN, and so tie. */
export function createTrecOrder(): (a: Scored, b: Scored) => number {
  const bytesOf = memoize((document: string) => Buffer.from(document));
  return (a, b) => b.score - a.score || Buffer.compare(bytesOf(b.document), bytesOf(a.document));
}

interface Page {
  documents: Uint32Array;
  scores: Float64Array;
  ranks: Float32Array;
  /** The row before this one of the same query, which need not be the row before it in the file. */
  earlierRows: Int32Array;
}

/** Holds a run's results in 20 bytes each, where an object apiece would take several times the file's size. */
export class ResultTable {
  private readonly pages: Page[] = [];
  private readonly documents: string[] = [];
  private readonly documentNumbers = new Map<string, number>();
  private readonly lastRows = new Map<string, number>();
  private rowCount = 0;

  add(query: string, document: string, score: number, rank: number): void {
    const row = this.rowCount++;
    const place = row % PAGE_ROWS;
    if (place === 0) this.pages.push(createPage());
    const page = this.pages[row >> PAGE_BITS] as Page;
    page.documents[place] = this.numberOf(document);
    page.scores[place] = score;
    page.ranks[place] = rank;
    page.earlierRows[place] = this.lastRows.get(query) ?? NO_ROW;
    this.lastRows.set(query, row);
  }

  /** In the order in which they were added. */
  rowsOf(query: string): Row[] {
    const rows: Row[] = [];
    for (let row = this.lastRows.get(query) ?? NO_ROW; row !== NO_ROW; ) {
      const { documents, scores, ranks, earlierRows } = this.pages[row >> PAGE_BITS] as Page;
      const place = row % PAGE_ROWS;
      const document = this.documents[documents[place] as number] as string;
      rows.push({ document, score: scores[place] as number, rank: ranks[place] as number });
      row = earlierRows[place] as number;
    }
    return rows.reverse();
  }

  private numberOf(document: string): number {
    const known = this.documentNumbers.get(document);
    if (known !== undefined) return known;
    const kept = detach(document);
    this.documentNumbers.set(kept, this.documents.length);
    return this.documents.push(kept) - 1;
  }
}

function createPage(): Page {
  return {
    documents: new Uint32Array(PAGE_ROWS),
    scores: new Float64Array(PAGE_ROWS),
    ranks: new Float32Array(PAGE_ROWS),
    earlierRows: new Int32Array(PAGE_ROWS),
  };
}
