import type { Command } from "commander";
import type { Entity } from "../../code/entity.ts";
import type { GenerateEntitiesOptions } from "../../generate/entities/generate-entities.ts";
import { countOf } from "../../text/counts.ts";
import { addWalkFlags } from "../corpus-flags.ts";
import { addJobsFlag, addWriteFlags, finishCommand } from "../flags.ts";
import { describeCounts, describeWriting } from "../output.ts";

export function define(command: Command): void {
  command
    .requiredOption("--source <path>", "a source file or a folder; it is only read")
    .option("--out <path>", "the dataset to write (default for a file: expected_entities.json beside it)")
    .option("--from <referee>", "handler, or compiler to ask the language's own parser (default: handler)")
    .option("--language <name>", "python, java, go, typescript or javascript (default: by extension)")
    .option("--module-path <path>", "a file's module path, or a prefix for a folder's");
  addWriteFlags(addWalkFlags(addJobsFlag(command)));

  finishCommand<GenerateEntitiesOptions>(
    command,
    "--source src --out eval/entities.jsonl --from compiler",
    async (options) => {
      const { generateEntities } = await import("../../generate/entities/generate-entities.ts");
      const summary = await generateEntities(options);
      const listed: Entity[] = summary.document?.entities ?? [];
      return {
        json: summary,
        text: () => [
          ...listed.flatMap(({ name, entity_type, line_start, signature }) => [
            `${name}: ${entity_type} @ L${line_start}`,
            `    ${signature}`,
          ]),
          `${countOf(summary.entities, "entity", "entities")} from ${countOf(summary.files_processed, "file")}`,
          ...describeCounts("languages", summary.by_language),
          ...describeCounts("types", summary.by_type),
          ...describeWriting(summary.written, options, summary.out),
        ],
      };
    },
  );
}
