/** The best few of many, without sorting all. Of two with the same score, the one with the lower key is ahead. */
export class Leaders {
  /** Best first, up to `count`. */
  readonly keys: Float64Array;
  readonly scores: Float64Array;
  count = 0;
  /** A lower score has no chance, and neither has 0. */
  bar = Number.MIN_VALUE;
  private limit = 0;

  constructor(room: number) {
    this.keys = new Float64Array(room);
    this.scores = new Float64Array(room);
  }

  restart(limit: number): void {
    this.limit = limit;
    this.count = 0;
    this.bar = Number.MIN_VALUE;
  }

  offer(key: number, score: number): void {
    const { keys, scores, limit } = this;
    if (this.count === limit && !this.isAhead(key, score, limit - 1)) return;
    let place = this.count < limit ? this.count++ : limit - 1;
    for (; place > 0 && this.isAhead(key, score, place - 1); place--) {
      keys[place] = keys[place - 1] as number;
      scores[place] = scores[place - 1] as number;
    }
    keys[place] = key;
    scores[place] = score;
    if (this.count === limit) this.bar = scores[limit - 1] as number;
  }

  private isAhead(key: number, score: number, place: number): boolean {
    const other = this.scores[place] as number;
    return score > other || (score === other && key < (this.keys[place] as number));
  }
}
