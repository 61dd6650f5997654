import { memoize } from "../../io/collections.ts";
import type { ScoredPostings, Term } from "./inverted-index.ts";
import { Leaders } from "./leaders.ts";
import type { Scoreboard } from "./scoreboard.ts";

/** A block is 32 documents in a row. */
const BLOCK_BITS = 5;
/** So many of the most promising blocks are scored first, to raise the bar for the others. */
const FIRST_BLOCKS = 16;

/** The blocks that hold a term, ascending, with its best score in each, and where in the index each starts and ends. */
interface TermBlocks {
  blocks: Int32Array;
  bests: Float64Array;
  edges: Int32Array;
}

/**
 * Scores documents a block at a time. It passes over a block where even a document with each term's best score there
 * would not be among the best, so it ranks as if it had scored them all.
 */
export class BlockSearch {
  readonly blockCount: number;
  private readonly blocksOf: (term: Term) => TermBlocks;
  /** By block: the most that one of its documents could score, and how many of the query's terms it holds. */
  private readonly ceilings: Float64Array;
  private readonly termCounts: Int32Array;
  /** A row for each term of the query: by block, its place in the term's `blocks`. Other places are left as they were. */
  private readonly rows: Int32Array[] = [];
  private readonly first = new Leaders(FIRST_BLOCKS, () => false);

  constructor(index: ScoredPostings) {
    this.blockCount = (index.documentCount >> BLOCK_BITS) + 1;
    this.blocksOf = memoize((term: Term) => divideIntoBlocks(term, index));
    this.ceilings = new Float64Array(this.blockCount);
    this.termCounts = new Int32Array(this.blockCount);
  }

  run(terms: readonly Term[], board: Scoreboard): void {
    const { ceilings, first } = this;
    const divided = terms.map(this.blocksOf);
    this.findCeilings(divided);
    for (let place = 0; place < first.count && (first.scores[place] as number) >= board.bar; place++)
      this.score(first.ids[place] as number, divided, board);
    let { bar } = board;
    if (first.bar < bar) return;
    for (let block = 0; block < ceilings.length; block++) {
      if ((ceilings[block] as number) < bar) continue;
      this.score(block, divided, board);
      bar = board.bar;
    }
  }

  /** A ceiling is added up in the order that a score is, so rounding can't put it below one. */
  private findCeilings(terms: readonly TermBlocks[]): void {
    const { ceilings, termCounts, rows, first } = this;
    ceilings.fill(0);
    termCounts.fill(0);
    while (rows.length < terms.length) rows.push(new Int32Array(this.blockCount));
    for (const [order, { blocks, bests }] of terms.entries()) {
      const row = rows[order] as Int32Array;
      for (let at = 0; at < blocks.length; at++) {
        const block = blocks[at] as number;
        (ceilings[block] as number) += bests[at] as number;
        (termCounts[block] as number)++;
        row[block] = at;
      }
    }
    first.restart(FIRST_BLOCKS);
    for (let block = 0; block < ceilings.length; block++) {
      const ceiling = (ceilings[block] as number) * (termCounts[block] as number);
      ceilings[block] = ceiling;
      if (ceiling > first.bar) first.offer(block, ceiling);
    }
  }

  private score(block: number, terms: readonly TermBlocks[], board: Scoreboard): void {
    for (let order = 0; order < terms.length; order++) {
      const { blocks, edges } = terms[order] as TermBlocks;
      const at = (this.rows[order] as Int32Array)[block] as number;
      if (at < blocks.length && blocks[at] === block) board.add(edges[at] as number, edges[at + 1] as number);
    }
    board.settle();
    this.ceilings[block] = 0;
  }
}

function divideIntoBlocks({ start, end }: Term, { documents, scores }: ScoredPostings): TermBlocks {
  const [blocks, bests, edges]: [number[], number[], number[]] = [[], [], []];
  for (let place = start; place < end; ) {
    const block = (documents[place] as number) >> BLOCK_BITS;
    edges.push(place);
    let best = 0;
    for (; place < end && (documents[place] as number) >> BLOCK_BITS === block; place++)
      best = Math.max(best, scores[place] as number);
    blocks.push(block);
    bests.push(best);
  }
  edges.push(end);
  return { blocks: new Int32Array(blocks), bests: new Float64Array(bests), edges: new Int32Array(edges) };
}
