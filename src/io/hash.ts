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
