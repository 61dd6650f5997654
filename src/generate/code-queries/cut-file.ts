import { decodeSource } from "../../code/decode-source.ts";
import { applyCuts, type Cut } from "../../code/documentation.ts";
import { decodeText, encodeText } from "../../io/encoding.ts";
import { countBelow } from "../../io/sorted.ts";
import type { SourceFile } from "./read-sources.ts";

/** Spaces, quotes, line breaks and the like. In nearly every encoding, such a byte is never part of another character. */
const LANDMARK = /[\t\n\r -/]/g;

/** A source file without some of its text, in the encoding that it had; `undefined` if that can't be written. */
export function cutFile(
  bytes: Buffer,
  { path, language }: SourceFile,
  cuts: readonly Cut[],
): { bytes: Buffer; text: string } | undefined {
  const original = decodeSource(bytes, language, path);
  if ("problem" in original) return undefined;
  const text = applyCuts(original.text, cuts);
  const unicode = decodeText(bytes);
  const cut = unicode?.text === original.text ? encodeText({ ...unicode, text }) : cutBytes(bytes, original.text, cuts);
  const readBack = decodeSource(cut, language, path);
  return "text" in readBack && readBack.text === text ? { bytes: cut, text } : undefined;
}

/** Node reads the encodings that a Python `coding:` line may name, but can't write them. So the bytes themselves are cut. */
function cutBytes(bytes: Buffer, text: string, cuts: readonly Cut[]): Buffer {
  const raw = bytes.toString("latin1");
  const landmarksOf = (content: string): number[] => Array.from(content.matchAll(LANDMARK), ({ index }) => index);
  const [inText, inBytes] = [landmarksOf(text), landmarksOf(raw)];
  // Only ASCII stands between a cut's end and the landmark before it, and the same goes for its start.
  const byteOffset = (offset: number): number => {
    const landmark = countBelow(inText, offset) - 1;
    return offset + (inBytes[landmark] ?? 0) - (inText[landmark] ?? 0);
  };
  const byteCuts = cuts.map(({ start, end, filler }) => ({ start: byteOffset(start), end: byteOffset(end), filler }));
  return Buffer.from(applyCuts(raw, byteCuts), "latin1");
}
