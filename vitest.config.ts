import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

/** The tests that `npm test` leaves out: those that install from the registry, and those whose server is slow to start. */
const TESTS_BY_MODE: Record<string, string> = { package: "tests/package/*.install.ts", heavy: "tests/**/*.heavy.ts" };

export default defineConfig(({ mode }) => ({
  // Tests use the built package, as users do; workers can't load TypeScript on Node 20.
  resolve: { alias: { "gigamind-eval": fileURLToPath(new URL("dist/index.js", import.meta.url)) } },
  test: {
    include: [TESTS_BY_MODE[mode] ?? "tests/**/*.test.ts"],
    server: { deps: { external: [/[\\/]dist[\\/]/] } },
    testTimeout: 120_000,
    hookTimeout: 300_000,
    maxWorkers: "100%",
  },
}));
