import { groupBy, only } from "../../io/collections.ts";
import { fnv } from "../../io/hash.ts";
import type { Candidate } from "../../kinds/kind.ts";
import { topicKey } from "../../text/templates.ts";

/**
 * Rivals are candidates that ask for the same thing, even after qualifying. A query with two answers is a wrong label,
 * so all rivals are dropped, except that a primary one stays if it is the only such among them.
 */
export function findRivals(candidates: readonly Candidate[]): Set<Candidate> {
  const clashes = findClashes(candidates, subjectKey);
  // `what is raku?` as an alias has a subject of its own, and is still the title query of "Raku".
  // So is a title or heading that is asked as it stands.
  const hasBareText = candidates.some(({ kind, query, subject }) => kind.isBareText || query === subject);
  const sameWording = hasBareText ? findClashes(candidates, ({ query }) => topicKey(query)) : [];

  const rivals = new Set<Candidate>();
  for (const clash of [...clashes, ...sameWording]) {
    const winner = only(clash.filter(({ kind }) => kind.isPrimary));
    for (const candidate of clash) if (candidate !== winner) rivals.add(candidate);
  }
  return rivals;
}

function subjectKey(candidate: Candidate): string {
  return candidate.isQualified ? topicKey(candidate.subject) : candidate.key;
}

/** The groups of two or more that share a key. Nearly all keys are unique, so they are sifted by their hashes first. */
function findClashes(candidates: readonly Candidate[], keyOf: (candidate: Candidate) => string): Candidate[][] {
  const hashes = new Int32Array(candidates.length);
  candidates.forEach((candidate, index) => {
    hashes[index] = fnv(keyOf(candidate));
  });
  const repeated = new Set(hashes.toSorted().filter((hash, index, sorted) => index > 0 && hash === sorted[index - 1]));
  const suspects = candidates.filter((_, index) => repeated.has(hashes[index] as number));
  return [...groupBy(suspects, keyOf).values()].filter((group) => group.length > 1);
}
