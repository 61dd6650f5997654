import { closeSync, openSync, readSync } from "node:fs";
import { decodeText } from "./encoding.ts";
import { errorCode } from "./errors.ts";
import { noteInput } from "./inputs.ts";
import { formatMegabytes, MAX_TEXT_LENGTH } from "./limits.ts";
import { cannotRead, NOT_TEXT } from "./read.ts";

const CHUNK_BYTES = 1 << 16;

const LINE_END = /\r\n?|\n/;

/** A text file that is being read as a stream. */
export interface Lines {
  file: string;
  /** The first line that isn't blank, trimmed, by which a reader tells the format. Empty if there is none. */
  first: string;
  /** Every line, without its end. They can be gone through once, since the file may be a pipe. */
  all: Iterable<string>;
}

/** Reads a file of any size that the run can't do without. `onBytes` is shown each chunk before it is decoded. */
export function openLines(what: string, file: string, onBytes?: (bytes: Buffer) => void): Lines {
  noteInput(what, file);
  const rest = readLines(what, file, onBytes);
  let blankLines = 0;
  let next = rest.next();
  for (; !next.done && next.value.trim() === ""; next = rest.next()) blankLines++;
  const first: string = next.value ?? "";
  function* all(): Generator<string> {
    try {
      for (let count = 0; count < blankLines; count++) yield "";
      yield first;
      yield* rest;
    } finally {
      rest.return(undefined);
    }
  }
  return { file, first: first.trim(), all: all() };
}

function* readLines(what: string, file: string, onBytes?: (bytes: Buffer) => void): Generator<string> {
  let unfinished = "";
  let endedInReturn = false;
  try {
    for (const chunk of decodeChunks(readChunks(file, onBytes))) {
      // A chunk may end between the two halves of a CRLF.
      const text: string = endedInReturn && chunk.startsWith("\n") ? chunk.slice(1) : chunk;
      endedInReturn = text.endsWith("\r");
      const lines = text.split(text.includes("\r") ? LINE_END : "\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() as string;
      if (unfinished.length > MAX_TEXT_LENGTH)
        throw new Error(`a line is over the limit of ${formatMegabytes(MAX_TEXT_LENGTH)}`);
      yield* lines;
    }
  } catch (error) {
    throw cannotRead(what, file, errorCode(error) === "ERR_ENCODING_INVALID_ENCODED_DATA" ? NOT_TEXT : error);
  }
  yield unfinished;
}

/** Takes the same encodings as `decodeText`, and drops the byte order mark. */
function* decodeChunks(chunks: Iterable<Buffer>): Generator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for (const bytes of chunks) {
    const isFirst = decoder === undefined;
    decoder ??= new TextDecoder(decodeText(bytes.subarray(0, 2))?.encoding, { fatal: true });
    const text = decoder.decode(bytes, { stream: true });
    if (isFirst && !decodeText(Buffer.from(text))) throw new Error(NOT_TEXT);
    yield text;
  }
  // Throws if the file ends inside a character.
  decoder?.decode();
}

function* readChunks(file: string, onBytes?: (bytes: Buffer) => void): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const descriptor = openSync(file, "r");
  try {
    for (let count = readSync(descriptor, buffer); count > 0; count = readSync(descriptor, buffer)) {
      onBytes?.(buffer.subarray(0, count));
      yield buffer.subarray(0, count);
    }
  } finally {
    closeSync(descriptor);
  }
}
