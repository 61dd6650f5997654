import { formatCount } from "../../text/counts.ts";
import type { Answer, Display, Distribution, ItemRow, Row } from "../display.ts";
import type { Movement } from "../results.ts";
import { describeMismatch, formatMismatch, isFailure } from "./describe-mismatch.ts";
import { type EntityFields, type EntityItem, type Mismatch, typeSlice } from "./result-schema.ts";

const SHOWN_MISMATCHES = 30;
const SHOWN_OF_FILE = 5;

export const entityDisplay: Display<EntityFields> = {
  title: "Code entities",
  nouns: { item: "file", items: "files", group: "file", groups: "files", units: "entities" },
  headlineMetrics: ["f1", "precision", "recall", "exact_match"],
  describeRun: ({ lenient, unsupported_fields: fields }) => [
    ...(lenient ? ["lenient, so a type also counts under its other names"] : []),
    ...(fields.length > 0 ? [`unsupported: ${fields.join(", ")}`] : []),
  ],
  distribution({ items, mismatches: { different, extra, missing } }): Distribution {
    const exact = items.flatMap(({ by_type }) => Object.values(by_type)).reduce((sum, counts) => sum + counts.exact, 0);
    return { title: "Entities", bins: Object.entries({ exact, different, extra, missing }) };
  },
  rows: { columns: ["Entity", "Source", "Difference"], subject: "File" },
  toRow,
  toAnswer,
  missMeaning: "missing, different or extra",
  listMisses: ({ items }) => items.flatMap((item) => item.mismatches.map((mismatch) => toMiss(item, mismatch))),
  toTestCase: ({ id, mismatches }, { exact }) => ({
    name: id,
    failures: mismatches
      .filter((mismatch) => isFailure(mismatch, exact))
      .flatMap((mismatch) => formatMismatch(id, mismatch)),
  }),
  // Extra entities come last in that list, so if any other is wrong, one is in it.
  hasFailures: ({ first_mismatches, exact }) => first_mismatches.some((mismatch) => isFailure(mismatch, exact)),
  describeFaults,
};

/** The first mismatches, a line for each field, and then their counts. */
function describeFaults({ mismatches, first_mismatches }: EntityFields): string[] {
  if (first_mismatches.length === 0) return [];
  const { missing, different, extra } = mismatches;
  const shown = first_mismatches.slice(0, SHOWN_MISMATCHES);
  const rest =
    shown.length < missing + different + extra ? ` These are the first ${shown.length}; --out saves them all.` : "";
  const counts = `${formatCount(missing)} missing, ${formatCount(different)} different, ${formatCount(extra)} extra.`;
  return [...shown.flatMap((mismatch) => formatMismatch(mismatch.file, mismatch)), counts + rest];
}

function toRow({ id }: EntityItem, movement?: Movement): Row {
  return {
    title: movement?.name ?? id,
    id: "",
    outcome: "",
    badge: "",
    tone: "bad",
    subjects: [id],
    expected: [id],
    excerpt: quote(movement?.source),
    language: "",
    returned: movement ? [[movement.detail]] : [],
  };
}

function toAnswer({ mismatches }: EntityItem): Answer {
  if (mismatches.length === 0) return { badge: "exact", tone: "good", returned: [["no difference"]] };
  const returned = mismatches.slice(0, SHOWN_OF_FILE).map(({ kind, name }): [string] => [`${kind}: ${name}`]);
  const badge = `${formatCount(mismatches.length)} wrong`;
  return { badge, tone: "bad", returned, omitted: mismatches.length - returned.length };
}

function toMiss(item: EntityItem, mismatch: Mismatch): ItemRow {
  const { kind, name, entity_type, line, source } = mismatch;
  const row: Row = {
    ...toRow(item),
    title: name,
    outcome: kind,
    badge: kind,
    tone: kind === "extra" ? "warn" : "bad",
    expected: [line === undefined ? item.id : `${item.id}:${line}`],
    excerpt: quote(source),
    returned: describeMismatch(mismatch).map((text) => [text]),
  };
  return { row, item, part: typeSlice(entity_type) };
}

function quote([first, ...rest]: readonly string[] = []): Row["excerpt"] {
  return first === undefined ? undefined : ["", first, rest.map((text) => `\n${text}`).join("")];
}
