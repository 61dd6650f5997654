/** A list of whole numbers that doubles its room as it grows. */
class IntList {
  values = new Int32Array(1024);
  length = 0;

  push(value: number): void {
    if (this.length === this.values.length) {
      const larger = new Int32Array(2 * this.length);
      larger.set(this.values);
      this.values = larger;
    }
    this.values[this.length++] = value;
  }
}

/**
 * Which documents hold each term in one field, and how often. Terms and documents are numbers from 0.
 * The postings of term `t` are at `starts[t]` up to `starts[t + 1]`, in the order of the documents.
 */
export interface FieldIndex {
  starts: Int32Array;
  documents: Int32Array;
  counts: Int32Array;
  /** The number of distinct terms in each document's field. */
  lengths: Int32Array;
  meanLength: number;
}

/** Takes postings document by document, and then sorts them by term. */
export class FieldIndexBuilder {
  private readonly terms = new IntList();
  private readonly counts = new IntList();
  private readonly lengths = new IntList();
  /** Where each term's latest posting is, which tells whether the current document has one already. */
  private readonly latestPosting = new IntList();
  private meanLength = 0;

  addDocument(terms: readonly number[]): void {
    const { latestPosting, counts } = this;
    const first = this.terms.length;
    for (const term of terms) {
      while (latestPosting.length <= term) latestPosting.push(-1);
      const posting = latestPosting.values[term] as number;
      if (posting >= first) (counts.values[posting] as number)++;
      else {
        latestPosting.values[term] = this.terms.length;
        this.terms.push(term);
        counts.push(1);
      }
    }
    const length = this.terms.length - first;
    this.meanLength = (this.meanLength * this.lengths.length + length) / (this.lengths.length + 1);
    this.lengths.push(length);
  }

  /** A counting sort: count each term's postings, and then put each in the next free place of its term. */
  finish(termCount: number): FieldIndex {
    const terms = this.terms.values.subarray(0, this.terms.length);
    const lengths = this.lengths.values.slice(0, this.lengths.length);
    const starts = new Int32Array(termCount + 1);
    for (const term of terms) (starts[term + 1] as number)++;
    for (let term = 0; term < termCount; term++) (starts[term + 1] as number) += starts[term] as number;

    const nextFree = starts.slice();
    const [documents, counts] = [new Int32Array(terms.length), new Int32Array(terms.length)];
    let posting = 0;
    for (const [document, length] of lengths.entries()) {
      for (const end = posting + length; posting < end; posting++) {
        const place = (nextFree[terms[posting] as number] as number)++;
        documents[place] = document;
        counts[place] = this.counts.values[posting] as number;
      }
    }
    return { starts, documents, counts, lengths, meanLength: this.meanLength };
  }
}
