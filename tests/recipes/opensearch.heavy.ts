import { expect, test } from "vitest";
import { followRecipe } from "../support/recipes.ts";

test("the recipe for OpenSearch scores it", { timeout: 400_000 }, async () => {
  const result = JSON.parse(await followRecipe("OpenSearch", { isUnprivileged: true }));
  expect(result).toMatchObject({ errors: [], warnings: [], metrics: { "hit@10": { mean: 1 } } });
});
