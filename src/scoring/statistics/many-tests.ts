export interface Test {
  p: number;
  /** The lowest p that the test could have given, however its differences had fallen. */
  lowestP: number;
}

/**
 * Among many tests, one would look significant by chance. This gives the factor by which each p is corrected for that,
 * by Holm's method. As in Tarone's, a test that could never have given so low a p is no rival, and doesn't count: a
 * hundred slices in which nothing moved don't hide the one that fell.
 */
export function correctionsFor(tests: readonly Test[]): number[] {
  const floors = Float64Array.from(tests, ({ lowestP }) => lowestP).sort();
  const factors: number[] = [];
  let rivals = 0;
  let highest = 0;
  for (const [rank, [index, { p }]] of [...tests.entries()].sort(([, a], [, b]) => a.p - b.p).entries()) {
    while ((floors[rivals] ?? Infinity) <= p) rivals++;
    highest = Math.max(highest, p * Math.max(1, rivals - rank));
    factors[index] = highest / p;
  }
  return factors;
}
