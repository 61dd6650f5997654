import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => ({
  // Tests use the built package, as users do; workers can't load TypeScript on Node 20.
  resolve: { alias: { "gigamind-eval": fileURLToPath(new URL("dist/index.js", import.meta.url)) } },
  test: {
    // `npm run test:package` runs the tests that install from the registry.
    include: [mode === "package" ? "tests/package/*.install.ts" : "tests/**/*.test.ts"],
    server: { deps: { external: [/[\\/]dist[\\/]/] } },
    testTimeout: 120_000,
    hookTimeout: 300_000,
    maxWorkers: "100%",
  },
}));
