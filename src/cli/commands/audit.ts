import type { Command } from "commander";
import type { AuditOptions } from "../../scoring/audit/audit.ts";
import { addCorpusFlags, addVaultFlags } from "../corpus-flags.ts";
import { addDatasetsFlag, addJobsFlag, addLimitFlags, addSeedFlag, addSkipStaleFlag, finishCommand } from "../flags.ts";

export function define(command: Command): void {
  addCorpusFlags(addDatasetsFlag(command, "a search dataset"));
  addVaultFlags(addJobsFlag(addSeedFlag(addLimitFlags(addSkipStaleFlag(command)))));

  finishCommand<AuditOptions>(command, "--dataset eval/queries.jsonl --notes eval/notes", async (options) => {
    const { auditDataset } = await import("../../scoring/audit/audit.ts");
    const { auditAsText } = await import("../../reports/audit.ts");
    const audit = await auditDataset(options);
    return { json: audit, text: () => auditAsText(audit) };
  });
}
