import { join } from "node:path";
import { importQueries } from "gigamind-eval";
import { readRecords } from "../support/cli.ts";
import { scratch } from "../support/scratch.ts";

export const NOTES = {
  "firing/Kiln.md": "---\ntitle: The big oven\n---\nA kiln is fired to cone six, and cools overnight.\n",
  "glaze/Céladon.md": "A green glaze that needs a little iron and a reducing fire.\n",
  "Salt, soda and ash.md": "Vapour glazes are thrown in through the ports.\n",
  "a/Setup.md": "How the wheel is set up.\n",
  "b/Setup.md": "How the scales are set up.\n",
};

/** Imports a file of this name and content. */
export async function imported(
  name,
  content,
  { notes = scratch(NOTES), out = join(scratch(), "q.jsonl"), ...options } = {},
) {
  const summary = await importQueries({
    file: join(scratch({ [name]: content }), name),
    notes: notes ?? undefined,
    out,
    ...options,
  });
  return { summary, records: readRecords(out), notes, out, dataset: out };
}
