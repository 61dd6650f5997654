import { type SourceTree, sourceTree } from "../../corpus/source-tree.ts";
import { GigamindError } from "../../io/errors.ts";
import { absolutePath, pathInside } from "../../io/paths.ts";
import { changedDuringRun } from "../../io/read.ts";
import type { Cases, Task } from "../task.ts";
import { entityDisplay } from "./display.ts";
import { GROUND_TRUTH_FILE, type GroundTruth } from "./ground-truth.ts";
import { createEntityJudge, type LabelledSource } from "./judge.ts";
import { groundTruthRecords, readSource, type SourceLabels } from "./records.ts";
import type { EntityFields } from "./result-schema.ts";
import { entityResults } from "./results.ts";

/** Given a source file, list what it declares. */
export const entities: Task<"entities", GroundTruth, SourceTree, LabelledSource, EntityFields> = {
  name: "entities",
  generator: "generate-entities",
  corpora: [sourceTree],
  fixtureName: GROUND_TRUTH_FILE,
  records: groundTruthRecords,
  scoring: {
    baselines: {
      handlers: {
        connect: async (_, context) => (await import("../../systems/baselines/handlers.ts")).connectHandlers(context),
      },
      ctags: {
        connect: async (_, context) => (await import("../../systems/baselines/ctags.ts")).connectCtags(context),
      },
    },
    checkOptions: () => null,
    toCases,
    stratumOf: ({ truth }) => truth.language,
    createJudge: (sources, _, options) => createEntityJudge(sources, options),
  },
  results: entityResults,
  display: entityDisplay,
};

async function toCases(datasets: readonly SourceLabels[], { root }: SourceTree): Promise<Cases<LabelledSource>> {
  const sources = new Map<string, LabelledSource>();
  for (const labels of datasets) {
    const { file, entries, corpus } = labels;
    for (const entry of entries) {
      // In a folder of fixtures each has a root of its own, below the one that the system is given.
      const id = pathInside(root, absolutePath(corpus.root, corpus.find(entry.record.file) as string)) ?? entry.id;
      if (sources.has(id)) throw new GigamindError(`${file}:${entry.line}: ${id} has ground truth twice. Keep one.`);
      const readText = (): string => {
        const read = readSource(entry.record, labels);
        if ("problem" in read || read.isChanged) throw changedDuringRun(id);
        return read.text;
      };
      sources.set(id, { id, truth: entry.record, readText });
    }
  }
  return { cases: [...sources.values()], dangling: 0 };
}
