import { sha1 } from "./hash.ts";

/** A repeatable stream of unsigned 32-bit numbers (sfc32), the same on every machine. */
export function seededRandom(seed: string): () => number {
  const digest = sha1(seed);
  const word = (index: number): number => Number.parseInt(digest.slice(index * 8, index * 8 + 8), 16) | 0;
  const state = Int32Array.of(word(0), word(1), word(2), word(3));
  return () => {
    const b = state[1] as number;
    const c = state[2] as number;
    const counter = state[3] as number;
    const value = ((state[0] as number) + b + counter) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + value;
    state[3] = counter + 1;
    return value >>> 0;
  };
}

/** Turns one of those numbers into an index below `length`. */
export function toIndex(random: number, length: number): number {
  return Math.floor((random / 2 ** 32) * length);
}

/** Picks by an id's last digits. Its first ones chose the sample, so they are all low. */
export function pickById<T>(id: string, choices: readonly T[]): T {
  return choices[Number.parseInt(id.slice(-7), 16) % choices.length] as T;
}
