import { isAscii, isUtf8, transcode } from "node:buffer";

const MAX_STRAY_NULS = 3;

export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

export interface DecodedText {
  /** Starts with U+FEFF if the file has a byte order mark. */
  text: string;
  encoding: Encoding;
}

/** Decodes UTF-8, or UTF-16 with a byte order mark. Anything else, binary data included, gives `undefined`. */
export function decodeText(bytes: Buffer): DecodedText | undefined {
  const encoding = detectEncoding(bytes);
  if (encoding !== "utf-8" && bytes.length % 2 !== 0) return undefined;
  if (encoding === "utf-8" && !isUtf8(bytes)) return undefined;
  const text = toText(bytes, encoding);
  return bytes.includes(0) && looksBinary(text) ? undefined : { text, encoding };
}

/** The inverse of `decodeText`, byte for byte. */
export function encodeText({ text, encoding }: DecodedText): Buffer {
  const bytes = Buffer.from(text, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

export function stripByteOrderMark(text: string): string {
  return text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
}

function toText(bytes: Buffer, encoding: Encoding): string {
  if (encoding === "utf-16le") return bytes.toString("utf16le");
  if (encoding === "utf-16be") return Buffer.from(bytes).swap16().toString("utf16le");
  // Before Node 24, decoding UTF-8 directly is the slower way.
  return isAscii(bytes) ? bytes.toString("latin1") : transcode(bytes, "utf8", "utf16le").toString("utf16le");
}

function detectEncoding(bytes: Buffer): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  return "utf-8";
}

/** Unmarked UTF-16, UTF-32 and much binary data are valid UTF-8, but full of NULs. */
function looksBinary(text: string): boolean {
  const sample = text.slice(0, 4096);
  return hasManyNuls(sample) && sample.split("\0").length - 1 > sample.length / 10;
}

/** A few stray NULs are text however short it is. A text with more may look binary once some of it is cut out. */
export function hasManyNuls(text: string): boolean {
  return text.includes("\0") && text.split("\0", MAX_STRAY_NULS + 2).length - 1 > MAX_STRAY_NULS;
}
