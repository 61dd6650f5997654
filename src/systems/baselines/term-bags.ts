import { IntList } from "../../io/int-list.ts";
import { fold } from "../../text/fold.ts";
import { TermTable } from "../../text/term-table.ts";
import { rangeTokenizer, type Tokenizer } from "../../text/tokenizer.ts";
import { forEachTerm } from "../../text/words.ts";

/** For a corpus that has its own way to split text, or else for prose. */
export function tokenizerFor(splitTerms: ((text: string) => string[]) | undefined): Tokenizer {
  if (!splitTerms) return rangeTokenizer(fold, forEachTerm);
  return (text, visit) => {
    for (const term of splitTerms(text)) visit(term, 0, term.length);
  };
}

/** Texts that have been tokenized. A bag is a text's distinct terms with their counts, and is known by its number. */
export class TermBags {
  readonly table = new TermTable();
  /** A term and its count, for each term of each bag. Those of bag `b` lie from `starts[b]` up to `starts[b + 1]`. */
  readonly entries = new IntList();
  readonly starts = new IntList();
  private readonly tokenize: Tokenizer;
  /** Where each term's latest entry is, which tells whether the current bag has one already. */
  private readonly latestEntry = new IntList();
  private bagStart = 0;

  constructor(tokenize: Tokenizer) {
    this.tokenize = tokenize;
    this.starts.push(0);
  }

  add(text: string): number {
    this.bagStart = this.entries.length;
    if (text !== "") this.tokenize(text, this.count);
    this.starts.push(this.entries.length);
    return this.starts.length - 2;
  }

  split(text: string): string[] {
    const terms: string[] = [];
    this.tokenize(text, (holder, start, end) => terms.push(holder.slice(start, end)));
    return terms;
  }

  private readonly count = (holder: string, start: number, end: number): void => {
    const { entries, latestEntry } = this;
    const term = this.table.add(holder, start, end);
    if (term === latestEntry.length) latestEntry.push(-1);
    const latest = latestEntry.values[term] as number;
    if (latest >= this.bagStart) (entries.values[latest + 1] as number)++;
    else {
      latestEntry.values[term] = entries.length;
      entries.push(term);
      entries.push(1);
    }
  };
}
