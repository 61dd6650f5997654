import { join } from "node:path";
import { SymbolKind } from "vscode-languageserver-protocol";
import { nodeCommand, ROOT, readRecords } from "./cli.ts";
import { scratch } from "./scratch.ts";

/** `spec` starts a server that follows `script`, and `received` gives the messages that it got. */
export function scriptedServer(script) {
  const file = join(scratch({ "script.json": JSON.stringify(script) }), "script.json");
  const command = `${nodeCommand(join(ROOT, "tests/support/language-server.mjs"))} "${file}"`;
  return { command, spec: `lsp:${command}`, received: () => readRecords(`${file}.log`) };
}

const WIDTHS = {
  "utf-8": (text) => Buffer.byteLength(text),
  "utf-16": (text) => text.length,
  "utf-32": (text) => [...text].length,
};

/** Makes symbols of `source`. `text` is what a symbol's range covers, where `…` stands for anything. */
export function symbolsOf(source, encoding = "utf-16") {
  function positionAt(offset) {
    const lines = source.slice(0, offset).split("\n");
    return { line: lines.length - 1, character: WIDTHS[encoding](lines.at(-1)) };
  }
  function rangeOf(text) {
    const [head, tail = ""] = text.split("…");
    const start = source.indexOf(head);
    if (start < 0) throw new Error(`The source lacks ${head}`);
    return { start: positionAt(start), end: positionAt(source.indexOf(tail, start + head.length) + tail.length) };
  }
  const nested = (kind, name, text, children = [], detail = undefined) => {
    const range = rangeOf(text);
    return { name, kind: SymbolKind[kind], range, selectionRange: range, children, detail };
  };
  const flat = (kind, name, text, containerName = undefined) => ({
    name,
    kind: SymbolKind[kind],
    location: { uri: "file:///any", range: rangeOf(text) },
    containerName,
  });
  return { nested, flat };
}
