import { isAscii } from "node:buffer";
import type { DecodedSource } from "../language.ts";

/** How far into a file its coding line is looked for. */
const HEAD_BYTES = 2048;
/** On the first line, or on the second after a comment or blank one. A byte order mark keeps it from matching. */
const CODING_LINE = /^(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)/;

/** Python's names, without `-` and `_`, and what the Encoding Standard calls them. */
const LABELS: readonly (readonly [RegExp, string])[] = [
  [/^(?:utf8.*|u8|utf|cp65001)$/, "utf-8"],
  [/^(?:(?:iso)?latin1?(?:unix|dos|mac)?|l1|8859|cp819|iso8859)$/, "iso-8859-1"],
  [/^iso8859(\d+)(?:unix|dos|mac)?$/, "iso-8859-$1"],
  [/^(?:latin|l)([234])$/, "iso-8859-$1"],
  [/^(?:latin|l)5$/, "iso-8859-9"],
  [/^(?:latin|l)9$/, "iso-8859-15"],
  [/^(?:cp|windows)(125\d|874)$/, "windows-$1"],
  [/^(?:cp|ibm)866$/, "ibm866"],
  [/^koi8([ru])$/, "koi8-$1"],
  [/^mac(?:roman|intosh)$/, "macintosh"],
  [/^maccyrillic$/, "x-mac-cyrillic"],
  [/^(?:shiftjis|sjis|cp932|ms932|mskanji)$/, "shift_jis"],
  [/^(?:eucjp|ujis)$/, "euc-jp"],
  [/^iso2022jp$/, "iso-2022-jp"],
  [/^(?:gbk|gb2312|cp936|euccn)$/, "gbk"],
  [/^gb18030$/, "gb18030"],
  [/^(?:big5|cp950)$/, "big5"],
  [/^(?:euckr|cp949|uhc)$/, "euc-kr"],
];

/** Decodes a file whose `coding:` line names an encoding other than UTF-8. */
export function decodeByCodingLine(bytes: Buffer): DecodedSource | undefined {
  const declared = CODING_LINE.exec(bytes.toString("latin1", 0, HEAD_BYTES))?.[1];
  if (declared === undefined) return undefined;
  const label = labelOf(declared);
  // ASCII reads the same in any encoding, even an unknown one. Only ISO 2022 writes other characters with its bytes.
  const isPlainAscii = label !== "iso-2022-jp" && isAscii(bytes);
  if (label === "utf-8" || isPlainAscii) return undefined;
  const text = label && decodeAs(label, bytes);
  if (text) return { text };
  const message = `can't be read as "${declared}", which its coding line names. Save it as UTF-8.`;
  return { problem: { code: "bad-encoding", message } };
}

function labelOf(pythonName: string): string | undefined {
  const name = pythonName.toLowerCase().replace(/[-_]/g, "");
  for (const [pattern, label] of LABELS) {
    if (pattern.test(name)) return name.replace(pattern, label);
  }
  return undefined;
}

/** `undefined` if the bytes don't fit the encoding, or this Node lacks it. */
function decodeAs(label: string, bytes: Buffer): string | undefined {
  if (label === "iso-8859-1") return bytes.toString("latin1");
  try {
    const decoder = new TextDecoder(label, { fatal: true });
    // Unless it streams, Node 20 reads windows-1252 as Latin-1.
    const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
    return label.startsWith("iso-8859") ? withControlCharacters(text, bytes) : text;
  } catch {
    return undefined;
  }
}

/** The Encoding Standard reads some ISO 8859 parts as Windows code pages, which put letters at 0x80 to 0x9F. */
function withControlCharacters(text: string, bytes: Buffer): string {
  // Each byte is one character in these encodings, so an offset into the text is also one into the bytes.
  return text.replace(/\P{ASCII}/gu, (character: string, offset: number) => {
    const byte = bytes[offset] as number;
    return byte < 0xa0 ? String.fromCharCode(byte) : character;
  });
}
