import type { RepeatedNotes } from "../generate/queries/find-repeats.ts";
import { formatCount } from "../text/counts.ts";

/** Most sites share a few pages. Past this, the queries that are left are no fair sample of the notes. */
const MAX_USUAL_SHARE = 0.25;

/** Says why many notes got no natural query, if they didn't. `remedy` ends the last sentence. */
export function describeRepeats(repeated: RepeatedNotes | undefined, remedy: string): string[] {
  if (!repeated || repeated.count <= repeated.out_of * MAX_USUAL_SHARE) return [];
  const { count, out_of, example } = repeated;
  return [
    `${formatCount(count)} of the ${formatCount(out_of)} notes with prose get no query that ranks engines, since their text stands elsewhere too.`,
    ...(example ? [`For example, that of ${example.note} is in ${example.also_in}.`] : []),
    `If those are other versions or exports of your notes, ${remedy}.`,
  ];
}
