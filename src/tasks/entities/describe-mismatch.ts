import { sliceWhole } from "../../text/fold.ts";
import type { Mismatch } from "./result-schema.ts";

const SHOWN_LENGTH = 160;
const LEAD_IN = 40;

export function isFailure({ kind }: Mismatch, isExact: boolean): boolean {
  return isExact || kind !== "extra";
}

/** What is wrong, a line for each field. */
export function describeMismatch({ kind, differences }: Mismatch): string[] {
  if (kind !== "different") return [kind === "missing" ? "missing" : "extra: not in the ground truth"];
  return differences.map(({ field, expected, actual }) => {
    const [wanted, got] = [JSON.stringify(expected), JSON.stringify(actual)];
    // Two long texts are shown from where they part.
    let same = 0;
    while (same < wanted.length && wanted[same] === got[same]) same++;
    const from = Math.max(wanted.length, got.length) > SHOWN_LENGTH ? Math.max(0, same - LEAD_IN) : 0;
    const show = (text: string): string =>
      `${from > 0 ? "…" : ""}${sliceWhole(text, from, from + SHOWN_LENGTH)}${text.length > from + SHOWN_LENGTH ? "…" : ""}`;
    return `${field}: expected ${show(wanted)}, got ${show(got)}`;
  });
}

/** Each line starts with the file and line, as a compiler's errors do. */
export function formatMismatch(file: string, mismatch: Mismatch): string[] {
  const place = mismatch.line === undefined ? file : `${file}:${mismatch.line}`;
  return describeMismatch(mismatch).map((line) => `${place}: ${mismatch.entity_type} ${mismatch.name}: ${line}`);
}
