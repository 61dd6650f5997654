// How often the gate fails a broken engine, and how often one that is as good as its baseline.
import { groupBy, memoize } from "../../src/io/collections.ts";
import { PLANTED_FAULTS } from "../../src/scoring/audit/faults.ts";
import type { RankingFields } from "../../src/tasks/ranking/results.ts";
import { type Draws, seededDraws } from "./draws.ts";
import type { Bench, Keep, Ranking } from "./trials.ts";

const MIN_QUERIES_TO_VANISH = 3;
const MOST_TO_VANISH = 10;
const SMALL_SET = { notes: 5, items: 30 };

/** Each trial's outcome, by the name of its row: whether the gate failed the candidate. */
export type Outcomes = Map<string, boolean[]>;

export async function tryBreaks(bench: Bench, trials: number): Promise<Outcomes> {
  const { documents } = bench;
  const sound = bench.score(await bench.rank(documents));
  const fails = (rankings: readonly Ranking[], keep?: Keep): boolean =>
    bench.compare(sound, bench.score(rankings), keep) === "regressed";
  const draws = seededDraws("breaks");
  const outcomes: Outcomes = new Map();

  const asked = [...groupBy(sound.items, ({ expected_notes }) => expected_notes[0])];
  const eligible = asked.filter(([, items]) => items.length >= MIN_QUERIES_TO_VANISH).map(([note]) => note);
  const vanishings: boolean[] = [];
  for (let trial = 0; trial < trials; trial++) {
    const gone = draws.some(eligible, 1 + (trial % MOST_TO_VANISH));
    vanishings.push(fails(await bench.rank(documents.filter(({ path }) => !gone.includes(path)))));
  }
  outcomes.set("1 to 10 notes vanish", vanishings);

  const queries = sound.items.map(({ query }) => query);
  for (const { name, appliesTo, damage, tokenize } of PLANTED_FAULTS) {
    if (appliesTo?.(documents, queries) === false) continue;
    // Only a fault that draws what it loses is worth another seed.
    const seeds = damage?.length === 2 ? trials / 5 : 1;
    const results: boolean[] = [];
    for (let seed = 0; seed < seeds; seed++)
      results.push(fails(await bench.rank(damage?.(documents, seed) ?? documents, tokenize)));
    outcomes.set(`\`${name}\``, results);
  }

  const nothing = sound.items.map(() => []);
  const smallSets = Array.from({ length: trials / 5 }, () => fewNotes(sound, draws));
  outcomes.set("a dead engine", [fails(nothing), ...smallSets.map((keep) => fails(nothing, keep))]);
  return outcomes;
}

type Noise = (rankings: readonly Ranking[], draws: Draws) => Ranking[];

function rescored(rankings: readonly Ranking[], factorOf: (note: string) => number): Ranking[] {
  return rankings.map((ranking) =>
    ranking.map(({ note, score }) => ({ note, score: score * factorOf(note) })).sort((a, b) => b.score - a.score),
  );
}

const byResult =
  (spread: number): Noise =>
  (rankings, { normal }) =>
    rescored(rankings, () => Math.exp(spread * normal()));
const byNote =
  (spread: number): Noise =>
  (rankings, { normal }) =>
    rescored(
      rankings,
      memoize(() => Math.exp(spread * normal())),
    );

const NOISES: Record<string, Noise> = {
  "each score is off by about 5%": byResult(0.05),
  "each score is off by about 50%": byResult(0.5),
  "each note's scores are off by about 5%": byNote(0.05),
  "each note's scores are off by about 50%": byNote(0.5),
  "a tenth of the queries get no result": (rankings, { uniform }) =>
    rankings.map((ranking) => (uniform() < 0.1 ? [] : ranking)),
  "a tenth of the notes never come back"(rankings, { uniform }): Ranking[] {
    const isKept = memoize<string, boolean>(() => uniform() >= 0.1);
    return rankings.map((ranking) => ranking.filter(({ note }) => isKept(note)));
  },
};

/** Each engine is compared with the one before it, on the whole dataset and on a small part of it. */
export async function tryNoise(bench: Bench, trials: number): Promise<Record<"whole" | "small", Outcomes>> {
  const rankings = await bench.rank(bench.documents);
  const outcomes = { whole: new Map(), small: new Map() };
  for (const [name, noise] of Object.entries(NOISES)) {
    const draws = seededDraws(name);
    const [whole, small]: [boolean[], boolean[]] = [[], []];
    let baseline = bench.score(noise(rankings, draws));
    for (let trial = 0; trial < trials; trial++) {
      const candidate = bench.score(noise(rankings, draws));
      const keep = trial % 2 === 0 ? fewNotes(baseline, draws) : fewItems(baseline, draws);
      whole.push(bench.compare(baseline, candidate) === "regressed");
      small.push(bench.compare(baseline, candidate, keep) === "regressed");
      baseline = candidate;
    }
    outcomes.whole.set(name, whole);
    outcomes.small.set(name, small);
  }
  return outcomes;
}

function fewNotes({ items }: RankingFields, { some }: Draws): Keep {
  const notes = some([...new Set(items.map(({ group }) => group))], SMALL_SET.notes);
  return ({ group }) => notes.includes(group);
}

function fewItems({ items }: RankingFields, { some }: Draws): Keep {
  const chosen = new Set(some(items, SMALL_SET.items));
  return (item) => chosen.has(item);
}
