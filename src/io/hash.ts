import { hash } from "node:crypto";

export function sha1(data: string): string {
  return hash("sha1", data);
}

export function sha256(data: string | Buffer): string {
  return hash("sha256", data);
}

export const FNV_SEED = 0x811c9dc5 | 0;

/** One step of 32-bit FNV-1a, for hashing text in place where a collision does no harm. */
export function fnvStep(state: number, code: number): number {
  return Math.imul(state ^ code, 0x01000193);
}

export function fnv(text: string, start = 0, end = text.length): number {
  let state = FNV_SEED;
  for (let i = start; i < end; i++) state = fnvStep(state, text.charCodeAt(i));
  return state;
}

/** 53 bits, so that among a million texts two collide about once in 20,000 such sets. */
export function wideHash(text: string): number {
  let [low, high] = [FNV_SEED, FNV_SEED];
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    low = fnvStep(low, code);
    high = Math.imul(high ^ (high >>> 15) ^ code, 0x5bd1e995);
  }
  return (low >>> 0) + (high >>> 11) * 2 ** 32;
}
