import { formatCount } from "../../text/counts.ts";
import type { Display, Distribution, Miss } from "../display.ts";
import { describeMismatch, formatMismatch, isFailure } from "./describe-mismatch.ts";
import type { EntityFields, EntityItem } from "./result-schema.ts";

const SHOWN_MISMATCHES = 30;

export const entityDisplay: Display<EntityFields> = {
  title: "Code entities",
  nouns: { item: "file", items: "files", groups: "files" },
  headlineMetrics: ["f1", "precision", "recall", "exact_match"],
  describeRun: ({ unsupported_fields: fields }) => (fields.length > 0 ? [`unsupported: ${fields.join(", ")}`] : []),
  distribution({ items, mismatches: { different, extra, missing } }): Distribution {
    const exact = items.flatMap(({ by_type }) => Object.values(by_type)).reduce((sum, counts) => sum + counts.exact, 0);
    return { title: "Entities", bins: Object.entries({ exact, different, extra, missing }) };
  },
  misses: { meaning: "missing, different or extra", columns: ["Entity", "Source", "Difference"] },
  listMisses: ({ items }) => items.flatMap(entityMisses),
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

function entityMisses({ id, error, language, mismatches }: EntityItem): Miss[] {
  const slices = [`language: ${language}`];
  if (error !== undefined)
    return [{ title: id, id: "", outcome: "error", badge: "error", slices, expected: [], returned: [[error]] }];
  return mismatches.map((mismatch) => {
    const { kind, name, entity_type, line, source: [first, ...rest] = [] } = mismatch;
    return {
      title: name,
      id: "",
      outcome: kind,
      badge: kind,
      slices: [...slices, `entity type: ${entity_type}`],
      expected: [line === undefined ? id : `${id}:${line}`],
      excerpt: first === undefined ? undefined : ["", first, rest.map((text) => `\n${text}`).join("")],
      returned: describeMismatch(mismatch).map((text) => [text]),
    };
  });
}
