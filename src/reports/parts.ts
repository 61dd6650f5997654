// The parts of a dataset that measure different things, such as its lookup and its natural queries. Their mean
// together answers neither question, so every report shows them apart and says what each is good for.
import type { Result } from "../scoring/result.ts";
import { taskNamed } from "../tasks/registry.ts";

type Sliced<Figures> = Pick<Result, "task"> & { slices: Record<string, Record<string, Figures>> };

export interface Part<Figures> {
  /** Such as `lookup queries`. */
  name: string;
  /** A sentence on what its figures can be trusted for. */
  trust: string;
  figures: Figures;
}

/** Those that a result or a comparison has. */
export function listParts<Figures>({ task, slices }: Sliced<Figures>): Part<Figures>[] {
  const { split, nouns } = taskNamed(task).display;
  if (!split) return [];
  return Object.entries(split.trust).flatMap(([value, trust]) => {
    const figures = slices[split.dimension]?.[value];
    return figures ? [{ name: `${value} ${nouns.items}`, trust, figures }] : [];
  });
}

export function describeTrust(sliced: Sliced<unknown>): string[] {
  return listParts(sliced).map(({ trust }) => trust);
}

/** All slices but the parts. */
export function ordinarySlices<Figures>({ task, slices }: Sliced<Figures>): Sliced<Figures>["slices"] {
  const { split } = taskNamed(task).display;
  return Object.fromEntries(Object.entries(slices).filter(([dimension]) => dimension !== split?.dimension));
}
