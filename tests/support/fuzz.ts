import { randomInt } from "node:crypto";

export const FUZZ_MS = Number(process.env.FUZZ_SECONDS ?? 0) * 1000;

// A long run is only worth its time on inputs that no earlier run has seen.
const seed = Number(process.env.FUZZ_SEED ?? (FUZZ_MS ? randomInt(2 ** 31) : 42));
if (FUZZ_MS) console.log(`Fuzzing with FUZZ_SEED=${seed}`);

/** The settings of a property test: so many seeded runs, or with `FUZZ_SECONDS` as many as fit. */
export const fuzz = (numRuns) => ({
  seed,
  ...(FUZZ_MS ? { numRuns: 1e9, interruptAfterTimeLimit: FUZZ_MS / 2 } : { numRuns }),
});
