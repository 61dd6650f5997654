import { groupBy, only } from "../../io/collections.ts";
import { wideHash } from "../../io/hash.ts";
import type { Candidate } from "../../kinds/kind.ts";
import { topicKey } from "../../text/templates.ts";

/**
 * Rivals are candidates that ask for the same thing, even after qualifying. A query with two answers is a wrong label,
 * so all rivals are dropped, except that a primary one stays if it is the only such among them.
 */
export class Rivalry {
  /** By a candidate's number. Texts are kept as hashes, and a collision could only drop a query. */
  private readonly subjects: number[] = [];
  private readonly wordings: number[] = [];
  private readonly primaries = new Set<number>();
  private hasBareText = false;

  /** The number of the next candidate. */
  get count(): number {
    return this.subjects.length;
  }

  add({ kind, key, subject, isQualified, query }: Candidate): void {
    if (kind.isPrimary) this.primaries.add(this.count);
    this.subjects.push(wideHash(isQualified ? topicKey(subject) : key));
    this.wordings.push(wideHash(topicKey(query)));
    // `what is raku?` as an alias has a subject of its own, and is still the title query of "Raku".
    // So is a title or heading that is asked as it stands.
    this.hasBareText ||= kind.isBareText || query === subject;
  }

  /** By their numbers. */
  findRivals(): Set<number> {
    const rivals = new Set<number>();
    for (const clash of [...findClashes(this.subjects), ...(this.hasBareText ? findClashes(this.wordings) : [])]) {
      const winner = only(clash.filter((number) => this.primaries.has(number)));
      for (const number of clash) if (number !== winner) rivals.add(number);
    }
    return rivals;
  }
}

/** The places of each hash that comes more than once. Nearly all come once, and sorting finds the others in little memory. */
function findClashes(hashes: readonly number[]): Iterable<number[]> {
  const repeated = new Set(new Float64Array(hashes).sort().filter((hash, at, sorted) => hash === sorted[at + 1]));
  const places: number[] = [];
  for (let place = 0; place < hashes.length; place++) if (repeated.has(hashes[place] as number)) places.push(place);
  return groupBy(places, (place) => hashes[place]).values();
}
