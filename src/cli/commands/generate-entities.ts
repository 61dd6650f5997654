import type { Command } from "commander";
import type { Entity } from "../../code/entity.ts";
import type { GenerateEntitiesOptions } from "../../generate/entities/generate-entities.ts";
import { countOf } from "../../text/counts.ts";
import { addWalkFlags } from "../corpus-flags.ts";
import { addJobsFlag, addWriteFlags, finishCommand, toList, toNumber } from "../flags.ts";
import { describeCounts, describeWriting } from "../output.ts";
import { tuneForParsing } from "../tune-parsing.ts";

export function define(command: Command): void {
  command
    .requiredOption("--source <path>", "a source file or a folder; it is only read")
    .option("--out <path>", "the dataset to write (default for a file: expected_entities.json beside it)")
    .option("--from <referee>", "handler, compiler for the language's own parser, or lsp:<command> (default: handler)")
    .option(
      "--language <name>",
      "python, java, go, typescript or javascript, or any with a server (default: by extension)",
    )
    .option("--module-path <path>", "a file's module path, or a prefix for a folder's");
  addWalkFlags(addJobsFlag(command))
    .optionsGroup("With a language server:")
    .option("--extensions <list>", "the endings of the files to open (default: the language's usual ones)", toList)
    .option("--timeout-ms <int>", "time for one file (default: 60000)", toNumber)
    .option("--startup-timeout-ms <int>", "time to start and answer for the first file (default: 600000)", toNumber);
  addWriteFlags(command);

  finishCommand<GenerateEntitiesOptions>(
    command,
    "--source src --out eval/entities.jsonl --from compiler",
    async (options) => {
      const { generateEntities } = await import("../../generate/entities/generate-entities.ts");
      tuneForParsing();
      const summary = await generateEntities(options);
      const listed: Partial<Entity>[] = summary.document?.entities ?? [];
      return {
        json: summary,
        text: () => [
          ...listed.flatMap(({ name, entity_type, line_start, signature }) => [
            `${name}: ${entity_type} @ L${line_start}`,
            ...(signature === undefined ? [] : [`    ${signature}`]),
          ]),
          `${countOf(summary.entities, "entity", "entities")} from ${countOf(summary.files_processed, "file")}`,
          ...(summary.server
            ? [`  server: ${summary.server.name} ${summary.server.version ?? "(it gives no version)"}`]
            : []),
          ...describeCounts("languages", summary.by_language),
          ...describeCounts("types", summary.by_type),
          ...describeCounts("source files in other languages, not read", summary.unsupported_files),
          ...describeWriting(summary.written, options, summary.out),
        ],
      };
    },
  );
}
