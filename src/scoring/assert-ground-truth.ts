import { AssertionError } from "node:assert";
import type { LanguageHandler } from "../code/entity.ts";
import { getHandler } from "../code/registry.ts";
import { loadGroundTruth } from "../datasets/load-ground-truth.ts";
import { GigamindError } from "../io/errors.ts";
import { formatMismatch, isFailure } from "../tasks/entities/describe-mismatch.ts";
import { diffEntities, readExtraction } from "../tasks/entities/diff-entities.ts";

/**
 * Throws an `AssertionError` that lists each missing entity and differing field, and with `exact` each extra entity.
 * Without a handler, the one registered for the fixture's language is checked.
 */
export async function assertGroundTruth(
  fixture: string,
  handler?: LanguageHandler,
  { exact = false }: { exact?: boolean } = {},
): Promise<void> {
  const { source, expected } = await loadGroundTruth(fixture);
  const subject = handler ?? (await getHandler(expected.language));
  if (!subject)
    throw new GigamindError(`No handler is registered for "${expected.language}". Pass one, or call registerHandler.`);
  const results = subject.parse(source, { modulePath: expected.module_path, fileName: expected.file });
  const { mismatches } = diffEntities(expected.entities, readExtraction({ results }), () => source);
  const lines = mismatches
    .filter((mismatch) => isFailure(mismatch, exact))
    .flatMap((mismatch) => formatMismatch(expected.file, mismatch));
  if (lines.length > 0)
    throw new AssertionError({ message: [`The handler disagrees with ${fixture}:`, ...lines].join("\n  ") });
}
