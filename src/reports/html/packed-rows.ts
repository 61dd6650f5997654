// A list's rows as the page holds them. Most of a row is keys, paths and labels that other rows have too, and a browser
// takes time for every byte. So each of those is written once, in a table, and a row has only its place there.

/** A place in `values`, a list, or an object: its shape's place in `shapes`, as `~place`, and then its members. */
type Packed = number | Packed[];

interface PackedRows {
  values: unknown[];
  shapes: string[][];
  rows: Packed[];
}

/** The JSON of as many rows as fit into about `maxLength` characters. */
export function packRows(rows: Iterable<object>, maxLength: number): { json: string; count: number } {
  const [values, shapes] = [new Map<unknown, number>(), new Map<unknown, number>()];
  let length = 0;

  function placeIn(table: Map<unknown, number>, value: unknown): number {
    const place = table.get(value);
    if (place !== undefined) return place;
    length += String(value).length;
    return table.set(value, table.size).size - 1;
  }

  function pack(value: unknown): Packed {
    if (Array.isArray(value)) return value.map(pack);
    if (typeof value !== "object" || value === null) return placeIn(values, value);
    const members = Object.entries(value).filter(([, member]) => member !== undefined);
    return [~placeIn(shapes, members.map(([key]) => key).join()), ...members.map(([, member]) => pack(member))];
  }

  const written: string[] = [];
  for (const row of rows) {
    const text = JSON.stringify(pack(row));
    written.push(text);
    length += text.length;
    if (length >= maxLength) break;
  }
  const keys = [...shapes.keys()].map((joined) => (joined as string).split(","));
  const json = `{"values":${JSON.stringify([...values.keys()])},"shapes":${JSON.stringify(keys)},"rows":[${written}]}`;
  return { json, count: written.length };
}

export function unpackRows<Row>(json: string): Row[] {
  const { values, shapes, rows }: PackedRows = JSON.parse(json);
  function unpack(packed: Packed): unknown {
    if (typeof packed === "number") return values[packed];
    const [first] = packed;
    if (typeof first !== "number" || first >= 0) return packed.map(unpack);
    const object: Record<string, unknown> = {};
    for (const [place, key] of (shapes[~first] as string[]).entries())
      object[key] = unpack(packed[place + 1] as Packed);
    return object;
  }
  return rows.map(unpack) as Row[];
}
