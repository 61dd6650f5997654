/** The best few of many, without sorting all. */
export class Leaders {
  /** Best first, up to `count`. */
  readonly ids: Int32Array;
  readonly scores: Float64Array;
  count = 0;
  /** A lower score has no chance, and neither has 0. */
  bar = Number.MIN_VALUE;
  private limit = 0;
  private readonly winsTie: (id: number, other: number) => boolean;

  constructor(room: number, winsTie: (id: number, other: number) => boolean) {
    this.ids = new Int32Array(room);
    this.scores = new Float64Array(room);
    this.winsTie = winsTie;
  }

  restart(limit: number): void {
    this.limit = limit;
    this.count = 0;
    this.bar = Number.MIN_VALUE;
  }

  offer(id: number, score: number): void {
    const { ids, scores, limit } = this;
    let place = this.count;
    for (; place > 0; place--) {
      const ahead = scores[place - 1] as number;
      if (ahead > score || (ahead === score && !this.winsTie(id, ids[place - 1] as number))) break;
      if (place === limit) continue;
      ids[place] = ids[place - 1] as number;
      scores[place] = ahead;
    }
    if (place === limit) return;
    ids[place] = id;
    scores[place] = score;
    if (this.count < limit) this.count++;
    if (this.count === limit) this.bar = scores[limit - 1] as number;
  }
}
