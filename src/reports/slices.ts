import { Tally } from "../io/collections.ts";
import type { Slice } from "../tasks/results.ts";
import { countOf } from "../text/counts.ts";

/** A summary shows so many slices of one dimension. There may be hundreds of folders or tags. */
const SHOWN_PER_DIMENSION = 8;

export interface ListedSlice<Figures> {
  /** Such as `kind: title`. */
  name: string;
  dimension: string;
  figures: Figures;
}

export function nameOfSlice({ dimension, value }: Pick<Slice, "dimension" | "value">): string {
  return `${dimension.replace("_", " ")}: ${value}`;
}

/** The slices as a list, the lowest score first, and those without one last. */
export function listSlices<Figures>(
  slices: Record<string, Record<string, Figures>>,
  scoreOf: (figures: Figures) => number | undefined,
): ListedSlice<Figures>[] {
  const placeOf = ({ figures }: ListedSlice<Figures>): number => scoreOf(figures) ?? Number.MAX_VALUE;
  return Object.entries(slices)
    .flatMap(([dimension, values]) =>
      Object.entries(values).map(([value, figures]) => ({
        name: nameOfSlice({ dimension, value }),
        dimension,
        figures,
      })),
    )
    .sort((a, b) => placeOf(a) - placeOf(b));
}

export interface PickedSlices<Figures> {
  picked: ListedSlice<Figures>[];
  others: ListedSlice<Figures>[];
  /** Says that there are others. */
  note?: string;
}

/** The first few of each dimension, in their order. */
export function pickSlices<Figures>(slices: readonly ListedSlice<Figures>[]): PickedSlices<Figures> {
  const seen = new Tally();
  const picked: ListedSlice<Figures>[] = [];
  const others: ListedSlice<Figures>[] = [];
  for (const slice of slices) (seen.add(slice.dimension) < SHOWN_PER_DIMENSION ? picked : others).push(slice);
  const note = others.length > 0 ? `and ${countOf(others.length, "more slice")}; --json has them all` : undefined;
  return { picked, others, note };
}
