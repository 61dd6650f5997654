import { seededRandom } from "../../src/io/random.ts";

export interface Draws {
  /** Between 0 and 1. */
  uniform(): number;
  normal(): number;
  /** So many of the values, none twice. */
  some<T>(values: readonly T[], count: number): T[];
}

export function seededDraws(seed: string): Draws {
  const random = seededRandom(seed);
  const uniform = (): number => (random() + 0.5) / 2 ** 32;
  return {
    uniform,
    normal: () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()),
    some: (values, count) =>
      values
        .map((value) => ({ value, key: uniform() }))
        .sort((a, b) => a.key - b.key)
        .slice(0, count)
        .map(({ value }) => value),
  };
}
