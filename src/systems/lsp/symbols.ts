// Either form of a reply to `textDocument/documentSymbol`, as one tree with offsets for positions.

import { SymbolKind } from "vscode-languageserver-protocol/node";
import * as z from "zod";
import { groupBy } from "../../io/collections.ts";
import { malformed } from "../reply.ts";
import type { LinedText, PositionEncoding } from "./positions.ts";

export type KindName = keyof typeof SymbolKind;

export interface SymbolNode {
  /** As the server shows it, perhaps with a receiver or parameters. */
  name: string;
  /** Left out for a kind that the protocol doesn't have. */
  kind?: KindName;
  detail: string;
  start: number;
  end: number;
  /** Where its name is. A flat list doesn't say. */
  selection?: number;
  /** What a flat list names as its container, if that is no symbol of the file. */
  container?: string;
  children: SymbolNode[];
}

const KIND_NAMES = new Map(Object.entries(SymbolKind).map(([name, kind]) => [kind as number, name as KindName]));

const positionSchema = z.object({ line: z.int().min(0), character: z.int().min(0) });
const rangeSchema = z.object({ start: positionSchema, end: positionSchema });
const symbolSchema = z.object({
  name: z.string(),
  kind: z.number(),
  detail: z.string().nullish(),
  range: rangeSchema.nullish(),
  selectionRange: rangeSchema.nullish(),
  children: z.array(z.unknown()).nullish(),
  location: z.object({ range: rangeSchema }).nullish(),
  containerName: z.string().nullish(),
});

/** Throws if the reply is no list of symbols. */
export function readSymbols(reply: unknown, source: LinedText, encoding: PositionEncoding): SymbolNode[] {
  if (reply === null) return [];
  if (!Array.isArray(reply)) throw malformed("a list of symbols", reply);
  let isFlat = false;
  function readSymbol(raw: unknown): SymbolNode {
    const symbol = symbolSchema.safeParse(raw).data;
    const range = symbol?.range ?? symbol?.location?.range;
    if (!symbol || !range) throw malformed("a symbol with a name, a kind and a range", raw);
    isFlat ||= !symbol.range;
    return {
      name: symbol.name,
      kind: KIND_NAMES.get(symbol.kind),
      detail: symbol.detail ?? "",
      start: source.offsetOf(range.start, encoding),
      end: source.offsetOf(range.end, encoding),
      selection: symbol.selectionRange ? source.offsetOf(symbol.selectionRange.start, encoding) : undefined,
      container: symbol.containerName || undefined,
      children: symbol.children?.map(readSymbol) ?? [],
    };
  }
  const symbols = reply.map(readSymbol);
  return isFlat ? nest(symbols) : symbols;
}

/**
 * A flat list promises no nesting. Some servers give whole ranges and no containers, and others the reverse. So a symbol
 * goes into the smallest range around it, unless it names a container that starts later than that range does.
 */
function nest(symbols: readonly SymbolNode[]): SymbolNode[] {
  const sorted = symbols.toSorted((a, b) => a.start - b.start || b.end - a.end);
  const latestByName = new Map<string, SymbolNode>();
  const open: SymbolNode[] = [];
  const parents = new Map<SymbolNode, SymbolNode | undefined>();
  for (const symbol of sorted) {
    while (open.length > 0 && !encloses(open.at(-1) as SymbolNode, symbol)) open.pop();
    const names = [symbol.container, symbol.container?.split(/\.|::/).at(-1)];
    const named =
      open.findLast(({ name }) => names.includes(name)) ??
      names.map((name) => latestByName.get(name ?? "")).find(Boolean);
    const around = open.at(-1);
    const parent = named && (!around || named.start > around.start) ? named : around;
    parents.set(symbol, parent);
    if (parent) symbol.container = undefined;
    open.push(symbol);
    // A constructor is named like its class, but the members after it are not its locals.
    if (parent?.name !== symbol.name) latestByName.set(symbol.name, symbol);
  }
  const childrenOf = groupBy(sorted, (symbol) => parents.get(symbol));
  for (const symbol of sorted) symbol.children = childrenOf.get(symbol) ?? [];
  return childrenOf.get(undefined) ?? [];
}

/** The names of `int a, b;` may have one range, or ranges with one start, and neither holds the other. */
function encloses(outer: SymbolNode, inner: SymbolNode): boolean {
  return outer.start < inner.start && inner.end <= outer.end;
}
